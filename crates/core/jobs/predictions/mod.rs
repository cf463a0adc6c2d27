//! Reads another tool's predictions, alone or joined to the test mail.

mod join;
mod keys;
mod order;

use spamlab_evaluator::{Claim, Claims};
use spamlab_ingest::{Predicted, ReadSettings, Source};
use spamlab_splitter::Split;

use self::join::join;
use super::host;
use crate::{Error, Mail, Notes, Options, Result};

/// Another tool's predictions, as read from a file.
#[derive(Clone)]
pub struct Predictions {
    /// What was read and guessed.
    pub notes: Notes,
    pub(crate) claims: Claims,
    /// For each row, whether the tool is known to have seen it.
    pub(crate) leaked: Vec<bool>,
    /// The split whose test rows they are, in that order.
    pub(crate) split: Option<Split>,
}

/// Reads a table of true and predicted labels, or TREC result lines. Whether they leaked is
/// unknown, unless a `leaked` column says that some did.
pub fn read_predictions(file: impl Into<Source>, options: &Options) -> Result<Predictions> {
    let file = file.into().among(host::files());
    let read = spamlab_ingest::read_predictions(&file, &options.read_settings())?;
    let notes = Notes::of(read.account);
    let leaked = read.rows.iter().map(|row| row.leaked).collect();
    let claim =
        |Predicted { id, label, predicted, score, .. }| Claim { id, label, predicted, score };
    let rows = read.rows.into_iter().map(claim).collect();
    let claims = Claims { name: file.to_string(), rows };
    Ok(Predictions { notes, claims, leaked, split: None })
}

/// Reads predictions on the test side of a split from [`crate::read_split`], so that scoring can
/// check them for leaks. They are joined by a column that both files have, or else by row, and any
/// true labels must agree. An earlier filter's tags are put back on the mail, since the tool saw them.
pub fn read_predictions_on(
    file: impl Into<Source>,
    mail: &Mail,
    options: &Options,
) -> Result<Predictions> {
    let file = file.into().among(host::files());
    let with_tags = mail.with_tags()?;
    let mail = with_tags.as_ref().unwrap_or(mail);
    let split = mail
        .given_split()
        .ok_or_else(|| Error::usage("give the training and the test mail apart"))?;
    mail.require_test_labels()?;
    let test_labels = split.dataset().labels().to_vec();
    let reading = ReadSettings { labels_optional: true, test_labels, ..options.read_settings() };
    let mut read = spamlab_ingest::read_predictions(&file, &reading)?;
    for row in &mut read.rows {
        (row.label, row.predicted) = (mail.alias(&row.label), mail.alias(&row.predicted));
    }
    let mut notes = Notes::of(read.account.clone());
    let first = split.train.len();
    let test = &split.dataset().messages()[first..];
    let joined = join(&read, test, &mut notes).map_err(|cause| Error::input(cause).at(&file))?;
    let rows = split.test.rows().iter().map(|row| joined[row - first].clone()).collect();
    let leaked = split.test.copies_in(split.train.seen()).iter().map(Option::is_some).collect();
    Ok(Predictions {
        notes,
        claims: Claims { name: file.to_string(), rows },
        leaked,
        split: Some(split.clone()),
    })
}
