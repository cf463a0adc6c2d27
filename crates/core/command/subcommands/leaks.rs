use anyhow::Result;
use clap::Command;
use clap::builder::PossibleValuesParser;

use crate::Task;
use crate::advice::Setting::*;
use crate::command::flags::{CLASSIFIER, READING, corpus_or_builtin, flag, flags};
use crate::command::run::Run;
use crate::leakage::Leaks;
use crate::report::terminal;

const EXAMPLES: &str = "Examples:
  spamlab leaks
  spamlab leaks mail/ --classifier jaccard --only future";

pub(super) fn parser(command: Command) -> Command {
    command
        .about("Commit each kind of leak on purpose, and show the leaky and the honest score")
        .after_help(EXAMPLES)
        .arg(corpus_or_builtin())
        .arg(flag(Only).value_parser(PossibleValuesParser::new(Leaks::names())))
        .args(flags(&[&[Positive, Seed, Json, Similarity], CLASSIFIER, READING]))
}

pub(super) fn run(run: Run) -> Result<()> {
    let (mail, only) = (run.mail(Task::Leaks)?, run.one::<String>(Only.name()));
    run.show(&crate::leaks(&mail, only.as_deref(), &run.options)?, terminal::leaks)
}
