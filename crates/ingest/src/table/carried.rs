//! The columns in which our own files carry what a table would otherwise lose of a raw mail.

use serde::{Deserialize, Serialize};
use spamlab_corpus::{Message, OtherReading};
use xxhash_rust::xxh3::xxh3_64;

/// Marks private mail.
pub(crate) const FROM_MAILBOX: &str = "from_mailbox";
pub(crate) const OTHER_READINGS: &str = "other_readings";
/// Both, as `names` compares them.
pub(super) const KEYS: &str = "frommailbox otherreadings";

/// A cell of [`OTHER_READINGS`], as JSON.
#[derive(Serialize, Deserialize)]
struct ReadingsCell {
    /// A hash of the text that they go with. Whoever edits that text means it to be the one judged.
    of_text: String,
    readings: Vec<OtherReading>,
}

pub(crate) fn readings_cell(message: &Message) -> Option<String> {
    message.other_readings.first()?;
    let readings = message.other_readings.clone();
    serde_json::to_string(&ReadingsCell { of_text: hash(&message.text), readings }).ok()
}

/// The other readings in `cell`, if they are those of `text`.
pub(super) fn readings_in(cell: &str, text: &str) -> Result<Vec<OtherReading>, &'static str> {
    let cell: ReadingsCell = serde_json::from_str(cell)
        .map_err(|_| "its cell of other_readings was cut short or altered. Empty that cell")?;
    Ok(if cell.of_text == hash(text) { cell.readings } else { Vec::new() })
}

fn hash(text: &str) -> String {
    format!("{:016x}", xxh3_64(text.as_bytes()))
}
