//! `split.json`, which is stored with a split's files. Field names are its keys.

use std::collections::BTreeMap;

use serde::Serialize;
use spamlab_corpus::{Fingerprint, Label};

use crate::By;

/// The content of `split.json`.
#[derive(Clone, Debug, Serialize)]
pub struct SplitSummary {
    /// The version of the split's format.
    pub format_version: u32,
    /// The version of the rules that made the words.
    pub tokenizer_version: u32,
    /// What was kept on one side.
    pub by: By,
    /// The seed of the shuffle.
    pub seed: u64,
    /// The minimum similarity of near copies.
    pub similarity: f64,
    /// The share that was asked for testing.
    pub test_size: f64,
    /// The share that was asked for validation.
    pub validation_size: Option<f64>,
    /// The size of the corpus.
    pub messages: usize,
    /// The fingerprint of the corpus.
    pub fingerprint: Fingerprint,
    /// The fingerprint of which messages are on which side.
    pub split_fingerprint: Fingerprint,
    /// How many groups of near copies it has. A message with no copy is a group of one.
    pub groups: usize,
    /// The size of the largest group.
    pub largest_group: usize,
    /// How many families it has. A message with no copy or relative is a family of one.
    pub families: usize,
    /// The size of the largest family.
    pub largest_family: usize,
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

impl SplitSummary {
    /// Its file's name, which marks a folder as a split that spamlab wrote.
    pub const FILE: &str = "split.json";
}

/// One file of a split.
#[derive(Clone, Debug, Serialize)]
pub struct Side {
    /// `train`, `validation`, `test` or `excluded`.
    pub name: &'static str,
    /// Its name inside the folder.
    pub file: String,
    /// How many messages it holds.
    pub messages: usize,
    /// How many have each label.
    pub labels: BTreeMap<Label, usize>,
    /// The fingerprint of its messages.
    pub fingerprint: Fingerprint,
}
