use anyhow::Result;
use clap::Command;

use crate::advice::Setting::*;
use crate::command::flags::{READING, corpus_or_builtin, flags, neighbour_classifier};
use crate::command::run::Run;
use crate::report::terminal;
use crate::{Syntax, Task};

const EXAMPLES: &str = "Examples:
  spamlab demo
  spamlab demo spam=Junk.mbox ham=Inbox.mbox";

pub(super) fn parser(command: Command) -> Command {
    command
        .about("The story in a screen or two: 100% on training data, why, then the honest score")
        .after_help(EXAMPLES)
        .args([corpus_or_builtin(), neighbour_classifier()])
        .args(flags(&[&[Positive, Seed, Json, Similarity], READING]))
}

pub(super) fn run(run: Run) -> Result<()> {
    let mail = run.mail(Task::Demo)?;
    let corpus = (!mail.is_builtin()).then(|| Syntax::SHELL.arguments(&mail.step(Task::Demo)));
    run.show(&crate::demo(&mail, &run.options)?, |story| terminal::demo(story, corpus.as_deref()))
}
