//! Another tool's predictions: a table, TREC result lines, or a team's entry to a challenge.

mod claims;
mod columns;
mod number;
mod rows;
mod submission;
mod tables;

use std::path::Path;

pub use self::claims::{Claims, read_claims};
pub use self::rows::Predicted;
pub use self::submission::{Submission, read_submission};
use crate::{Account, Error, Options};

/// Another tool's predictions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Predictions {
    /// In the order of the file.
    pub rows: Vec<Predicted>,
    /// Whether the file has true labels. It need not with [`Options::labels_optional`].
    pub has_labels: bool,
    /// What was read and guessed.
    pub account: Account,
}

/// Reads true and predicted labels, with scores and ids if there are any. A bad row is an error,
/// since a score that left rows out would not be the tool's score.
pub fn read_predictions(path: &Path, options: &Options) -> Result<Predictions, Error> {
    let ((rows, has_labels), mut batch) =
        tables::read_one(path, options, |table, account| rows::of(table, options, account))?;
    Ok(Predictions { account: batch.close(rows.len()), rows, has_labels })
}
