//! The `spamlab` command: flags and wiring only.

mod cli;
mod commands;
mod failure;
mod flags;
mod input;
mod model;
mod output;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    spamlab_ingest::silence_caught_panics();
    let outcome = cli::Cli::parse().run();
    output::progress::clear();
    outcome.map_or_else(failure::explain, |()| ExitCode::SUCCESS)
}
