//! From an error to its message and exit status.

use std::fmt;
use std::process::ExitCode;

use spamlab::ErrorKind;
use spamlab::evaluator::Leak;
use spamlab::report::terminal;

use crate::output::note;

const BAD_INPUT: u8 = 1;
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

pub(crate) fn explain(error: anyhow::Error) -> ExitCode {
    let from_library = error.downcast_ref::<spamlab::Error>();
    let status = match (from_library.map(spamlab::Error::kind), error.downcast_ref()) {
        (Some(ErrorKind::Leak), _) | (_, Some(Failure::Copies(_))) => COPIES_ACROSS_SPLIT,
        (Some(ErrorKind::Usage), _) | (_, Some(Failure::Usage(_))) => WRONG_USAGE,
        _ => BAD_INPUT,
    };
    let details = from_library.and_then(spamlab::Error::leak).map(ways_on).unwrap_or_default();
    note(&terminal::error(&format!("{error:#}"), &details));
    ExitCode::from(status)
}

fn ways_on(leak: &Leak) -> Vec<String> {
    let mut lines: Vec<String> = leak
        .examples
        .iter()
        .map(|(test, train)| format!("  test {test} matches training {train}"))
        .collect();
    let advice = [
        "A model finds such a message in its own memory, so the score would flatter it.",
        "Split the mail with `spamlab split`, or add one of:",
        match leak.leaked_messages < leak.messages {
            true => "  --drop-leaks   score only the messages it has not seen",
            false => "  --drop-leaks   would leave nothing to score here: it has seen them all",
        },
        "  --allow-leaks  score all of them, marked as leaked",
    ];
    lines.extend(advice.map(str::to_owned));
    lines
}
