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
    pub online: bool,
    pub seed: u64,
    pub similarity: Option<f64>,
    /// Of all the mail that was read.
    pub fingerprint: Option<Fingerprint>,
    pub split_fingerprint: Option<Fingerprint>,
    /// Messages without the sender, value or plausible date that the split or order goes by.
    pub lacking: usize,
    /// Test messages left out as near copies of training mail.
    pub dropped_copies: usize,
}

#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Inspection {
    /// `messages` plus the number `skipped`.
    pub seen: usize,
    pub messages: usize,
    pub labels: BTreeMap<Label, usize>,
    pub unlabelled: usize,
    pub positive: Option<Label>,
    pub skipped: Vec<Unread>,
    /// Files that are not messages, such as readmes.
    pub ignored: Vec<Unread>,
    pub formats: Vec<String>,
    pub guesses: Vec<String>,
    pub warnings: Vec<String>,
    pub fingerprint: Option<Fingerprint>,
    pub without_text: usize,
    pub with_sender: usize,
    pub with_date: usize,
    /// The earliest and the latest.
    pub dates: Option<[Date; 2]>,
    pub columns: Vec<String>,
    pub samples: Vec<Sample>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Unread {
    pub place: String,
    pub reason: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Sample {
    pub id: String,
    pub label: Option<Label>,
    pub excerpt: String,
}

/// The content of `split.json`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct SplitSummary {
    pub format_version: u32,
    pub tokenizer_version: u32,
    pub by: By,
    pub seed: u64,
    pub similarity: f64,
    pub test_size: f64,
    pub validation_size: Option<f64>,
    pub messages: usize,
    /// Of the corpus.
    pub fingerprint: Option<Fingerprint>,
    /// Of which messages are on which side.
    pub split_fingerprint: Option<Fingerprint>,
    pub groups: usize,
    pub largest_group: usize,
    /// Test messages with a near copy in training: 0 unless `by` is `random`.
    pub leaked_messages: usize,
    pub lacking: usize,
    pub dropped_copies: usize,
    pub sides: Vec<Side>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Side {
    /// `train`, `validation`, `test` or `excluded`.
    pub name: &'static str,
    pub file: String,
    pub messages: usize,
    pub labels: BTreeMap<Label, usize>,
    pub fingerprint: Option<Fingerprint>,
}
