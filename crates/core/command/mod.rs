//! The `spamlab` command: flags and wiring only. It is a module of the library so that the binary
//! and the Python package can both start it, and is no part of the library's interface.

mod delivery;
mod failure;
mod flags;
mod mistyped;
mod output;
mod page;
mod progress;
mod run;
mod scores;
mod subcommands;

use std::ffi::OsString;

use anyhow::Result;

use self::run::Run;

/// Runs the command, and returns its exit status. `arguments` follow its name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    crate::ingest::silence_caught_panics();
    let outcome = parse_and_run(&Vec::from_iter(arguments));
    progress::clear();
    outcome.map_or_else(failure::explain, |()| 0)
}

fn parse_and_run(arguments: &[OsString]) -> Result<()> {
    let all = mistyped::parse_or_advise(subcommands::parser_for(arguments), arguments);
    if let Some(&threads) = all.get_one::<u16>("threads") {
        rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
    }
    let (name, matches) = all.subcommand().expect("the parser requires a subcommand");
    let run = Run::new(matches, arguments)
        .inspect_err(|error| mistyped::rescue_mail(arguments, &failure::worded(error)))?;
    subcommands::action(name)(run)
}
