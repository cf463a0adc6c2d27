//! A raw mail can be read in several ways. Its verdict is that of the most spam-like reading, so
//! text that its usual reading leaves out can never hide a spam.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Message;

/// A reading of a raw mail that differs from its [`Message::text`].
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

/// The other readings of some messages, each as a message of its own.
#[derive(Debug, Default)]
pub struct OtherReadings {
    /// In the order of the messages that they are readings of.
    pub messages: Vec<Message>,
    /// For each of them, the position of that message, and the kind of reading.
    pub owners: Vec<(usize, ReadingKind)>,
}

impl OtherReadings {
    /// The positions of the readings of the message at `owner`.
    pub fn belonging_to(&self, owner: usize) -> Range<usize> {
        let end = |owner| self.owners.partition_point(|&(own, _)| own < owner);
        end(owner)..end(owner + 1)
    }

    /// Most messages have none.
    pub fn of<'a>(messages: impl IntoIterator<Item = &'a Message>) -> OtherReadings {
        let mut all = OtherReadings::default();
        for (position, message) in messages.into_iter().enumerate() {
            for reading in &message.other_readings {
                all.owners.push((position, reading.kind));
                all.messages.push(Message {
                    label: message.label.clone(),
                    headers: reading.headers.as_ref().unwrap_or(&message.headers).clone(),
                    columns: message.columns.clone(),
                    ..Message::new(&message.id, &reading.text)
                });
            }
        }
        all
    }
}
