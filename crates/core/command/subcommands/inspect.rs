use anyhow::Result;
use clap::Command;

use crate::advice::Setting::*;
use crate::command::flags::{READING, corpus, flags};
use crate::command::output::{print_lines, tell, warn};
use crate::command::run::Run;
use crate::report::terminal;

const EXAMPLES: &str = "Examples:
  spamlab inspect mail/
  spamlab inspect spam.csv --encoding windows-1252 --records";

pub(super) fn parser(command: Command) -> Command {
    command
        .about("Show what was read, guessed and skipped")
        .after_help(EXAMPLES)
        .arg(corpus().required(true))
        .args(flags(&[&[Records, Json], READING]))
}

pub(super) fn run(run: Run) -> Result<()> {
    let messages = crate::inspect(run.sources("corpus"), &run.options)?;
    if run.is_on(Records) {
        tell(&messages.notes);
        return print_lines(messages.records());
    }
    run.show(&messages.inspection(), terminal::inspection)?;
    messages.notes.warnings.iter().for_each(warn);
    Ok(())
}
