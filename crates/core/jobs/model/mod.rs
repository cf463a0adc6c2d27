//! Trains a model, and uses it.

mod bytes;
pub(crate) mod filter;
mod reading;

use std::sync::Arc;

use spamlab_classifier::ReadingOptions;
use spamlab_common::{Advice, Advise};
use spamlab_corpus::Message;
use spamlab_evaluator::{Warning, leaky};
use spamlab_leakage::Suspects;
use spamlab_splitter::{NewMail, Test, Train};

use super::reading::headers;
use super::scoring::evaluation::{Basis, Scored};
use super::scoring::mistakes::Models;
use super::scoring::plan::to_score;
use super::scoring::setup;
use crate::{Access, Copies, Evaluation, Options, Result, Verdict};

/// A built-in classifier after training, with the way that its mail was read.
pub struct Model {
    fitted: Arc<spamlab_classifier::Model>,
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

/// Trains [`Options::classifier`] on a split's `train`, or on `mail.dataset().train_on_all()`.
/// The model remembers how its mail was read, and reads new mail the same way.
pub fn train(train: &Train, options: &Options) -> Result<Model> {
    options.check()?;
    let recipe = options.recipe(options.classifier);
    let origin = train.dataset().corpus().origin();
    // In a new table, a number would be taken for a column's position.
    let found = origin
        .text_column
        .clone()
        .filter(|name| !name.is_empty() && name.parse::<usize>().is_err());
    let reading = ReadingOptions {
        text_column: options.text_column.clone().or(found),
        label_column: options.label_column.clone(),
        encoding: options.encoding.clone(),
        removed: options.remove.clone(),
        headers: if train.seen().settings().headers {
            headers::rule(options)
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

    /// Scores it, after checking `test` for copies of what it saw: see [`Options::copies`].
    pub fn evaluate(&self, test: &Test, options: &Options) -> Result<Evaluation> {
        options.check()?;
        let scored = to_score(test, self.fitted.seen(), options);
        let answers: Scored = match options.copies {
            Copies::Allow => Box::new(leaky::evaluate(self.fitted(), &scored)?),
            _ => Box::new(spamlab_evaluator::evaluate(self.fitted(), &scored)?),
        };
        let mut setup = setup::of_dataset(test.dataset(), options);
        setup.classifier = Some(self.fitted.name().to_owned());
        setup.dropped_copies = test.len() - scored.len();
        let suspects = Suspects::among(test.dataset());
        let mut risks = suspects.check(Vec::new());
        risks.add_saved_model(self.fitted(), &scored);
        let report = risks.report(&answers, &options.measures());
        Ok(Evaluation {
            setup,
            report,
            basis: Basis::Ours(answers, Models::Saved(self.fitted.clone())),
        })
    }
}
