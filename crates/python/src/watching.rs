//! The copies, the measures and the wording for a script that was watched.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use spamlab::evaluator::Claim;
use spamlab::leakage::script::{self, TestedRow};
use spamlab::report::{Watched, terminal};
use spamlab::{Access, Content, Label, Mail, OutputFile, Purpose, to_json, to_json_line};

use crate::errors::exception;
use crate::job;
use crate::mail::Given;
use crate::results::Shown;

#[pyclass(frozen)]
pub(crate) struct Tested(Arc<script::Tested>);

#[pymethods]
impl Tested {
    #[new]
    fn new(py: Python, mail: Option<Given>, folds: Vec<[Vec<usize>; 2]>) -> PyResult<Tested> {
        let source = mail.map(Given::source);
        job::run(&PyDict::new(py), move |_, mut options| {
            // The dataset outlives this job.
            options.progress = None;
            let read = |source| Mail::read(Purpose::KeepingAll, vec![source], None, &options);
            let mail = source.map(read).transpose().map_err(exception)?;
            let dataset = mail.map(|mail| mail.dataset().clone());
            Ok(Tested(Arc::new(script::Tested::new(dataset, &folds))))
        })
    }

    fn copies(&self) -> Vec<Vec<usize>> {
        self.0.copies()
    }

    /// Each prediction is a row if its text is known, its label, its verdict and whether it leaked.
    fn report(
        &self,
        py: Python,
        predictions: Vec<(Option<usize>, String, String, bool)>,
    ) -> PyResult<String> {
        let tested = self.0.clone();
        job::run(&PyDict::new(py), move |_, _| {
            let rows = predictions.into_iter().map(|(row, label, predicted, leaked)| {
                let (label, predicted) = (Label::new(&label), Label::new(&predicted));
                TestedRow { row, claim: Claim { id: None, label, predicted, score: None }, leaked }
            });
            Ok(to_json_line(&tested.report(rows.collect()).map_err(exception)?))
        })
    }
}

/// Whole or not at all, and for its owner alone, since a risk may quote the mail.
#[pyfunction]
pub(crate) fn write_private(path: PathBuf, text: String) -> PyResult<()> {
    let file = OutputFile::claim(path, true, &[]).map_err(exception)?;
    file.write(Content::of(Access::Private, text + "\n")).map_err(exception)
}

/// Words what was seen, which is given as JSON.
#[pyfunction]
pub(crate) fn watched(seen: &str) -> PyResult<Shown> {
    let watched: Watched =
        serde_json::from_str(seen).map_err(|error| PyValueError::new_err(error.to_string()))?;
    Ok(Shown::new(to_json(&watched), &terminal::watched(&watched)))
}
