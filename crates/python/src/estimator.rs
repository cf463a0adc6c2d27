//! The caller's own estimator, as a learner.

use std::sync::Arc;

use pyo3::prelude::*;
use spamlab::Label;
use spamlab::classifier::{Assessment, Learner, Predictor, Training};
use spamlab::splitter::Query;

use crate::job::Job;

/// A name for reports, and `fit(texts, classes, labels)`, which returns `assess(texts)`.
pub(crate) type Given = (String, Py<PyAny>);

#[derive(Clone)]
pub(crate) struct Estimator {
    name: String,
    fit: Arc<Py<PyAny>>,
    job: Arc<Job>,
}

pub(crate) struct Fitted {
    assess: Arc<Py<PyAny>>,
    job: Arc<Job>,
}

impl Estimator {
    pub(crate) fn new((name, fit): Given, job: &Arc<Job>) -> Estimator {
        Estimator { name, fit: fit.into(), job: job.clone() }
    }
}

impl Learner for Estimator {
    type Predictor = Fitted;

    fn name(&self) -> String {
        self.name.clone()
    }

    fn learn_from(&self, training: &Training) -> Fitted {
        let (texts, classes): (Vec<String>, Vec<usize>) =
            training.examples().map(|example| (text(&example.query), example.class)).unzip();
        let labels: Vec<String> = training.labels().iter().map(Label::to_string).collect();
        let fit = self.fit.clone();
        training.progress().start("fitting", 0);
        let assess = self.job.ask(move |py| fit.call1(py, (texts, classes, labels)));
        Fitted { assess: assess.into(), job: self.job.clone() }
    }
}

impl Predictor for Fitted {
    fn assess(&self, query: &Query) -> Assessment {
        self.assess_batch(std::slice::from_ref(query)).remove(0)
    }

    fn assess_batch(&self, queries: &[Query]) -> Vec<Assessment> {
        let (assess, texts) = (self.assess.clone(), Vec::from_iter(queries.iter().map(text)));
        let supports: Vec<Vec<f64>> =
            self.job.ask(move |py| assess.bind(py).call1((texts,))?.extract());
        supports.into_iter().map(Assessment::new).collect()
    }
}

fn text(query: &Query) -> String {
    match query.headers {
        "" => query.text.to_owned(),
        headers => format!("{headers}\n\n{}", query.text),
    }
}
