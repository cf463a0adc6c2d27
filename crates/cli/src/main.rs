//! The `spamlab` binary.

use std::process::ExitCode;

fn main() -> ExitCode {
    spamlab::cli::run(std::env::args_os().skip(1)).into()
}
