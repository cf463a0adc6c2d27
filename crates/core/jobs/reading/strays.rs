//! A *stray* is the only message with its label. That is mostly a typing mistake, and such a label
//! cannot be both learned and tested.

use std::collections::BTreeMap;

use spamlab_corpus::{Label, Message};
use spamlab_ingest::Skip;

use crate::Messages;

/// Takes such messages out and notes each as skipped. Returns the positions that they had.
pub(crate) fn set_aside(messages: &mut Messages) -> Vec<usize> {
    let rows = find(&messages.list);
    let reading = &mut messages.notes.readings[0];
    let mut positions = 0..;
    let is_stray =
        |_: &mut Message| positions.next().is_some_and(|row| rows.binary_search(&row).is_ok());
    for Message { id, label, .. } in messages.list.extract_if(.., is_stray) {
        let label = label.expect("a stray has a label");
        let reason = format!(
            "no other message has its label \"{label}\". Correct it, or add more such mail"
        );
        reading.skipped.push(Skip { place: id, reason: reason.into() });
        reading.labels.remove(&label);
        reading.messages -= 1;
    }
    rows
}

/// Finds none if they are over a tenth of the mail, or if fewer than two labels would be left.
fn find(messages: &[Message]) -> Vec<usize> {
    let mut by_label: BTreeMap<&Label, Vec<usize>> = BTreeMap::new();
    for (row, message) in messages.iter().enumerate() {
        message.label.iter().for_each(|label| by_label.entry(label).or_default().push(row));
    }
    let has_one_text =
        |rows: &Vec<usize>| rows.iter().all(|&row| messages[row].text == messages[rows[0]].text);
    let (strays, others): (Vec<_>, Vec<_>) = by_label.into_values().partition(has_one_text);
    let mut strays = strays.concat();
    strays.sort_unstable();
    if others.len() >= 2 && strays.len() * 10 <= messages.len() { strays } else { Vec::new() }
}
