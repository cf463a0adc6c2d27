//! From an error to its message and exit status.

use super::output::note;
use crate::report::terminal;
use crate::{Advice, Error, ErrorKind, Syntax};

pub(crate) const BAD_INPUT: u8 = 1;
const WRONG_USAGE: u8 = 2;
const COPIES_ACROSS_SPLIT: u8 = 3;

/// For flags that do not go together, beyond what the parser can see.
pub(crate) fn usage(advice: impl Into<Advice>) -> anyhow::Error {
    Error::usage(advice).into()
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
    let remedies = error
        .downcast_ref()
        .and_then(Error::leak)
        .map(|leak| terminal::leak_remedies(leak, Syntax::SHELL));
    terminal::error(&format!("{error:#}"), &remedies.unwrap_or_default()).to_string()
}
