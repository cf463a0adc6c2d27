//! Datasets of messages that an experiment or the lesson has altered.

use spamlab_corpus::{Corpus, Message};
use spamlab_splitter::{Dataset, Settings, SplitError};

pub(crate) fn dataset_of(
    messages: Vec<Message>,
    settings: Settings,
) -> Result<Dataset, SplitError> {
    Ok(Dataset::new(Corpus::new(messages)?, settings))
}

/// Rows may repeat.
pub(crate) fn of_rows(dataset: &Dataset, rows: &[usize]) -> Result<Dataset, SplitError> {
    dataset.derived(rows, |example| example.message.clone())
}
