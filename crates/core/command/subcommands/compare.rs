use anyhow::Result;
use clap::Command;

use crate::Task;
use crate::advice::Setting::*;
use crate::command::flags::{MEASURES, PAGE, READING, SPLITTING, VERDICT, corpus, flags};
use crate::command::page::{Holds, Page};
use crate::command::run::Run;
use crate::command::scores::show_comparison;

const AFTER_HELP: &str = "It uses five folds, unless told otherwise.

Examples:
  spamlab compare mail/
  spamlab compare mail/ --by time --test-size 0.2";

pub(super) fn parser(command: Command) -> Command {
    command
        .about("Score all classifiers on the same folds, and test whether the differences are real")
        .after_help(AFTER_HELP)
        .arg(corpus().required(true))
        .args(flags(&[SPLITTING, &[Seed, Json, Similarity], PAGE, VERDICT, MEASURES, READING]))
}

pub(super) fn run(mut run: Run) -> Result<()> {
    let page = Page::claim(&mut run, Html)?;
    let mail = run.mail(Task::Compare)?;
    let comparison = crate::compare(&mail, &run.options)?;
    page.write(&run, Holds::Excerpts, mail.access(), |page| comparison.page(page))?;
    show_comparison(&run, &comparison)
}
