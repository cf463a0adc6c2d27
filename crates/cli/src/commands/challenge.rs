use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::{Args, Subcommand};
use spamlab::challenge::{Challenge, Leak};
use spamlab::report::{html, terminal};
use spamlab::{Access, ChallengeFolder, Task};

use crate::cli::failure::usage;
use crate::cli::flags;
use crate::cli::input::{self, DatasetFlags, paths};
use crate::cli::output::files::Outputs;
use crate::cli::output::html::{Holds, HtmlFile};
use crate::cli::output::{print, print_json, warn};

/// Run a contest in which the training mail has planted leaks
#[derive(Args)]
#[command(after_help = "Examples:
  spamlab challenge new -o contest
  spamlab challenge grade contest handed-in --html results.html")]
pub(crate) struct ChallengeCommand {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    New(New),
    Grade(Grade),
}

impl ChallengeCommand {
    pub(crate) fn run(self) -> Result<()> {
        match self.action {
            Action::New(action) => action.run(),
            Action::Grade(action) => action.run(),
        }
    }
}

/// Seal off test mail, plant leaks in the rest, and write a folder for learners and one for you
#[derive(Args)]
#[command(after_help = "Examples:
  spamlab challenge new -o contest
  spamlab challenge new mail/ -o contest --leaks filter-tag,oversampling")]
struct New {
    /// Labelled mail: PATH or LABEL=PATH [default: builtin, the teaching corpus]
    corpus: Vec<OsString>,
    /// The folder to write
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Which to plant: oversampling, filter-tag, later-column, id-order [default: all]
    #[arg(long, value_name = "NAME,…", value_delimiter = ',')]
    leaks: Vec<Leak>,
    /// Makes the same challenge again. Whoever knows it can make the answers [default: drawn at random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Hand out the mail even if it is from a mail program's own mailbox
    #[arg(long)]
    allow_private: bool,
    /// Print JSON, which names the leaks and the seed
    #[arg(long)]
    json: bool,
    /// Replace an earlier challenge, and its count of gradings
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    data: DatasetFlags,
}

impl New {
    fn run(self) -> Result<()> {
        let options = flags::options(&[&self.data])?;
        if options.headers {
            return Err(usage(
                "a challenge holds no headers, since they may tell a sealed label. Leave out --headers",
            ));
        }
        let folder = ChallengeFolder::claim(&self.output, self.force, &paths(&self.corpus))?;
        let mail = input::corpus(&self.corpus, Task::Demo, &options)?;
        ensure!(
            self.allow_private || !mail.is_mailbox(),
            "this is a private mailbox, and every learner would get the whole text of its mail. Use \
             public mail or builtin, or add --allow-private"
        );
        // Short enough to be exact as a number in JSON, and far too long to guess.
        let seed = self.seed.map_or_else(|| getrandom::u64().map(|bits| bits >> 11), Ok);
        let seed =
            seed.map_err(|cause| anyhow!("cannot draw a seed ({cause}). Give one with --seed"))?;
        let leaks = if self.leaks.is_empty() { Leak::ALL } else { &self.leaks };
        let challenge = Challenge::of(mail.dataset(), leaks, seed).map_err(spamlab::Error::from)?;
        folder.write(&challenge)?;
        let summary = &challenge.key.summary;
        if self.json {
            print_json(summary)?;
        } else {
            print(&terminal::challenge(summary, &self.output.to_string_lossy()))?;
        }
        summary.warnings.iter().for_each(warn);
        Ok(())
    }
}

/// Rank the teams by claimed and real accuracy, and say which leaks they relied on
#[derive(Args)]
#[command(after_help = "Examples:
  spamlab challenge grade contest red-pandas.csv otters.xlsx
  spamlab challenge grade contest handed-in --claims claims.csv --html results.html")]
struct Grade {
    /// The folder that `challenge new` wrote
    #[arg(value_name = "DIR")]
    challenge: PathBuf,
    /// Tables of id and predicted, each named after its team, or a folder of them
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// A table of name and claimed, which overrules the files' own claimed columns
    #[arg(long, value_name = "FILE")]
    claims: Option<PathBuf>,
    /// Also write a page for the projector: the claims, the reveal, and the leaks
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Replace an existing page
    #[arg(long)]
    force: bool,
}

impl Grade {
    fn run(self) -> Result<()> {
        let mut inputs = self.files.clone();
        inputs.extend(self.claims.clone());
        inputs.extend(["learners", "instructor"].map(|folder| self.challenge.join(folder)));
        let claim = |path| HtmlFile::claim("--html", path, &mut Outputs::new(self.force, inputs));
        let page = self.html.as_deref().map(claim).transpose()?;
        let grading = spamlab::grade(&self.challenge, &self.files, self.claims.as_deref())?;
        if self.json { print_json(&grading) } else { print(&terminal::leaderboard(&grading)) }?;
        grading.warnings.iter().for_each(warn);
        ensure!(!grading.teams.is_empty(), "no file could be graded");
        // The page names the leaks.
        page.map_or(Ok(()), |page| {
            page.write(Holds::Counts, Access::Private, |how| html::challenge(&grading, how))
        })
    }
}
