use std::num::NonZeroUsize;
use std::sync::Arc;

use spamlab_advice::{Choice, Setting};
use spamlab_classifier::{Classifier, Learner, ReadingOptions};
use spamlab_corpus::Label;
use spamlab_evaluator::{Cut, Recipe};
use spamlab_splitter::{By, Progress, Settings, Similarity, Sizes};

use crate::{Error, Result};

/// Everything that can be set. The defaults are the command's, and so are most of the names. Each
/// function takes what concerns it, so one value can serve a whole job.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// The column that holds the text, by name or by number from 1. By default it is found.
    pub text_column: Option<String>,
    /// The column that holds the label, likewise.
    pub label_column: Option<String>,
    /// The encoding of files that declare none. By default UTF-8.
    pub encoding: Option<String>,
    /// Lets classifiers see the headers that senders and relays write, and not only the subject and
    /// the body.
    pub headers: bool,
    /// Headers to leave out even so. `*` at either end of a name stands for anything.
    pub drop_headers: Vec<String>,
    /// Further headers to read, likewise.
    pub keep_headers: Vec<String>,
    /// How a saved model's own mail was read, when new mail is read for it.
    pub(crate) trained: Option<ReadingOptions>,
    /// Makes [`crate::read`] keep a message whose label no other has. By default it is set aside,
    /// since such a label cannot be both learned and tested.
    pub keep_strays: bool,
    /// Gives numbers to the labels of a mailbox's own folders, whose names may be private.
    pub hide_folder_names: bool,
    /// Reads the other headers even if no classifier is to see them. [`crate::audit`] searches
    /// them, and otherwise has to read the mail again.
    pub for_audit: bool,
    /// Messages that share this much of their words are near copies. It is fixed by reading.
    pub similarity: Similarity,

    /// What a split keeps on one side.
    pub by: By,
    /// The share to hold out once. By default a fifth.
    pub test_size: Option<f64>,
    /// A further share that [`crate::split`] holds out, for choosing settings.
    pub validation_size: Option<f64>,
    /// Makes [`crate::split`] keep one message of each group of near copies and label.
    pub drop_copies: bool,
    /// Holds every message out once, in this many folds, instead of one split.
    pub folds: Option<usize>,
    /// Makes no split: each message is classified in date order, and then learned.
    pub online: bool,
    /// What becomes of given test messages that have a near copy in training.
    pub copies: Copies,
    /// Sets every shuffle. The same mail and seed give the same result everywhere.
    pub seed: u64,

    /// The classifier. By default word overlap.
    pub classifier: Classifier,
    /// The label being looked for. By default the spam-like one.
    pub positive: Option<Label>,
    /// The verdict is positive when the score exceeds this. By default 0.
    pub threshold: Option<f64>,
    /// Chooses the threshold on validation folds, to lose at most this share of real mail.
    pub max_false_positive_rate: Option<f64>,

    /// How many times as much recall matters as precision, in F-beta. By default 0.5.
    pub beta: Option<f64>,
    /// How many missed spams one lost real mail is worth, in the total cost ratio. By default 1.
    pub cost: Option<f64>,
    /// The share of positives to restate precision for.
    pub prevalence: Option<f64>,
    /// Also measures the training and the held-out score against training size.
    pub learning_curve: bool,
    /// Makes [`crate::audit`] rank the labels that are likely to be wrong.
    pub check_labels: bool,
    /// Makes [`crate::Model::classify`] mark the mail that the model saw even if it has no labels.
    pub mark_seen: bool,

    /// Hears how long work is going.
    pub progress: Option<Arc<dyn Progress>>,
}

/// What to do with given test messages that have a near copy in training.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Copies {
    /// Give no score, but an error of kind [`crate::ErrorKind::Leak`].
    #[default]
    Refuse,
    /// Score only the others. If there are none, refuse.
    Drop,
    /// Score them too, and mark the result as leaked.
    Allow,
}

impl Options {
    pub(crate) fn for_ingest(&self) -> spamlab_ingest::Options {
        let trained = self.trained.clone().unwrap_or_default();
        spamlab_ingest::Options {
            trained_text_column: trained.text_column,
            trained_label_column: trained.label_column,
            text_column: self.text_column.clone(),
            label_column: self.label_column.clone(),
            encoding: self.encoding.clone(),
            headers: self.headers || self.for_audit,
            positive: self.positive.clone(),
            ..spamlab_ingest::Options::default()
        }
    }

    pub(crate) fn settings(&self) -> Settings {
        Settings::new(self.headers, self.similarity)
    }

    pub(crate) fn test_share(&self) -> f64 {
        self.test_size.unwrap_or(Sizes::USUAL_TEST_SHARE)
    }

    pub(crate) fn checked_threshold(&self) -> Result<Option<f64>> {
        checked("threshold", self.threshold, "a finite number", f64::is_finite)
    }

    pub(crate) fn recipe<L: Learner>(&self, learner: L) -> Result<Recipe<L>> {
        let is_share = |rate| (0.0..1.0).contains(&rate);
        let rate = self.max_false_positive_rate;
        let rate = checked("highest false positive rate", rate, "from 0 to below 1", is_share)?;
        let mut recipe = Recipe::new(learner);
        recipe.positive = self.positive.clone();
        recipe.cut = match (self.checked_threshold()?, rate) {
            (None, None) => None,
            (Some(threshold), None) => Some(Cut::Threshold(threshold)),
            (None, Some(rate)) => Some(Cut::MaxFalsePositiveRate { rate, seed: self.seed }),
            (Some(_), Some(_)) => {
                return Err(Error::usage(
                    "give a threshold or a highest false positive rate, not both",
                ));
            }
        };
        Ok(recipe)
    }

    pub(crate) fn measures(&self) -> Result<spamlab_evaluator::Options> {
        let weight = |name, value| checked(name, value, "above 0", |n| n > 0.0 && n.is_finite());
        let is_share = |share| share > 0.0 && share < 1.0;
        let mut measures = spamlab_evaluator::Options::default();
        measures.beta = weight("beta", self.beta)?.unwrap_or(measures.beta);
        measures.cost = weight("cost", self.cost)?.unwrap_or(measures.cost);
        measures.prevalence = checked("prevalence", self.prevalence, "between 0 and 1", is_share)?;
        measures.seed = self.seed;
        Ok(measures)
    }

    /// The settings that reading fixed, where they are not the defaults.
    pub(crate) fn reading_choices(&self) -> impl Iterator<Item = Choice> {
        let is_usual = self.similarity == Similarity::default();
        let listed = |setting: Setting, names: &[String]| {
            (self.headers && !names.is_empty()).then(|| setting.to(names.join(",")))
        };
        let choices = [
            self.text_column.as_ref().map(|name| Setting::TextColumn.to(name)),
            self.label_column.as_ref().map(|name| Setting::LabelColumn.to(name)),
            self.encoding.as_ref().map(|name| Setting::Encoding.to(name)),
            self.headers.then(|| Setting::Headers.on()),
            listed(Setting::DropHeader, &self.drop_headers),
            listed(Setting::KeepHeader, &self.keep_headers),
            (!is_usual).then(|| Setting::Similarity.to(self.similarity)),
        ];
        choices.into_iter().flatten()
    }

    /// The seed and the classifier, where they are not the defaults.
    pub(crate) fn training_choices(&self) -> impl Iterator<Item = Choice> {
        let (kind, k) = match self.classifier {
            Classifier::Neighbours { measure, k } => (Classifier::nearest(measure), k),
            other => (other, NonZeroUsize::MIN),
        };
        let choices = [
            (self.seed != 0).then(|| Setting::Seed.to(self.seed)),
            (kind != Classifier::default()).then(|| Setting::Classifier.to(kind.name())),
            (k.get() > 1).then(|| Setting::Neighbours.to(k)),
        ];
        choices.into_iter().flatten()
    }
}

fn checked(
    name: &str,
    value: Option<f64>,
    range: &str,
    is_valid: impl Fn(f64) -> bool,
) -> Result<Option<f64>> {
    match value {
        Some(bad) if !is_valid(bad) => {
            Err(Error::usage(format!("the {name} must be {range}, not {bad}")))
        }
        _ => Ok(value),
    }
}
