//! Plain values that a command puts together to be shown. Field names are JSON keys.

use std::collections::BTreeMap;

use serde::Serialize;
use spamlab_corpus::{Date, Fingerprint, Label};
use spamlab_splitter::By;

/// What was scored and how: enough to run it again.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Setup {
    /// A classifier's name, or the file that the predictions came from.
    pub classifier: Option<String>,
    /// `None` unless spamlab made the split.
    pub by: Option<By>,
    /// There was no split: each message was classified in date order, and then learned.
    pub online: bool,
    /// What set every shuffle.
    pub seed: u64,
    /// The similarity from which messages counted as near copies. `None` where no text was seen.
    pub similarity: Option<f64>,
    /// Of all the mail that was read.
    pub fingerprint: Option<Fingerprint>,
    /// Of which messages were on which side.
    pub split_fingerprint: Option<Fingerprint>,
    /// Of another tool's predictions, where those were scored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub predictions_fingerprint: Option<Fingerprint>,
    /// Messages without the sender, value or plausible date that the split or order goes by.
    pub lacking: usize,
    /// Test messages left out as near copies of training mail.
    pub dropped_copies: usize,
}

/// What was read, guessed and left out.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Inspection {
    /// `messages` plus the number `skipped`.
    pub seen: usize,
    /// How many were kept.
    pub messages: usize,
    /// How many have each label.
    pub labels: BTreeMap<Label, usize>,
    /// How many have none.
    pub unlabelled: usize,
    /// The label that would be looked for.
    pub positive: Option<Label>,
    /// The records that were left out.
    pub skipped: Vec<Unread>,
    /// Files that are not messages, such as readmes.
    pub ignored: Vec<Unread>,
    /// Such as "raw mail" or "CSV".
    pub formats: Vec<String>,
    /// What had to be assumed, in short phrases.
    pub guesses: Vec<String>,
    /// What works, but is rarely what was meant.
    pub warnings: Vec<String>,
    /// Of the messages that were kept.
    pub fingerprint: Option<Fingerprint>,
    /// How many have an empty text.
    pub without_text: usize,
    /// How many have a sender.
    pub with_sender: usize,
    /// How many have a date.
    pub with_date: usize,
    /// The earliest and the latest.
    pub dates: Option<[Date; 2]>,
    /// The names of the other columns.
    pub columns: Vec<String>,
    /// A few messages of each label.
    pub samples: Vec<Sample>,
}

/// Something that was left out.
#[derive(Clone, Debug, Serialize)]
pub struct Unread {
    /// The file, with the line if it has several records.
    pub place: String,
    /// Why it was left out.
    pub reason: String,
}

/// A message that is shown as an example.
#[derive(Clone, Debug, Serialize)]
pub struct Sample {
    /// Where to find it.
    pub id: String,
    /// Its label, if it has one.
    pub label: Option<Label>,
    /// The start of its text.
    pub excerpt: String,
}

/// The content of `split.json`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct SplitSummary {
    /// The version of the split's format.
    pub format_version: u32,
    /// The version of the rules that made the words.
    pub tokenizer_version: u32,
    /// What was kept on one side.
    pub by: By,
    /// What set the shuffle.
    pub seed: u64,
    /// The similarity from which messages counted as near copies.
    pub similarity: f64,
    /// The share that was asked for testing.
    pub test_size: f64,
    /// The share that was asked for validation.
    pub validation_size: Option<f64>,
    /// The size of the corpus.
    pub messages: usize,
    /// Of the corpus.
    pub fingerprint: Option<Fingerprint>,
    /// Of which messages are on which side.
    pub split_fingerprint: Option<Fingerprint>,
    /// How many groups of near copies it has. A message with no copy is a group of one.
    pub groups: usize,
    /// The size of the largest.
    pub largest_group: usize,
    /// Test messages with a near copy in training: 0 unless `by` is `random`.
    pub leaked_messages: usize,
    /// Messages without the sender, value or plausible date that the split goes by.
    pub lacking: usize,
    /// Later messages left out as near copies of earlier ones.
    pub dropped_copies: usize,
    /// With one message kept of each group and label: how many others were left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dropped_repeats: Option<usize>,
    /// The sides that have any messages.
    pub sides: Vec<Side>,
}

/// One file of a split.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Side {
    /// `train`, `validation`, `test` or `excluded`.
    pub name: &'static str,
    /// Its name inside the folder.
    pub file: String,
    /// How many messages it holds.
    pub messages: usize,
    /// How many have each label.
    pub labels: BTreeMap<Label, usize>,
    /// Of those messages.
    pub fingerprint: Option<Fingerprint>,
}
