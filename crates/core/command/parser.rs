//! The whole command line.

use std::ffi::OsString;

use clap::{Command, arg, value_parser};
use strum::IntoEnumIterator;

use super::manual;
use super::subcommands::subcommand;
use crate::Task;

const CHALLENGE_EXAMPLES: &str = "Examples:
  spamlab challenge new -o challenge
  spamlab challenge grade challenge handed-in --html results.html";

const AFTER_HELP: &str = "\
Start with: spamlab demo

Exit status: 0 done, 1 bad input or I/O, 2 wrong usage, 3 copies across a given split.";

/// A mail server starts `classify` for every mail, so it builds no other command's flags.
pub(super) fn parser_for(arguments: &[OsString]) -> Command {
    if arguments.first().is_some_and(|first| first == "classify") {
        without_subcommands().subcommand(subcommand(Task::Classify))
    } else {
        parser()
    }
}

pub(super) fn parser() -> Command {
    let others = Task::iter().filter(|task| !matches!(task, Task::NewChallenge | Task::Grade));
    let challenge = Command::new("challenge")
        .about("Run a game in which the training mail has planted leaks")
        .after_help(CHALLENGE_EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand(subcommand(Task::NewChallenge).name("new"))
        .subcommand(subcommand(Task::Grade).name("grade"));
    without_subcommands().subcommands(others.map(subcommand)).subcommands([
        challenge,
        manual::completions_parser(),
        manual::man_parser(),
    ])
}

fn without_subcommands() -> Command {
    let threads =
        arg!(--threads <N> "Threads to use; results never depend on it [default: one a core]");
    Command::new("spamlab")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Train a spam classifier, score it honestly, and see how leaks inflate the score")
        .after_help(AFTER_HELP)
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .arg(
            threads.global(true).display_order(900).value_parser(value_parser!(u16).range(1..=512)),
        )
}
