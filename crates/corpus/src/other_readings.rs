//! The readings of many messages, in the form that a classifier takes.

use std::ops::Range;

use crate::{Message, ReadingKind};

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
