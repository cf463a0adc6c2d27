//! A raw mail can be read in several ways. Its verdict is that of the most spam-like reading, so
//! text that its usual reading leaves out can never hide a spam.

use serde::{Deserialize, Serialize};

/// A reading of a raw mail that differs from its [`crate::Message::text`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OtherReading {
    /// How it differs.
    pub kind: ReadingKind,
    /// Subject and body.
    pub text: String,
    /// Its headers, if they are not the message's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub headers: Option<String>,
}

/// How an [`OtherReading`] differs from the usual one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReadingKind {
    /// What one mail program would show: a single alternative, and no attached mail.
    AsShown,
    /// What was taken for an earlier filter's report, alone or with the mail that is attached to it.
    Wrapper,
    /// All the text, with nothing left out.
    Everything,
}
