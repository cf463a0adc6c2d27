//! A trained model of ours.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use spamlab::report::terminal;
use spamlab::{Extras, Label, Mail, Message, Options, OutputFile, Purpose, Verdict, to_json_line};

use crate::caller;
use crate::mail::Given;
use crate::outcome::{Shown, shown};

#[pyclass(frozen, module = "spamlab._native")]
pub(crate) struct Model(Arc<spamlab::Model>);

#[pymethods]
impl Model {
    #[new]
    fn from_bytes(py: Python, bytes: Vec<u8>) -> PyResult<Model> {
        caller::run(&PyDict::new(py), move |_, options| {
            Model::of(spamlab::Model::from_bytes(&bytes, &options))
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
            let model = Model::of(spamlab::train(&mail.dataset().train_on_all(), &options))?;
            model.0.warnings().iter().for_each(|warning| caller.warn(warning));
            Ok(model)
        })
    }

    #[staticmethod]
    fn open(py: Python, path: PathBuf) -> PyResult<Model> {
        caller::run(&PyDict::new(py), |_, options| Model::of(spamlab::Model::open(path, &options)))
    }

    fn save(&self, py: Python, path: PathBuf, force: bool) -> PyResult<()> {
        let model = self.0.clone();
        caller::run(&PyDict::new(py), move |_, _| {
            OutputFile::claim(path, force, &[]).and_then(|file| model.save(&file))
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

    fn supports(&self, py: Python, mail: Given) -> PyResult<Vec<Vec<f64>>> {
        self.on(py, mail, |model, messages, options| {
            model.fitted().supports(messages, options.progress.as_deref())
        })
    }

    /// Whether the model saw each message or a near copy.
    fn has_seen(&self, py: Python, mail: Given) -> PyResult<Vec<bool>> {
        self.on(py, mail, |model, messages, options| {
            let extras = Extras { seen: true, evidence: false };
            let checked = |one: &Verdict| one.leaked == Some(true);
            model.verdicts(messages, extras, &options).iter().map(checked).collect()
        })
    }

    fn explain(&self, py: Python, mail: Given) -> PyResult<Vec<Shown>> {
        self.on(py, mail, |model, messages, options| {
            let explained = |one: &Verdict| {
                let evidence = one.explanation.as_ref();
                let view = terminal::verdict(one.id, model.fitted(), &one.prediction, evidence);
                shown(to_json_line(one), &view)
            };
            model.explain(messages, &options).iter().map(explained).collect()
        })
    }
}

impl Model {
    fn of(model: spamlab::Result<spamlab::Model>) -> spamlab::Result<Model> {
        Ok(Model(Arc::new(model?)))
    }

    /// Does `work` on new mail, read as the model's own was.
    fn on<T: Send + 'static>(
        &self,
        py: Python,
        mail: Given,
        work: impl FnOnce(&spamlab::Model, &[Message], Options) -> T + Send + 'static,
    ) -> PyResult<T> {
        let (model, source) = (self.0.clone(), mail.source());
        caller::run(&PyDict::new(py), move |caller, options| {
            let messages = model.read_new([source], &options)?;
            caller.warn_of(&messages.notes);
            Ok(work(&model, &messages.list, options))
        })
    }
}
