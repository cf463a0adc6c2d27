//! Small operations on datasets that the audit, the experiments and the lesson share.

use spamlab_corpus::{Corpus, Message};
use spamlab_splitter::{Dataset, Settings, SplitError};

/// The dataset of these labelled messages.
pub fn dataset_of(messages: Vec<Message>, settings: Settings) -> Result<Dataset, SplitError> {
    Ok(Dataset::new(Corpus::new(messages)?, settings))
}

/// Rows may repeat.
pub(crate) fn of_rows(dataset: &Dataset, rows: &[usize]) -> Result<Dataset, SplitError> {
    dataset.derived(rows, |example| example.message.clone())
}

/// The label with the fewest messages.
pub fn rarest_class(dataset: &Dataset) -> usize {
    dataset.train_on_all().seen().classes_by_frequency().pop().unwrap_or(0)
}
