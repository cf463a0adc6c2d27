//! Balances the labels by copying the rare one's messages.

use spamlab_corpus::{Label, Message};

/// Beyond this, more copies of the same messages leak nothing more.
const MOST_COPIES_EACH: f64 = 10.0;

/// How many copies of each message would make a label of `rare` messages as common as `common`.
pub(crate) fn copies_each(rare: usize, common: usize) -> f64 {
    (common as f64 / rare as f64 - 1.0).min(MOST_COPIES_EACH)
}

/// The extra copies of the rare label's messages, `each` of each on average.
pub(crate) fn copies(messages: &[Message], rare: &Label, each: f64) -> Vec<Message> {
    let originals: Vec<&Message> =
        messages.iter().filter(|message| message.label.as_ref() == Some(rare)).collect();
    let wanted = (originals.len() as f64 * each) as usize;
    originals.into_iter().cycle().take(wanted).cloned().collect()
}
