//! From an error to its message and exit status.

use std::fmt;

use spamlab::ErrorKind;
use spamlab::report::terminal;

use crate::cli::output::note;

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

pub(crate) fn explain(error: anyhow::Error) -> u8 {
    let from_library = error.downcast_ref::<spamlab::Error>();
    let status = match (from_library.map(spamlab::Error::kind), error.downcast_ref()) {
        (Some(ErrorKind::Leak), _) | (_, Some(Failure::Copies(_))) => COPIES_ACROSS_SPLIT,
        (Some(ErrorKind::Usage), _) | (_, Some(Failure::Usage(_))) => WRONG_USAGE,
        _ => BAD_INPUT,
    };
    let details =
        from_library.and_then(spamlab::Error::leak).map(terminal::ways_on).unwrap_or_default();
    note(&terminal::error(&format!("{error:#}"), &details));
    status
}
