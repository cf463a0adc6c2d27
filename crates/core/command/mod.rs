//! The `spamlab` command: flags and wiring only. It is a module of the library so that the binary
//! and the Python package can both start it, and is no part of the library's interface.

mod classify;
mod delivery;
mod failure;
mod flags;
mod job;
mod label;
mod manual;
mod mistyped;
mod output;
mod parser;
mod progress;
mod run;
mod subcommands;

use std::ffi::OsString;

use anyhow::Result;
use strum::IntoEnumIterator;

use self::run::Invocation;
use crate::Task;

/// Runs the command, and returns its exit status. `arguments` follow its name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    crate::ingest::silence_caught_panics();
    let outcome = parse_and_run(&Vec::from_iter(arguments));
    progress::clear();
    outcome.map_or_else(failure::explain, |()| 0)
}

fn parse_and_run(arguments: &[OsString]) -> Result<()> {
    let all = mistyped::parse_or_advise(parser::parser_for(arguments), arguments);
    if let Some(&threads) = all.get_one::<u16>("threads") {
        rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
    }
    let (name, matches) = all.subcommand().expect("the parser requires a subcommand");
    let (name, matches) = match matches.subcommand() {
        Some((inner, matches)) => (format!("{name} {inner}"), matches),
        None => (name.to_owned(), matches),
    };
    let run = Invocation::new(matches)
        .inspect_err(|error| mistyped::rescue_mail(arguments, &failure::worded(error)))?;
    match Task::iter().find(|task| task.name() == name) {
        Some(Task::Classify) => classify::run(run),
        Some(Task::Label) => label::run(run),
        Some(task) => job::run_job(task, run),
        None if name == "man" => manual::man(run, parser::parser()),
        None => manual::completions(run, parser::parser()),
    }
}
