//! The `spamlab` binary.

use std::process::ExitCode;

/// It takes memory from Linux in large pages, and saves a tenth of a run's time. Other systems keep
/// their own allocator, so that building there needs no C compiler.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    spamlab::command::run(std::env::args_os().skip(1)).into()
}
