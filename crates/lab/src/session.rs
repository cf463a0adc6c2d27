//! What is kept from one request to the next: the uploads, and the last mail and model.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use spamlab::advice::Setting;
use spamlab::ingest::Memory;
use spamlab::{Mail, Model, Options, Purpose, Result, Source};

use crate::request::{Item, Request};

#[derive(Default)]
pub(crate) struct Session {
    uploads: HashMap<u32, Arc<Memory>>,
    mail: Last<Mail>,
    model: Last<Model>,
}

/// A value, with a key that says what it was made from.
type Last<T> = Option<(String, Rc<T>)>;

impl Session {
    pub(crate) fn add(&mut self, id: u32, files: Memory) {
        self.uploads.insert(id, Arc::new(files));
    }

    pub(crate) fn keep_only(&mut self, uploads: &[u32]) {
        self.uploads.retain(|id, _| uploads.contains(id));
    }

    pub(crate) fn source(&self, item: &Item) -> Source {
        let source = match item.upload {
            Some(id) => Source::new(&item.path).among(self.uploads[&id].clone()),
            None => spamlab::builtin(),
        };
        item.label.iter().fold(source, |source, label| source.labelled(label))
    }

    pub(crate) fn sources(&self, items: &[Item]) -> Vec<Source> {
        items.iter().map(|item| self.source(item)).collect()
    }

    /// The request's corpus, or its given split.
    pub(crate) fn mail(
        &mut self,
        request: &Request,
        purpose: Purpose,
        options: &Options,
    ) -> Result<Rc<Mail>> {
        let mut choices = request.choices();
        choices.retain(|one| one.setting.is_for_reading() || one.setting == Setting::Positive);
        let items = serde_json::json!([request.mail, request.test]);
        let key = format!("{items} {choices:?} {purpose:?} {}", options.redact);
        let sources = self.sources(&request.mail);
        let test = (!request.test.is_empty()).then(|| self.sources(&request.test));
        reused(&mut self.mail, key, || Mail::read(purpose, sources, test, options))
    }

    /// The request's saved model, or else one trained on all of its mail.
    pub(crate) fn model(&mut self, request: &Request, options: &Options) -> Result<Rc<Model>> {
        let items = serde_json::json!([request.mail, request.files]);
        let (key, mut last) = (format!("{items} {:?}", request.choices()), self.model.take());
        let model = reused(&mut last, key, || match request.files.first() {
            Some(file) => Model::from_bytes(&self.source(file).bytes(usize::MAX)?, options),
            None => {
                let mail = self.mail(request, Purpose::KeepingAll, options)?;
                spamlab::train(&mail.dataset().train_on_all(), options)
            }
        });
        self.model = last;
        model
    }
}

fn reused<T>(last: &mut Last<T>, key: String, make: impl FnOnce() -> Result<T>) -> Result<Rc<T>> {
    // An old value goes first, so that two are never in memory together.
    let value = match last.take().filter(|(known, _)| *known == key) {
        Some((_, value)) => value,
        None => Rc::new(make()?),
    };
    *last = Some((key, value.clone()));
    Ok(value)
}
