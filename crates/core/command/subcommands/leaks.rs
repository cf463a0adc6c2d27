use anyhow::Result;
use clap::Command;
use clap::builder::PossibleValuesParser;

use crate::Task;
use crate::advice::Setting::*;
use crate::command::flags::{CLASSIFIER, PAGE, READING, corpus_or_builtin, flag, flags};
use crate::command::page::{Holds, Page};
use crate::command::run::Run;
use crate::leakage::Leaks;
use crate::report::{html, terminal};

const EXAMPLES: &str = "Examples:
  spamlab leaks
  spamlab leaks mail/ --classifier jaccard --only future";

pub(super) fn parser(command: Command) -> Command {
    command
        .about("Commit each kind of leak on purpose, and show the leaky and the honest score")
        .after_help(EXAMPLES)
        .arg(corpus_or_builtin())
        .arg(flag(Only).value_parser(PossibleValuesParser::new(Leaks::names())))
        .args(flags(&[&[Positive, Seed, Json, Similarity], PAGE, CLASSIFIER, READING]))
}

pub(super) fn run(mut run: Run) -> Result<()> {
    let page = Page::claim(&mut run, Html)?;
    let (mail, only) = (run.mail(Task::Leaks)?, run.one::<String>(Only.name()));
    let leaks = crate::leaks(&mail, only.as_deref(), &run.options)?;
    page.write(&run, Holds::Counts, mail.access(), |page| html::leaks(&leaks, page).html())?;
    run.show(&leaks, terminal::leaks)
}
