//! One file a command. Each has its `parser`, and `run`, which calls the library and prints.

mod audit;
mod challenge;
mod classify;
mod compare;
mod demo;
mod evaluate;
mod inspect;
mod label;
mod leaks;
mod manual;
mod score;
mod split;
mod train;
mod workshop;

use std::ffi::OsString;

use anyhow::Result;
use clap::{Command, arg, value_parser};

use super::run::Run;

type Action = fn(Run) -> Result<()>;
/// Adds the help and the flags to a command that has only its name.
type Parser = fn(Command) -> Command;

const ALL: [(&str, Parser, Action); 15] = [
    ("demo", demo::parser, demo::run),
    ("inspect", inspect::parser, inspect::run),
    ("split", split::parser, split::run),
    ("train", train::parser, train::run),
    ("classify", classify::parser, classify::run),
    ("evaluate", evaluate::parser, evaluate::run),
    ("compare", compare::parser, compare::run),
    ("score", score::parser, score::run),
    ("label", label::parser, label::run),
    ("audit", audit::parser, audit::run),
    ("leaks", leaks::parser, leaks::run),
    ("workshop", workshop::parser, workshop::run),
    ("challenge", challenge::parser, challenge::run),
    ("completions", manual::completions_parser, |run| manual::completions(run, parser())),
    ("man", manual::man_parser, |run| manual::man(run, parser())),
];

const AFTER_HELP: &str = "\
Start with: spamlab demo

Exit status: 0 done, 1 bad input or I/O, 2 wrong usage, 3 copies across a given split.";

/// A mail server starts `classify` for every mail, so it builds no other command's flags.
pub(super) fn parser_for(arguments: &[OsString]) -> Command {
    parser_of(arguments.first().is_some_and(|first| first == "classify").then_some("classify"))
}

fn parser() -> Command {
    parser_of(None)
}

fn parser_of(only: Option<&str>) -> Command {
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
        .subcommands(
            ALL.iter()
                .filter(|(name, ..)| only.is_none_or(|own| own == *name))
                .map(|(name, parser, _)| parser(Command::new(*name))),
        )
}

pub(super) fn action(name: &str) -> Action {
    ALL.iter().find(|(own, ..)| *own == name).expect("the parser knows only these").2
}
