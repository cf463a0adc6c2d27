//! Trains a model, and uses it.

mod file;
mod filter;
mod reading;

use std::sync::Arc;

use spamlab_advice::{Advice, advice};
use spamlab_classifier::ReadingOptions;
use spamlab_corpus::Message;
use spamlab_corpus::figures::{count, named, several};
use spamlab_evaluator::leaky;
use spamlab_splitter::{NewMail, Test, Train};

use crate::evaluate::to_score;
use crate::evaluation::{Basis, Scored};
use crate::headers::HeaderRule;
use crate::mistakes::Models;
use crate::{Copies, Evaluation, Options, Result, Verdict, setup};

/// A built-in classifier after training, with the way that its mail was read.
pub struct Model {
    fitted: Arc<spamlab_classifier::Model>,
    reading: ReadingOptions,
    warnings: Vec<Advice>,
}

/// Trains [`Options::classifier`] on a split's `train`, or on `mail.dataset().train_on_all()`.
/// The model remembers the options' columns, encoding and choice of headers, for reading new mail.
pub fn train(train: &Train, options: &Options) -> Result<Model> {
    let fitted = options.recipe(options.classifier)?.fit(train)?;
    let mut reading = ReadingOptions::default();
    reading.text_column = options.text_column.clone();
    reading.label_column = options.label_column.clone();
    reading.encoding = options.encoding.clone();
    if train.seen().settings().headers {
        let HeaderRule { dropped, kept } = HeaderRule::of(options);
        (reading.dropped_headers, reading.kept_headers) = (dropped, kept);
    }
    let warning = options.max_false_positive_rate.zip(fitted.positive());
    let warning = warning.and_then(|(rate, positive)| rate_too_fine(rate, positive, train));
    Ok(Model { fitted: Arc::new(fitted), reading, warnings: warning.into_iter().collect() })
}

/// A rate of one in n cannot be seen in fewer than n messages.
fn rate_too_fine(rate: f64, positive: usize, train: &Train) -> Option<Advice> {
    let negatives = train.len() - train.label_counts()[positive];
    (rate * (negatives as f64) < 1.0).then(|| {
        advice![format!(
            "{} other than {} cannot show so low a false positive rate. The threshold flags none \
             of them, but may flag about 1 in {} new ones. Bring more such mail.",
            several(negatives, "message"),
            named(&train.seen().labels()[positive]),
            count(negatives + 1)
        )]
    })
}

impl Model {
    /// Its labels, its threshold and what it saw.
    pub fn fitted(&self) -> &spamlab_classifier::Model {
        &self.fitted
    }

    /// What training has to say about it. An opened model has none.
    pub fn warnings(&self) -> &[Advice] {
        &self.warnings
    }

    /// Labels new mail. Where the verdicts could be scored, since the mail has labels, those on
    /// mail that the model saw are marked as leaked.
    pub fn classify<'a>(&'a self, messages: &'a [Message], options: &Options) -> Vec<Verdict<'a>> {
        let progress = options.progress.as_deref();
        let predictions = self.fitted.classify(messages, progress);
        let verdict =
            |(message, prediction)| Verdict::new(message, self.fitted.labels(), prediction);
        let mut verdicts: Vec<Verdict> = messages.iter().zip(predictions).map(verdict).collect();
        if options.mark_seen || messages.iter().any(|message| message.label.is_some()) {
            let copies = NewMail::new(messages, self.fitted.seen(), progress).copies();
            let any_leaked = copies.iter().any(Option::is_some);
            for (verdict, copy) in verdicts.iter_mut().zip(copies) {
                verdict.leaked = any_leaked.then_some(copy.is_some());
            }
        }
        verdicts
    }

    /// Labels new mail, and gives each verdict its evidence.
    pub fn explain<'a>(&'a self, messages: &'a [Message], options: &Options) -> Vec<Verdict<'a>> {
        let mut verdicts = self.classify(messages, options);
        for (verdict, explanation) in verdicts.iter_mut().zip(self.fitted.explain(messages)) {
            verdict.explanation = Some(explanation);
        }
        verdicts
    }

    /// Scores it, after checking `test` for copies of what it saw: see [`Options::copies`].
    pub fn evaluate(&self, test: &Test, options: &Options) -> Result<Evaluation> {
        let scored = to_score(test, self.fitted.seen(), options);
        let answers: Scored = match options.copies {
            Copies::Allow => Box::new(leaky::evaluate(self.fitted(), &scored)?),
            _ => Box::new(spamlab_evaluator::evaluate(self.fitted(), &scored)?),
        };
        let mut setup = setup::of_dataset(test.dataset(), options);
        setup.classifier = Some(self.fitted.name().to_owned());
        setup.dropped_copies = test.len() - scored.len();
        let report = answers.report(&options.measures()?);
        Ok(Evaluation {
            setup,
            report,
            basis: Basis::Ours(answers, Models::Saved(self.fitted.clone())),
        })
    }
}
