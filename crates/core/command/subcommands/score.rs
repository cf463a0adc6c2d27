use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Command, arg, value_parser};

use crate::advice::Setting::*;
use crate::command::failure::require_no_copies;
use crate::command::flags::{MEASURES, PAGE, flag, flags, paths};
use crate::command::page::{Holds, Page};
use crate::command::run::Run;
use crate::command::scores::{show_comparison, show_report};
use crate::evaluator::Report;
use crate::{Access, Task};

const AFTER_HELP: &str =
    "With --train and --test it checks for leaks, and ends with status 3 if there are any.

Examples:
  spamlab score predictions.csv --train train.csv --test test.csv
  spamlab score predictions.csv
  spamlab score ours.jsonl theirs.csv
  spamlab score --matrix confusion.txt";

pub(super) fn parser(command: Command) -> Command {
    let files = "Tables with label, predicted or a probability, and maybe id, or TREC results; several are compared";
    let matrix = arg!(--matrix <FILE> "A typed confusion matrix: rows are true labels, columns predicted ones");
    let test = "The mail that it predicted, joined by a column that both have, or else by row";
    command
        .about("Make the same report for any other tool's predictions")
        .after_help(AFTER_HELP)
        .group(ArgGroup::new("source").required(true).args(["files", "matrix"]))
        .arg(paths("files", "FILE", files))
        .arg(matrix.value_parser(value_parser!(PathBuf)).conflicts_with_all([
            "train",
            "label-column",
            "encoding",
        ]))
        .arg(flag(Train).help("The mail that the tool was trained on").requires("test"))
        .args(
            [flag(Test).help(test), flag(Similarity), flag(TextColumn)]
                .map(|flag| flag.requires("train")),
        )
        .args(flags(&[&[Positive, Seed, Json, LabelColumn, Encoding], PAGE, MEASURES]))
}

pub(super) fn run(mut run: Run) -> Result<()> {
    let page = Page::claim(&mut run, Html)?;
    if let Some(path) = run.one::<PathBuf>("matrix") {
        let (evaluation, notes) = crate::score_matrix(path, &run.options)?;
        run.tell(&notes);
        page.write(&run, Holds::Counts, Access::Shared, |page| evaluation.page(page))?;
        return show_report(&run, &evaluation);
    }
    let mail = run.matches.contains_id("train").then(|| run.mail(Task::Evaluate)).transpose()?;
    let read = |path| match &mail {
        Some(mail) => crate::read_predictions_on(path, mail, &run.options),
        None => crate::read_predictions(path, &run.options),
    };
    let all = run
        .all::<PathBuf>("files")
        .into_iter()
        .map(|path| read(path).inspect(|one| run.tell(&one.notes)));
    let mut all = all.collect::<crate::Result<Vec<_>>>()?;
    let holds = if mail.is_some() { Holds::Excerpts } else { Holds::Ids };
    if all.len() > 1 {
        let comparison = crate::compare_predictions(all, &run.options)?;
        page.write(&run, holds, Access::Private, |page| comparison.page(page))?;
        show_comparison(&run, &comparison)?;
        return fail_if_leaked(&comparison.results.classifiers[0].report);
    }
    let evaluation = crate::score(all.remove(0), &run.options)?;
    page.write(&run, holds, Access::Private, |page| evaluation.page(page))?;
    show_report(&run, &evaluation)?;
    fail_if_leaked(&evaluation.report)
}

/// Only leaks that were found here change the status, and not those that a file reports.
fn fail_if_leaked(report: &Report) -> Result<()> {
    require_no_copies(report.review.as_ref().and(report.leaked_messages).unwrap_or(0) as usize)
}
