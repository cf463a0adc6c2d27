//! From an error to its message and exit status.

use std::fmt;

use crate::ErrorKind;
use crate::report::terminal;

use crate::command::output::note;

pub(crate) const BAD_INPUT: u8 = 1;
const WRONG_USAGE: u8 = 2;
const COPIES_ACROSS_SPLIT: u8 = 3;

/// Failures with a status of their own.
#[derive(Debug)]
pub(crate) enum Failure {
    /// Flags that do not go together, beyond what the parser can see.
    Usage(String),
    /// An audit found this many test messages with a near copy in training.
    Copies(usize),
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Usage(message) => f.write_str(message),
            Failure::Copies(count) => {
                write!(f, "copies cross this split (test messages affected: {count})")
            }
        }
    }
}

impl std::error::Error for Failure {}

pub(crate) fn usage(message: impl Into<String>) -> anyhow::Error {
    Failure::Usage(message.into()).into()
}

/// Prints the error, and returns the exit status.
pub(crate) fn explain(error: anyhow::Error) -> u8 {
    note(worded(&error));
    match (error.downcast_ref().map(crate::Error::kind), error.downcast_ref()) {
        (Some(ErrorKind::Leak), _) | (_, Some(Failure::Copies(_))) => COPIES_ACROSS_SPLIT,
        (Some(ErrorKind::Usage), _) | (_, Some(Failure::Usage(_))) => WRONG_USAGE,
        _ => BAD_INPUT,
    }
}

pub(crate) fn worded(error: &anyhow::Error) -> String {
    let remedies = error.downcast_ref().and_then(crate::Error::leak).map(terminal::leak_remedies);
    terminal::error(&format!("{error:#}"), &remedies.unwrap_or_default()).to_string()
}
