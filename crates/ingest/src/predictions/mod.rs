//! Another tool's predictions: a table, TREC result lines, or a team's entry to a challenge.

use crate::{ReadSettings, Result, Source};

mod claims;
mod columns;
mod names;
mod number;
mod probabilities;
mod rows;
mod submission;
mod tables;

pub use self::claims::{Claims, parse_claim, read_claims};
pub use self::number::plain_id;
pub use self::rows::{Predicted, Predictions};
pub use self::submission::{Submission, read_submission};

/// Reads true and predicted labels, with scores and ids if there are any. A bad row is an error,
/// since skipping it would change the tool's measured accuracy.
pub fn read_predictions(source: &Source, options: &ReadSettings) -> Result<Predictions> {
    let (read, batch) =
        tables::read_one(source, options, |table, account| rows::of(table, options, account))?;
    Ok(Predictions { account: batch.close(read.rows.len()), ..read })
}
