//! Evaluations, audits and experiments.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use spamlab::corpus::figures::percent;
use spamlab::evaluator::Risk;
use spamlab::leakage::Leaks;
use spamlab::report::terminal::{self, Detail, View};
use spamlab::{Mail, Options, Purpose, Source, TableFormat, Task, Verdict, to_json_line};

use crate::errors::exception;
use crate::estimator::{self, Estimator};
use crate::job::{self, Job};
use crate::mail::{Given, sources};

/// A result in its three forms.
#[pyclass(frozen, get_all)]
pub(crate) struct Shown {
    json: String,
    text: String,
    html: String,
}

impl Shown {
    pub(crate) fn new(json: String, view: &View) -> Shown {
        Shown { json, text: view.text(), html: view.html() }
    }

    fn about(mail: &Mail, json: String, mut view: View) -> Shown {
        mail.notes(Task::Inspect)
            .readings
            .iter()
            .for_each(|reading| view.append(terminal::reading(reading)));
        Shown::new(json, &view)
    }
}

/// A corpus, or with `test` a given split.
fn read(
    job: &Job,
    (mail, test): (Vec<Source>, Option<Vec<Source>>),
    task: Task,
    options: &Options,
) -> PyResult<Mail> {
    let purpose = if task == Task::Audit { Purpose::Auditing } else { Purpose::Scoring };
    let mail = Mail::read(purpose, mail, test, options).map_err(exception)?;
    job.tell(&mail.notes(task));
    Ok(mail)
}

/// Also gives each verdict as JSON, with its row in the corpus or in the test side.
#[pyfunction]
pub(crate) fn evaluate(
    estimator: Option<estimator::Given>,
    mail: Vec<Given>,
    test: Option<Vec<Given>>,
    given: &Bound<PyDict>,
) -> PyResult<(Shown, Vec<(usize, String)>)> {
    let sides = (sources(mail), test.map(sources));
    job::run(given, move |job, options| {
        let mail = read(job, sides, Task::Evaluate, &options)?;
        let estimator = estimator.map(|own| Estimator::new(own, job));
        let evaluation = match &estimator {
            Some(own) => spamlab::evaluate_learner(own.clone(), &mail, &options),
            None => spamlab::evaluate(&mail, &options),
        };
        let mut evaluation = evaluation.map_err(exception)?;
        if let Some(reason) = estimator.as_ref().and_then(Estimator::earlier_training) {
            let risk = trained_beforehand(evaluation.report.accuracy, reason);
            evaluation.report.risks.insert(0, risk);
        }
        let readings = mail.notes(Task::Evaluate).readings;
        let training_rows = if let [train, _] = &readings[..] { train.messages } else { 0 };
        let positions = Vec::from_iter(mail.positions());
        let placed = |verdict: &Verdict| {
            let row = mail.dataset().messages().element_offset(verdict.message);
            (
                positions[row.expect("the verdicts are on this mail")] - training_rows,
                to_json_line(verdict),
            )
        };
        let mut view = terminal::report(&evaluation.report, &evaluation.setup, Detail::default());
        evaluation
            .report
            .warnings
            .iter()
            .for_each(|warning| view.append(terminal::warning(warning)));
        let verdicts = evaluation.verdicts().iter().map(placed).collect();
        Ok((Shown::about(&mail, to_json_line(&evaluation), view), verdicts))
    })
}

fn trained_beforehand(accuracy: f64, reason: &str) -> Risk {
    Risk {
        code: "trained-beforehand",
        headline: format!("{}, but the model did not start blank", percent(accuracy)),
        redacted_headline: None,
        message: reason.to_owned(),
        fix: "Make its fit forget everything that it knew, or score it on mail that did not exist \
              when it was made."
            .into(),
        without: None,
    }
}

/// With no names in `only`, every experiment.
#[pyfunction]
pub(crate) fn leaks(
    estimator: Option<estimator::Given>,
    mail: Vec<Given>,
    only: Vec<String>,
    given: &Bound<PyDict>,
) -> PyResult<Shown> {
    let sides = (sources(mail), None);
    job::run(given, move |job, options| {
        let mail = read(job, sides, Task::Leaks, &options)?;
        let estimator = estimator.map(|own| Estimator::new(own, job));
        let run = |name: Option<&str>| -> PyResult<Leaks> {
            let leaks = match &estimator {
                Some(own) => spamlab::leaks_of_learner(own.clone(), &mail, name, &options),
                None => spamlab::leaks(&mail, name, &options),
            };
            leaks.map_err(exception)
        };
        let mut leaks = run(only.first().map(String::as_str))?;
        for name in only.iter().skip(1) {
            leaks.leaks.extend(run(Some(name))?.leaks);
        }
        estimator.as_ref().and_then(Estimator::earlier_training).inspect(|reason| job.warn(reason));
        Ok(Shown::about(&mail, to_json_line(&leaks), terminal::leaks(&leaks)))
    })
}

/// An audit with its mail, for the tables that are made only when they are asked for.
#[pyclass(frozen)]
pub(crate) struct Audited(Arc<(Mail, spamlab::Audit)>);

#[pyfunction]
pub(crate) fn audit(
    mail: Vec<Given>,
    test: Option<Vec<Given>>,
    given: &Bound<PyDict>,
) -> PyResult<(Shown, Audited)> {
    let sides = (sources(mail), test.map(sources));
    job::run(given, move |job, options| {
        let mail = read(job, sides, Task::Audit, &options)?;
        let audit = spamlab::audit(&mail, &options).map_err(exception)?;
        let shown = Shown::about(&mail, to_json_line(&audit), terminal::audit(&audit));
        Ok((shown, Audited(Arc::new((mail, audit)))))
    })
}

#[pymethods]
impl Audited {
    /// Where each of the `rows` was among the messages that were read.
    #[getter]
    fn positions(&self) -> Vec<usize> {
        self.0.0.positions().collect()
    }

    /// The `pairs` or the `rows`, as JSON Lines.
    fn table(&self, py: Python, name: String) -> PyResult<Vec<u8>> {
        let audited = self.0.clone();
        job::run(&PyDict::new(py), move |_, _| {
            let ((mail, audit), format) = (&*audited, TableFormat::Jsonl);
            let table = match &*name {
                "pairs" => spamlab::pairs(mail, format),
                _ => spamlab::rows(mail, audit, format).map_err(exception)?,
            };
            Ok(table.into_bytes())
        })
    }
}
