//! The caller's own estimator, as a learner.

use std::sync::Arc;

use itertools::Itertools;
use pyo3::prelude::*;
use spamlab::Label;
use spamlab::classifier::{Assessment, Learner, Predictor, Training};
use spamlab::splitter::Query;

use crate::caller::Caller;

/// What is needed of Python's `Fitter`. `fit(messages, classes, labels)` returns `assess(messages)`.
#[derive(FromPyObject)]
pub(crate) struct Fitter {
    name: String,
    reads_columns: bool,
    fit: Py<PyAny>,
    learns_from_its_labels: Py<PyAny>,
}

/// Two columns that note each message's row in the caller's frame. Its texts are taken from the
/// first, and its other cells from the second, which the library may shuffle.
pub(crate) const ROW_COLUMNS: [&str; 2] = ["spamlab's row of texts", "spamlab's row of cells"];

/// A message's text, and its values in [`ROW_COLUMNS`].
type Sent = (String, Vec<String>);

#[derive(Clone)]
pub(crate) struct Estimator {
    given: Arc<Fitter>,
    caller: Arc<Caller>,
}

pub(crate) struct FittedEstimator {
    assess: Arc<Py<PyAny>>,
    caller: Arc<Caller>,
}

impl Estimator {
    pub(crate) fn new(given: Fitter, caller: &Arc<Caller>) -> Estimator {
        Estimator { given: given.into(), caller: caller.clone() }
    }
}

impl Learner for Estimator {
    type Predictor = FittedEstimator;

    fn name(&self) -> String {
        self.given.name.clone()
    }

    fn columns_read(&self) -> Vec<String> {
        Vec::from_iter(self.given.reads_columns.then(|| ROW_COLUMNS[1].to_owned()))
    }

    fn remembers(&self) -> bool {
        let given = self.given.clone();
        !self.caller.ask::<bool>(move |py| given.learns_from_its_labels.bind(py).call0()?.extract())
    }

    fn learn_from(&self, training: &Training) -> FittedEstimator {
        let (messages, classes): (Vec<Sent>, Vec<usize>) =
            training.examples().map(|example| (sent(&example.query), example.class)).unzip();
        let labels: Vec<String> = training.labels().iter().map(Label::to_string).collect();
        let given = self.given.clone();
        training.progress().start("fitting", 0);
        let assess = self.caller.ask(move |py| given.fit.call1(py, (messages, classes, labels)));
        FittedEstimator { assess: assess.into(), caller: self.caller.clone() }
    }
}

impl Predictor for FittedEstimator {
    fn assess(&self, query: &Query) -> Assessment {
        self.assess_batch(std::slice::from_ref(query)).remove(0)
    }

    fn assess_batch(&self, queries: &[Query]) -> Vec<Assessment> {
        let (assess, messages) = (self.assess.clone(), queries.iter().map(sent).collect_vec());
        let supports: Vec<Vec<f64>> =
            self.caller.ask(move |py| assess.bind(py).call1((messages,))?.extract());
        supports.into_iter().map(Assessment::new).collect()
    }
}

fn sent(query: &Query) -> Sent {
    let text = match query.headers {
        "" => query.text.to_owned(),
        headers => format!("{headers}\n\n{}", query.text),
    };
    let row = |name: &&str| query.columns.iter().find(|column| *column.name == **name);
    (text, ROW_COLUMNS.iter().filter_map(row).map(|column| column.value.clone()).collect())
}
