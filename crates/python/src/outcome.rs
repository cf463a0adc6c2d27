//! Runs an evaluation, an audit or the experiments, and holds the outcome.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use spamlab::advice::Setting;
use spamlab::report::terminal::{self, View};
use spamlab::{Job, MailSources, Product, TableFormat, Verdict, Work};

use crate::caller;
use crate::estimator::{self, Estimator};
use crate::mail::{Given, sources};

/// A result as JSON, as text, and as HTML for a notebook.
pub(crate) type Shown = (String, String, String);

pub(crate) fn shown(json: String, view: &View) -> Shown {
    (json, view.text(), view.html())
}

/// It keeps its mail, for the tables that are made only when they are asked for.
#[pyclass(frozen)]
pub(crate) struct Outcome(spamlab::Outcome);

/// `task` is `evaluate`, `audit` or `leaks`.
#[pyfunction]
pub(crate) fn run(
    task: &str,
    estimator: Option<estimator::Fitter>,
    mut sides: Vec<Vec<Given>>,
    given: &Bound<PyDict>,
) -> PyResult<(Shown, Outcome)> {
    let mail = MailSources { mail: sources(sides.remove(0)), test: sides.pop().map(sources) };
    let work = match task {
        "evaluate" => Work::Evaluate(mail),
        "audit" => Work::Audit(mail),
        _ => Work::Leaks(mail.mail),
    };
    caller::run(given, move |caller, options| {
        let estimator = estimator.map(|given| Estimator::new(given, caller));
        let job = Job::new(work, &options)?;
        let outcome = job.run_with(estimator, &mut &**caller)?;
        let mut view = outcome.view();
        for warning in &outcome.warnings {
            match outcome.result {
                Product::Evaluation(_) => view.append(terminal::warning(warning)),
                _ => caller.warn(warning),
            }
        }
        outcome.notes.readings.iter().for_each(|reading| view.append(terminal::reading(reading)));
        Ok((shown(outcome.json(), &view), Outcome(outcome)))
    })
}

#[pymethods]
impl Outcome {
    /// For each line of `predictions` or of `rows`, its position among the messages that were read.
    fn positions(&self) -> Vec<usize> {
        let mail = self.0.mail.as_ref().expect("these jobs read labelled mail");
        let all: Vec<usize> = mail.positions().collect();
        let Product::Evaluation(evaluation) = &self.0.result else { return all };
        let row = |verdict: &Verdict| mail.dataset().messages().element_offset(verdict.message);
        // A given test side is counted from its own start.
        let training = if let [train, _] = &self.0.notes.readings[..] { train.messages } else { 0 };
        evaluation.verdicts().iter().filter_map(row).map(|row| all[row] - training).collect()
    }

    /// The `predictions`, the `pairs` or the `rows`, as JSON Lines.
    fn table(this: Py<Outcome>, py: Python, name: &str) -> PyResult<Vec<u8>> {
        let flag = Setting::named(name).expect("each table has its flag's name");
        caller::run(&PyDict::new(py), move |_, _| {
            Ok(this.get().0.table(flag, TableFormat::Jsonl)?.into_bytes())
        })
    }
}
