//! A trained model of ours.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use spamlab::report::terminal;
use spamlab::{Extras, Label, Mail, Message, Options, OutputFile, Purpose, Verdict, to_json_line};

use crate::caller;
use crate::mail::Given;
use crate::outcome::{Shown, shown};

#[pyclass(frozen, module = "spamlab._native")]
pub(crate) struct Model(spamlab::Model);

#[pymethods]
impl Model {
    #[new]
    fn from_bytes(py: Python, bytes: Vec<u8>) -> PyResult<Model> {
        caller::run(&PyDict::new(py), move |_, options| {
            spamlab::Model::from_bytes(&bytes, &options).map(Model)
        })
    }

    /// Pickling calls `from_bytes` with these.
    fn __getnewargs__(&self) -> (Vec<u8>,) {
        (self.0.content().into_bytes(),)
    }

    #[staticmethod]
    fn train(mail: Given, given: &Bound<PyDict>) -> PyResult<Model> {
        let source = mail.source();
        caller::run(given, move |caller, options| {
            // Every one of the caller's classes must be learned.
            let mail = Mail::read(Purpose::KeepingAll, vec![source], None, &options)?;
            caller.warn_of(&mail.notes(spamlab::Task::Train));
            let model = spamlab::train(&mail.dataset().train_on_all(), &options)?;
            model.warnings().iter().for_each(|warning| caller.warn(warning));
            Ok(Model(model))
        })
    }

    #[staticmethod]
    fn open(py: Python, path: PathBuf) -> PyResult<Model> {
        caller::run(&PyDict::new(py), |_, options| spamlab::Model::open(path, &options).map(Model))
    }

    fn save(this: Py<Model>, py: Python, path: PathBuf, force: bool) -> PyResult<()> {
        caller::run(&PyDict::new(py), move |_, _| {
            OutputFile::claim(path, force, &[]).and_then(|file| this.get().0.save(&file))
        })
    }

    #[getter]
    fn labels(&self) -> Vec<&str> {
        self.0.fitted().labels().iter().map(Label::as_str).collect()
    }

    #[getter]
    fn text_column(&self) -> Option<&str> {
        self.0.text_column()
    }

    /// Its name in reports, its positive class, its threshold, and whether it reads headers.
    #[getter]
    fn setup(&self) -> (&str, Option<usize>, f64, bool) {
        let fitted = self.0.fitted();
        (fitted.name(), fitted.positive(), fitted.threshold(), fitted.seen().settings().headers)
    }

    fn supports(this: Bound<Model>, mail: Given) -> PyResult<Vec<Vec<f64>>> {
        on_new_mail(this, mail, |model, messages, options| {
            model.fitted().supports(messages, options.progress.as_deref())
        })
    }

    /// Whether the model saw each message or a near copy.
    fn has_seen(this: Bound<Model>, mail: Given) -> PyResult<Vec<bool>> {
        on_new_mail(this, mail, |model, messages, options| {
            let extras = Extras { seen: true, evidence: false };
            let checked = |one: &Verdict| one.leaked == Some(true);
            model.verdicts(messages, extras, &options).iter().map(checked).collect()
        })
    }

    fn explain(this: Bound<Model>, mail: Given) -> PyResult<Vec<Shown>> {
        on_new_mail(this, mail, |model, messages, options| {
            let explained = |one: &Verdict| {
                let evidence = one.explanation.as_ref();
                let view = terminal::verdict(one.id, model.fitted(), &one.prediction, evidence);
                shown(to_json_line(one), &view)
            };
            model.explain(messages, &options).iter().map(explained).collect()
        })
    }
}

/// Does `work` on new mail, read as the model's own was.
fn on_new_mail<T: Send + 'static>(
    model: Bound<Model>,
    mail: Given,
    work: impl FnOnce(&spamlab::Model, &[Message], Options) -> T + Send + 'static,
) -> PyResult<T> {
    let given = PyDict::new(model.py());
    let (model, source) = (model.unbind(), mail.source());
    caller::run(&given, move |caller, options| {
        let model = &model.get().0;
        let messages = model.read_new([source], &options)?;
        caller.warn_of(&messages.notes);
        Ok(work(model, &messages.list, options))
    })
}
