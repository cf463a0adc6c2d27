//! The mail that a watched script trained and tested on, and the report on its predictions.

use std::collections::HashSet;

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
pub(crate) struct Tested {
    /// `None` if no text is known.
    mail: Option<(Dataset, Suspects)>,
    /// `None` for a fold with no known text on one side.
    splits: Vec<Option<Split>>,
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
            let dataset = mail.as_ref().map(Mail::dataset);
            let split = |sides: &[HashSet<usize>; 2]| {
                let dataset = dataset?;
                let [train, test] =
                    sides.each_ref().map(|rows| dataset.select(|row| rows.contains(&row)));
                (!train.is_empty() && !test.is_empty()).then(|| Split::of(train, test))
            };
            Ok(Tested {
                splits: folds.iter().map(split).collect(),
                mail: dataset.map(|dataset| (dataset.clone(), Suspects::among(dataset))),
            })
        })
    }

    /// The test rows of a fold that have a near copy in training.
    fn copies(&self, fold: usize) -> Vec<usize> {
        self.splits[fold].iter().flat_map(copies_across).collect()
    }

    /// The training rows of a fold that are near copies of a test row.
    fn originals(&self, fold: usize) -> Vec<usize> {
        let reversed = |split: &Split| {
            let side = |rows: &[usize]| {
                let rows: HashSet<_> = rows.iter().collect();
                split.dataset().select(|row| rows.contains(&row))
            };
            Split::of(side(split.test.rows()), side(split.train.rows()))
        };
        self.splits[fold].iter().flat_map(|split| copies_across(&reversed(split))).collect()
    }

    /// Each row's family.
    fn families(&self) -> Vec<usize> {
        let Some((dataset, _)) = &self.mail else { return Vec::new() };
        (0..dataset.messages().len()).map(|row| dataset.families().of(row)).collect()
    }

    /// As JSON, which is `null` if no marker matters.
    fn markers(&self) -> String {
        to_json_line(&self.mail.as_ref().and_then(|(_, suspects)| suspects.markers()))
    }

    /// Each prediction has a row if its text is known, and its label and verdict. Without `leaked`,
    /// which says that of each prediction, the report has only the figures.
    fn report(
        this: Py<Tested>,
        py: Python,
        rows: Vec<Option<usize>>,
        verdicts: Vec<[String; 2]>,
        leaked: Option<Vec<bool>>,
    ) -> PyResult<String> {
        let claim = |names: [String; 2]| {
            let [label, predicted] = names.map(|name| Label::new(&name));
            Claim { id: None, label, predicted, score: None }
        };
        let claims =
            Claims { name: String::new(), rows: verdicts.into_iter().map(claim).collect() };
        caller::run(&PyDict::new(py), move |_, _| {
            Ok(to_json_line(&this.get().scored(rows, claims, leaked)?))
        })
    }
}

fn copies_across(split: &Split) -> Vec<usize> {
    let found = split.test.copies_in(split.train.seen());
    let rows = split.test.rows().iter().zip(found.iter());
    rows.filter_map(|(&row, copy)| copy.and(Some(row))).collect()
}

impl Tested {
    /// It has risks only if every row is a known text.
    fn scored(
        &self,
        rows: Vec<Option<usize>>,
        claims: Claims,
        leaked: Option<Vec<bool>>,
    ) -> Result<Report, Error> {
        let measures = MeasureSettings::default();
        let known = self.mail.as_ref().map_or(0, |(dataset, _)| dataset.messages().len());
        let group = |place: usize| match self.mail.as_ref().zip(rows[place]) {
            Some(((dataset, _), row)) => dataset.families().of(row),
            None => known + place,
        };
        let scored =
            Claims::score(std::slice::from_ref(&claims), group, None, &measures)?.remove(0);
        let mut report = scored.report;
        let rows: Option<Vec<usize>> = rows.into_iter().collect();
        match (leaked, self.mail.as_ref().zip(rows)) {
            (Some(leaked), Some(((_, suspects), rows))) => {
                claims.mark_checked(&mut report, &leaked);
                let mut check = suspects.check(Vec::new());
                self.splits.iter().flatten().for_each(|split| check.add_split(split));
                check.add_risks(&mut report, &scored.outcomes, &rows, &measures);
            }
            (Some(leaked), None) => claims.mark(&mut report, &leaked),
            (None, _) => {}
        }
        report.advice_mut().into_iter().for_each(|advice| advice.reword(spamlab::Syntax::Python));
        Ok(report)
    }
}
