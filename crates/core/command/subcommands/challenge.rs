use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::{Command, arg, value_parser};

use crate::advice::Setting::*;
use crate::challenge::Leak;
use crate::command::flags::{READING, corpus_or_builtin, flag, flags, paths};
use crate::command::output::warn;
use crate::command::page::{Holds, Page};
use crate::command::run::Run;
use crate::report::{html, terminal};
use crate::{Access, ChallengeFolder, Task};

const EXAMPLES: &str = "Examples:
  spamlab challenge new -o contest
  spamlab challenge grade contest handed-in --html results.html";
const NEW_EXAMPLES: &str = "Examples:
  spamlab challenge new -o contest
  spamlab challenge new mail/ -o contest --leaks filter-tag,oversampling";
const GRADE_EXAMPLES: &str = "Examples:
  spamlab challenge grade contest red-pandas.csv otters.xlsx
  spamlab challenge grade contest handed-in --claims claims.csv --html results.html";

pub(super) fn parser(command: Command) -> Command {
    let leaks = arg!(--leaks <NAMES> ... "Which to plant: oversampling, filter-tag, later-column, id-order [default: all]");
    let new = Command::new("new")
        .about("Seal off test mail, plant leaks in the rest, and write a folder for learners and one for you")
        .after_help(NEW_EXAMPLES)
        .arg(corpus_or_builtin())
        .arg(flag(Output).value_name("DIR").help("The folder to write"))
        .arg(leaks.num_args(1).value_delimiter(',').value_parser(value_parser!(Leak)))
        .arg(flag(Seed).help("Makes the same challenge again. Whoever knows it can make the answers [default: drawn at random]"))
        .arg(flag(AllowPrivate).help("Hand out the mail even if it is from a mail program's own mailbox"))
        .arg(flag(Json).help("Print JSON, which names the leaks and the seed"))
        .arg(flag(Force).help("Replace an earlier challenge, and its record of gradings"))
        .args(flags(&[&[Similarity], READING]));
    let claims = arg!(--claims <FILE> "A table of name and claimed, which overrules the files' own claimed columns");
    let grade = Command::new("grade")
        .about("Rank the teams by claimed and real accuracy, and say which leaks they relied on")
        .after_help(GRADE_EXAMPLES)
        .arg(
            arg!(challenge: <DIR> "The folder that `challenge new` wrote")
                .value_parser(value_parser!(PathBuf)),
        )
        .arg(
            paths(
                "files",
                "FILE",
                "Tables of id and predicted, each named after its team, or a folder of them",
            )
            .required(true),
        )
        .arg(claims.value_parser(value_parser!(PathBuf)))
        .arg(
            flag(Html)
                .help("Also write a page for the projector: the claims, the reveal, and the leaks"),
        )
        .args(flags(&[&[Json, Force]]));
    command
        .about("Run a contest in which the training mail has planted leaks")
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([new, grade])
}

pub(super) fn run(run: Run) -> Result<()> {
    let (name, matches) = run.matches.subcommand().expect("the parser requires a subcommand");
    let run = Run::new(matches, run.arguments)?;
    if name == "new" { new(run) } else { grade(run) }
}

fn new(run: Run) -> Result<()> {
    let folder = ChallengeFolder::claim(run.output(), run.is_on(Force), &run.inputs)?;
    let mail = run.mail(Task::Demo)?;
    let seed = if run.matches.contains_id(Seed.name()) { run.options.seed } else { random_seed()? };
    let chosen = run.all("leaks");
    let leaks = if chosen.is_empty() { Leak::ALL } else { &chosen };
    let challenge = crate::new_challenge(&mail, leaks, seed, &run.options)?;
    folder.write(&challenge)?;
    let summary = &challenge.key.summary;
    run.show(summary, |summary| terminal::challenge(summary, &run.output().to_string_lossy()))?;
    summary.warnings.iter().for_each(warn);
    Ok(())
}

/// Short enough to be exact as a number in JSON, and far too long to guess.
fn random_seed() -> Result<u64> {
    getrandom::u64()
        .map(|bits| bits >> 11)
        .map_err(|cause| anyhow!("cannot draw a seed ({cause}). Give one with --seed"))
}

fn grade(mut run: Run) -> Result<()> {
    let challenge: PathBuf = run.one("challenge").expect("the parser requires it");
    run.inputs.extend(["learners", "instructor"].map(|folder| challenge.join(folder)));
    let page = Page::claim(&mut run, Html)?;
    let grading =
        crate::grade(&challenge, &run.all("files"), run.one::<PathBuf>("claims").as_deref())?;
    run.show(&grading, terminal::leaderboard)?;
    grading.warnings.iter().for_each(warn);
    ensure!(!grading.teams.is_empty(), "no file could be graded");
    // The page is private because it names the leaks.
    page.write(&run, Holds::Counts, Access::Private, |page| html::challenge(&grading, page))
}
