//! The single steps that the manual shows. Each makes the same check as a [`crate::Job`], and then
//! runs the same code, on mail that you have read already.

use spamlab_classifier::Learner;
use spamlab_common::{Setting, Task};
use spamlab_splitter::{Test, Train};

use super::plan::Plan;
use crate::*;

const BOTH_SIDES: &[Setting] = &[Setting::Train, Setting::Test];

impl Options {
    /// For a step whose inputs conflict with no setting.
    pub(crate) fn plan(&self, task: Task) -> Result<Plan> {
        Plan::new(task, &[], self)
    }

    fn plan_on(&self, task: Task, mail: &Mail) -> Result<Plan> {
        Plan::new(task, if mail.given_split().is_some() { BOTH_SIDES } else { &[] }, self)
    }

    /// Allows the settings for reading mail, since a caller uses one `Options` for every step.
    fn plan_to_score(&self) -> Result<Plan> {
        Plan::new(Task::Score, &[Setting::Train], self)
    }
}

/// Reads a labelled corpus from files, folders, archives or memory. See [`Mail::notes`] next.
pub fn read(sources: impl IntoIterator<Item: Into<Source>>, options: &Options) -> Result<Mail> {
    Mail::read(Purpose::Scoring, sources, None, &*options.plan(Task::Inspect)?)
}

/// Reads the two sides of a split that any tool made. It may leak: scoring and auditing check.
/// A test side without labels, as competitions give one, can be audited but not scored.
pub fn read_split(
    train: impl IntoIterator<Item: Into<Source>>,
    test: impl IntoIterator<Item: Into<Source>>,
    options: &Options,
) -> Result<Mail> {
    let test = test.into_iter().map(Into::into).collect();
    Mail::read(Purpose::Scoring, train, Some(test), &*options.plan(Task::Inspect)?)
}

/// Divides the mail once, and checks that no near copies cross unless the split is random.
pub fn split(mail: &Mail, options: &Options) -> Result<Split> {
    options.plan(Task::Split)?.split(mail)
}

/// Trains [`Options::classifier`] on a split's `train`, or on `mail.dataset().train_on_all()`.
/// The model remembers how its mail was read, and reads new mail the same way.
pub fn train(train: &Train, options: &Options) -> Result<Model> {
    options.plan(Task::Train)?.train(train)
}

/// Trains [`Options::classifier`], and scores it on mail that it has not seen.
///
/// A corpus is split as the options say: by default a fifth is held out, with near copies kept on
/// one side. A given split is taken as it is, and [`Options::copies`] says what to do if it leaks.
pub fn evaluate(mail: &Mail, options: &Options) -> Result<Evaluation> {
    options.plan_on(Task::Evaluate, mail)?.evaluate(mail)
}

/// As [`evaluate`], for a classifier of your own. It is fitted afresh for each fold.
pub fn evaluate_learner(
    learner: impl Learner,
    mail: &Mail,
    options: &Options,
) -> Result<Evaluation> {
    options.plan_on(Task::Evaluate, mail)?.evaluate_learner(learner, mail)
}

impl Model {
    /// Scores it, after checking `test` for copies of what it saw: see [`Options::copies`]. The
    /// options may be those that it was split and trained with.
    pub fn evaluate(&self, test: &Test, options: &Options) -> Result<Evaluation> {
        options.plan_to_score()?.evaluate_model(self, test)
    }
}

/// Scores every built-in classifier on the same folds: five, unless the options say otherwise.
pub fn compare(mail: &Mail, options: &Options) -> Result<Comparison> {
    options.plan_on(Task::Compare, mail)?.compare(mail)
}

/// Scores one tool's predictions.
pub fn score(predictions: Predictions, options: &Options) -> Result<Evaluation> {
    options.plan_to_score()?.score(predictions)
}

/// Compares several tools' predictions on the same messages, matched by id or else by position.
pub fn compare_predictions(all: Vec<Predictions>, options: &Options) -> Result<Comparison> {
    options.plan_to_score()?.compare_predictions(all)
}

/// Scores a confusion matrix as someone typed it, and says how it was read.
pub fn score_matrix(file: impl Into<Source>, options: &Options) -> Result<(Evaluation, Notes)> {
    options.plan_to_score()?.score_matrix(file.into())
}
