//! The `spamlab` command: flags and wiring only. It is a module of the library so that the binary
//! and the Python package can both start it, and is no part of the library's interface.

mod commands;
mod delivery;
mod failure;
mod flags;
mod input;
mod mistyped;
mod output;
mod parser;

use std::ffi::OsString;
use std::sync::OnceLock;

/// Under Python these are not the process's own arguments.
static ARGUMENTS: OnceLock<Vec<OsString>> = OnceLock::new();

/// Runs the command, once in a process, and returns its exit status. `arguments` follow its name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    ARGUMENTS.get_or_init(|| arguments.into_iter().collect());
    spamlab::ingest::silence_caught_panics();
    let outcome = mistyped::parse_or_advise().run();
    output::progress::clear();
    outcome.map_or_else(failure::explain, |()| 0)
}

fn arguments() -> impl Iterator<Item = OsString> {
    ARGUMENTS.get().into_iter().flatten().cloned()
}
