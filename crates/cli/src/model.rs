//! Opens a saved model, and reads new mail the way that model's own mail was read.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use memmap2::Mmap;
use spamlab_classifier::{Model, ReadingOptions};
use spamlab_corpus::{Label, Message};
use spamlab_evaluator::Error;
use spamlab_ingest::{Options, Reading};

use crate::failure::usage;
use crate::input::announce;

pub(crate) struct Saved {
    pub(crate) model: Model,
    reading: ReadingOptions,
}

impl Saved {
    /// `positive` and `threshold` replace the model's own for this run.
    pub(crate) fn open(
        path: &Path,
        positive: Option<&Label>,
        threshold: Option<f64>,
    ) -> Result<Saved> {
        let bytes = map(path).with_context(|| {
            format!("cannot read the model {} (`spamlab train` makes one)", path.display())
        })?;
        let (model, reading) =
            Model::from_bytes(&bytes).with_context(|| path.display().to_string())?;
        if positive.is_none() && threshold.is_none() {
            return Ok(Saved { model, reading });
        }
        let known = model.labels().to_vec();
        let own = model.positive().map(|class| &known[class]);
        let label = positive.or(own).cloned().ok_or_else(|| Error::NoPositive(known.clone()))?;
        let threshold = match threshold {
            Some(given) => given,
            None if own == Some(&label) || model.threshold() == 0.0 => model.threshold(),
            // The same cut, seen from the other side.
            None if known.len() == 2 => -model.threshold(),
            None => {
                return Err(usage(
                    "this model's threshold was set for another label. Add --threshold, such as --threshold 0",
                ));
            }
        };
        let model =
            model.with_cut(&label, threshold).ok_or(Error::UnknownPositive { label, known })?;
        Ok(Saved { model, reading })
    }

    /// Runs `read` under the model's options, wherever `given` does not name others.
    pub(crate) fn read(
        &self,
        mut given: Options,
        read: impl Fn(&Options) -> Result<Reading, spamlab_ingest::Error>,
    ) -> Result<Vec<Message>> {
        let headers = self.model.seen().settings().headers;
        if given.headers && !headers {
            return Err(usage(
                "this model was trained without --headers, and cannot use them. Leave the flag out, or train again with it",
            ));
        }
        given.headers = headers;
        let remembered_encoding =
            self.reading.encoding.as_ref().filter(|_| given.encoding.is_none());
        given.encoding = given.encoding.or(self.reading.encoding.clone());
        let mut options = given.clone();
        options.text_column = options.text_column.or(self.reading.text_column.clone());
        options.label_column = options.label_column.or(self.reading.label_column.clone());
        let mut reading = match read(&options) {
            // New mail need not come in a table with the training table's columns.
            Err(_) if self.reading.text_column.is_some() || self.reading.label_column.is_some() => {
                read(&given)?
            }
            outcome => outcome?,
        };
        reading
            .account
            .guesses
            .extend(remembered_encoding.map(|name| format!("encoding {name}, as in training")));
        Ok(announce(reading, headers))
    }
}

/// Mapped, since copying a model takes longer than classifying a mail with it.
#[allow(unsafe_code)]
fn map(path: &Path) -> Result<Mmap> {
    ensure!(path.metadata()?.is_file(), "it is not a file");
    // SAFETY: the map is dropped once decoded, and `train` replaces a model, never rewrites it.
    Ok(unsafe { Mmap::map(&File::open(path)?) }?)
}
