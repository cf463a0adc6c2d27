use std::num::NonZeroUsize;
use std::sync::Arc;

use spamlab_classifier::{Classifier, Learner};
use spamlab_common::{Choice, Progress, Setting, Silent};
use spamlab_corpus::Label;
use spamlab_evaluator::{Cut, MeasureSettings, Recipe};
use spamlab_ingest::ReadSettings;
use spamlab_splitter::{By, Settings, Similarity, Sizes};

mod check;
mod parse;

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
    /// Texts to take out of every message as it is read, such as a marker that new mail will lack.
    pub remove: Vec<String>,
    /// Gives numbers to the labels of a mailbox's own folders, whose names may be private.
    pub redact: bool,
    /// Lets a challenge or a lesson hold the text of a mail program's own mailbox.
    pub allow_private: bool,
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

    /// Receives reports of progress during long work.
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
    pub(crate) fn progress(&self) -> &dyn Progress {
        self.progress.as_deref().unwrap_or(&Silent)
    }

    pub(crate) fn read_settings(&self) -> ReadSettings {
        ReadSettings {
            text_column: self.text_column.clone(),
            label_column: self.label_column.clone(),
            encoding: self.encoding.clone(),
            headers: self.headers,
            positive: self.positive.clone(),
            ..ReadSettings::default()
        }
    }

    pub(crate) fn settings(&self) -> Settings {
        Settings { headers: self.headers, similarity: self.similarity }
    }

    pub(crate) fn test_share(&self) -> f64 {
        self.test_size.unwrap_or(Sizes::USUAL_TEST_SHARE)
    }

    pub(crate) fn recipe<L: Learner>(&self, learner: L) -> Recipe<L> {
        let by_rate = self
            .max_false_positive_rate
            .map(|rate| Cut::MaxFalsePositiveRate { rate, seed: self.seed });
        Recipe {
            learner,
            positive: self.positive.clone(),
            cut: self.threshold.map(Cut::Threshold).or(by_rate),
        }
    }

    pub(crate) fn measures(&self) -> MeasureSettings {
        let usual = MeasureSettings::default();
        MeasureSettings {
            beta: self.beta.unwrap_or(usual.beta),
            cost: self.cost.unwrap_or(usual.cost),
            prevalence: self.prevalence,
            seed: self.seed,
            ..usual
        }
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
            (!self.remove.is_empty()).then(|| Setting::Remove.to_each(&self.remove)),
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
