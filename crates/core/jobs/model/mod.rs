//! Trains a model, and uses it.

mod bytes;
pub(crate) mod filter;
mod reading;

use std::sync::Arc;

use spamlab_classifier::ReadingOptions;
use spamlab_common::{Advice, Advise};
use spamlab_corpus::Message;
use spamlab_evaluator::Warning;
use spamlab_splitter::{NewMail, Train};

use super::reading::headers;
use crate::door::plan::Plan;
use crate::{Access, Options, Result, Verdict};

/// A built-in classifier after training, with the way that its mail was read.
pub struct Model {
    pub(super) fitted: Arc<spamlab_classifier::Model>,
    reading: ReadingOptions,
    access: Access,
    warnings: Vec<Advice>,
}

/// What [`Model::verdicts`] adds to each verdict.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    /// Its evidence.
    pub evidence: bool,
    /// Whether the model saw the message or a near copy. Mail with labels gets this anyway, since
    /// its verdicts could be scored.
    pub seen: bool,
}

impl Plan {
    pub(crate) fn train(&self, train: &Train) -> Result<Model> {
        let recipe = self.recipe(self.classifier);
        let origin = train.dataset().corpus().origin();
        // In a new table, a number would be taken for a column's position.
        let found = origin
            .text_column
            .clone()
            .filter(|name| !name.is_empty() && name.parse::<usize>().is_err());
        let reading = ReadingOptions {
            text_column: self.text_column.clone().or(found),
            label_column: self.label_column.clone(),
            encoding: self.encoding.clone(),
            removed: self.remove.clone(),
            headers: if train.seen().settings().headers {
                headers::rule(self)
            } else {
                Default::default()
            },
        };
        Ok(Model {
            fitted: Arc::new(recipe.fit(train)?),
            reading,
            access: Access::to(origin),
            warnings: recipe.rate_too_fine(train).iter().map(Warning::advice).collect(),
        })
    }
}

impl Model {
    /// Its labels, its threshold and what it saw.
    pub fn fitted(&self) -> &spamlab_classifier::Model {
        &self.fitted
    }

    /// The warnings from training. An opened model has none.
    pub fn warnings(&self) -> &[Advice] {
        &self.warnings
    }

    /// Labels new mail.
    pub fn classify<'a>(&'a self, messages: &'a [Message], options: &Options) -> Vec<Verdict<'a>> {
        self.verdicts(messages, Extras::default(), options)
    }

    /// Labels new mail, and gives each verdict its evidence.
    pub fn explain<'a>(&'a self, messages: &'a [Message], options: &Options) -> Vec<Verdict<'a>> {
        self.verdicts(messages, Extras { evidence: true, seen: false }, options)
    }

    /// Labels new mail, with any `extras`.
    pub fn verdicts<'a>(
        &'a self,
        messages: &'a [Message],
        extras: Extras,
        options: &Options,
    ) -> Vec<Verdict<'a>> {
        let progress = options.progress.as_deref();
        let predictions = self.fitted.classify(messages, progress);
        let verdict =
            |(message, prediction)| Verdict::new(message, self.fitted.labels(), prediction);
        let mut verdicts: Vec<Verdict> = messages.iter().zip(predictions).map(verdict).collect();
        if extras.seen || messages.iter().any(|message| message.label.is_some()) {
            let copies = NewMail::new(messages, self.fitted.seen(), progress).copies();
            let any_leaked = copies.iter().any(Option::is_some);
            for (verdict, copy) in verdicts.iter_mut().zip(copies) {
                verdict.leaked = any_leaked.then_some(copy.is_some());
            }
        }
        if extras.evidence {
            for (verdict, explanation) in verdicts.iter_mut().zip(self.fitted.explain(messages)) {
                verdict.explanation = Some(explanation);
            }
        }
        verdicts
    }
}
