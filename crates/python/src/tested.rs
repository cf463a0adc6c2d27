//! The mail that a watched script trained and tested on, and the report on its predictions.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use spamlab::evaluator::{Claim, Claims, Error, MeasureSettings, Report};
use spamlab::leakage::Suspects;
use spamlab::splitter::{Dataset, Split};
use spamlab::{Label, Mail, Purpose, to_json_line};

use crate::caller;
use crate::mail::Given;

/// It serves every model on the same folds.
#[pyclass(frozen)]
pub(crate) struct Tested(Arc<Folds>);

struct Folds {
    /// `None` if no text is known.
    dataset: Option<Dataset>,
    /// `None` for a fold with no known text on one side.
    splits: Vec<Option<Split>>,
    suspects: OnceLock<Suspects>,
}

#[pymethods]
impl Tested {
    /// Each fold is its training rows and its test rows, which may overlap.
    #[new]
    fn new(py: Python, mail: Option<Given>, folds: Vec<[HashSet<usize>; 2]>) -> PyResult<Tested> {
        let source = mail.map(Given::source);
        caller::run(&PyDict::new(py), move |_, mut options| {
            // The dataset outlives this call.
            options.progress = None;
            let read = |source| Mail::read(Purpose::KeepingAll, [source], None, &options);
            let mail = source.map(read).transpose()?;
            let dataset = mail.map(|mail| mail.dataset().clone());
            let split = |sides: &[HashSet<usize>; 2]| {
                let dataset = dataset.as_ref()?;
                let [train, test] =
                    sides.each_ref().map(|rows| dataset.select(|row| rows.contains(&row)));
                (!train.is_empty() && !test.is_empty()).then(|| Split::of(train, test))
            };
            let splits = folds.iter().map(split).collect();
            Ok(Tested(Arc::new(Folds { splits, dataset, suspects: OnceLock::new() })))
        })
    }

    /// For each fold, the test rows that have a near copy in training.
    fn copies(&self) -> Vec<Vec<usize>> {
        let copies = |split: &Split| {
            let found = split.test.copies_in(split.train.seen());
            let rows = split.test.rows().iter().zip(found.iter());
            rows.filter_map(|(&row, copy)| copy.and(Some(row))).collect()
        };
        self.0.splits.iter().map(|split| split.as_ref().map(copies).unwrap_or_default()).collect()
    }

    /// Each prediction has a row if its text is known, its label and verdict, and whether it leaked.
    fn report(
        &self,
        py: Python,
        rows: Vec<Option<usize>>,
        verdicts: Vec<[String; 2]>,
        leaked: Vec<bool>,
    ) -> PyResult<String> {
        let folds = self.0.clone();
        let claim = |names: [String; 2]| {
            let [label, predicted] = names.map(|name| Label::new(&name));
            Claim { id: None, label, predicted, score: None }
        };
        let claims =
            Claims { name: String::new(), rows: verdicts.into_iter().map(claim).collect() };
        caller::run(&PyDict::new(py), move |_, _| {
            Ok(to_json_line(&folds.report(rows, claims, &leaked)?))
        })
    }
}

impl Folds {
    /// It has risks only if every row is a known text.
    fn report(
        &self,
        rows: Vec<Option<usize>>,
        claims: Claims,
        leaked: &[bool],
    ) -> Result<Report, Error> {
        let measures = MeasureSettings::default();
        let known = self.dataset.as_ref().map_or(0, |dataset| dataset.messages().len());
        let group = |place: usize| match self.dataset.as_ref().zip(rows[place]) {
            Some((dataset, row)) => dataset.families().of(row),
            None => known + place,
        };
        let scored =
            Claims::score(std::slice::from_ref(&claims), group, None, &measures)?.remove(0);
        let mut report = scored.report;
        let rows: Option<Vec<usize>> = rows.into_iter().collect();
        if let Some((dataset, rows)) = self.dataset.as_ref().zip(rows) {
            claims.mark_checked(&mut report, leaked);
            let mut check =
                self.suspects.get_or_init(|| Suspects::among(dataset)).check(Vec::new());
            self.splits.iter().flatten().for_each(|split| check.add_split(split));
            check.add_risks(&mut report, &scored.outcomes, &rows, &measures);
        } else {
            claims.mark(&mut report, leaked);
        }
        report.advice_mut().into_iter().for_each(|advice| advice.reword(spamlab::Syntax::Python));
        Ok(report)
    }
}
