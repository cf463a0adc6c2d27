//! Groups, splits and folds, as positions in the caller's rows.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use spamlab::splitter::Split;
use spamlab::{Mail, Purpose};

use crate::caller;
use crate::mail::Given;

#[pyfunction]
pub(crate) fn groups(mail: Given, given: &Bound<PyDict>) -> PyResult<Vec<usize>> {
    let source = mail.source().labelled("any");
    caller::run(given, move |_, options| {
        let mail = spamlab::read([source], &options)?;
        let families = mail.dataset().families();
        Ok((0..mail.dataset().messages().len()).map(|row| families.of(row)).collect())
    })
}

/// The training rows, the test rows, and how many of those have a near copy in training.
type SplitRows = (Vec<usize>, Vec<usize>, usize);

/// One split, or the folds if `given` asks for them.
#[pyfunction]
pub(crate) fn splits(mail: Given, given: &Bound<PyDict>) -> PyResult<Vec<SplitRows>> {
    let source = mail.source();
    caller::run(given, move |_, options| {
        // The result is positions in all of the caller's rows.
        let mail = Mail::read(Purpose::KeepingAll, vec![source], None, &options)?;
        let sides = |split: &Split| {
            (split.train.rows().to_vec(), split.test.rows().to_vec(), split.leaked_messages())
        };
        let Some(count) = options.folds else {
            return Ok(vec![sides(&*spamlab::split(&mail, &options)?)]);
        };
        let folds = mail.dataset().folds(&options.by, count, options.seed)?;
        Ok(folds.iter().map(sides).collect())
    })
}
