//! The `spamlab` command: flags and wiring only.

mod cli;
mod commands;
mod failure;
mod flags;
mod input;
mod mistyped;
mod output;

use std::process::ExitCode;

fn main() -> ExitCode {
    spamlab::ingest::silence_caught_panics();
    let outcome = mistyped::parse_or_advise().run();
    output::progress::clear();
    outcome.map_or_else(failure::explain, |()| ExitCode::SUCCESS)
}
