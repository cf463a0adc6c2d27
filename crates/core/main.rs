//! The `spamlab` binary.

use std::process::ExitCode;

fn main() -> ExitCode {
    spamlab::command::run(std::env::args_os().skip(1)).into()
}
