//! Another tool's predictions: a table, or TREC result lines.

mod columns;
mod number;
mod rows;
mod tables;

use std::path::Path;

pub use self::rows::Predicted;
use crate::batch::Batch;
use crate::error::{At, Kind};
use crate::files::input::{self, Entry, Input};
use crate::options::Context;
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
    let (cx, mut batch) = (Context::new(options)?, Batch::default());
    let file = input::open(path)?;
    let name = path.display().to_string();
    let tables = tables::read(
        Input::new(&mut &file, Some(&file)).at(&name)?,
        Entry::alone(&name),
        cx,
        &mut batch,
    )?;

    let (mut found, mut first_error) = (None, None);
    for table in tables {
        let place = table.name.clone();
        match rows::of(table, options, &mut batch.account) {
            Ok(_) if found.is_some() => {
                return Err(Error::new(
                    place,
                    "a second sheet holds predictions. Save each sheet as a file of its own",
                ));
            }
            Ok(rows) => found = Some(rows),
            Err(error) if error.kind == Kind::NoMessages => _ = first_error.get_or_insert(error),
            Err(error) => return Err(error),
        }
    }
    let (rows, has_labels) =
        found.ok_or_else(|| first_error.unwrap_or_else(|| Error::new(name, "it is empty")))?;
    Ok(Predictions { account: batch.close(rows.len()), rows, has_labels })
}
