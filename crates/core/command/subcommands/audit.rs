use anyhow::Result;
use clap::{ArgGroup, Command};

use crate::advice::Setting::*;
use crate::command::failure::require_no_copies;
use crate::command::flags::{CLASSIFIER, PAGE, READING, corpus, flag, flags};
use crate::command::page::{Holds, Page};
use crate::command::run::Run;
use crate::report::{html, terminal};

const USAGE: &str = "spamlab audit [OPTIONS] <CORPUS>...
       spamlab audit [OPTIONS] --train <CORPUS>... --test <CORPUS>...";
const AFTER_HELP: &str =
    "Copies across a split end it with status 3, so that it can guard a pipeline.

Examples:
  spamlab audit mail/ --pairs pairs.csv
  spamlab audit mail/ --check-labels --rows rows.csv
  spamlab audit --train train.csv --test test.csv";

pub(super) fn parser(command: Command) -> Command {
    command
        .about("Find the leaks in a corpus, or across a split made by any tool")
        .override_usage(USAGE)
        .after_help(AFTER_HELP)
        .group(ArgGroup::new("source").required(true).args(["corpus", "train"]))
        .arg(corpus())
        .arg(flag(Train).help("The training side of a split").requires("test"))
        .arg(flag(Test).help("The test side of a split").conflicts_with("corpus"))
        .args(flags(&[
            &[Pairs, Rows, CheckLabels, Seed, Json, Similarity],
            PAGE,
            CLASSIFIER,
            READING,
        ]))
}

pub(super) fn run(mut run: Run) -> Result<()> {
    let (pairs, rows) = (run.claim_table(Pairs)?, run.claim_table(Rows)?);
    let page = Page::claim(&mut run, Html)?;
    let mail = run.mail(crate::Task::Audit)?;
    // Written before the audit, so that no fix suggests the same file name.
    if let Some((file, format)) = pairs {
        crate::write_pairs(&mail, &file, format)?;
    }
    let audit = crate::audit(&mail, &run.options)?;
    if let Some((file, format)) = rows {
        crate::write_rows(&mail, &audit, &file, format)?;
    }
    page.write(&run, Holds::Excerpts, mail.access(), |page| {
        html::audit(&audit, run.options.seed, page).html()
    })?;
    run.show(&audit, terminal::audit)?;
    require_no_copies(audit.leaked_messages.unwrap_or(0))
}
