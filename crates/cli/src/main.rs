//! The `spamlab` command: flags and wiring only.

mod builtin;
mod cli;
mod commands;
mod doubts;
mod failure;
mod flags;
mod input;
mod mistyped;
mod model;
mod output;

use std::process::ExitCode;

fn main() -> ExitCode {
    spamlab_ingest::silence_caught_panics();
    let outcome = mistyped::parse_or_advise().run();
    output::progress::clear();
    outcome.map_or_else(failure::explain, |()| ExitCode::SUCCESS)
}
