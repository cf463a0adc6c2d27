//! From an error to its message and exit status.

use super::output::note;
use crate::report::terminal;
use crate::{Advice, Error, ErrorKind};

pub(crate) const BAD_INPUT: u8 = 1;
const WRONG_USAGE: u8 = 2;
const COPIES_ACROSS_SPLIT: u8 = 3;

/// For flags that do not go together, beyond what the parser can see.
pub(crate) fn usage(advice: impl Into<Advice>) -> anyhow::Error {
    Error::usage(advice).into()
}

/// Fails if any test messages were found to have a near copy in training.
pub(crate) fn require_no_copies(leaked: usize) -> anyhow::Result<()> {
    let cause = format!("copies cross this split (test messages affected: {leaked})");
    if leaked == 0 { Ok(()) } else { Err(Error::new(ErrorKind::Leak, cause).into()) }
}

/// Prints the error, and returns the exit status.
pub(crate) fn explain(error: anyhow::Error) -> u8 {
    note(worded(&error));
    match error.downcast_ref().map(Error::kind) {
        Some(ErrorKind::Leak) => COPIES_ACROSS_SPLIT,
        Some(ErrorKind::Usage) => WRONG_USAGE,
        _ => BAD_INPUT,
    }
}

pub(crate) fn worded(error: &anyhow::Error) -> String {
    let remedies = error.downcast_ref().and_then(Error::leak).map(terminal::leak_remedies);
    terminal::error(&format!("{error:#}"), &remedies.unwrap_or_default()).to_string()
}
