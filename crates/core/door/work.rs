use std::slice;

use spamlab_common::{Setting, Step, Task};

use crate::{Model, Source};

/// What a [`crate::Job`] does, and on which inputs. Each is the subcommand of that name.
pub enum Work {
    /// Reads mail only to look at it.
    Inspect(Vec<Source>),
    /// Tells the story in three scores.
    Demo(Vec<Source>),
    /// Makes a training and a test set.
    Split(Vec<Source>),
    /// Trains a model on all of the mail.
    Train(Vec<Source>),
    /// Trains a classifier, and scores it on other mail.
    Evaluate(MailSources),
    /// Scores a model that is already trained.
    EvaluateModel {
        /// The model.
        model: Box<Model>,
        /// The file that it came from.
        file: Source,
        /// Labelled mail.
        test: Vec<Source>,
    },
    /// Scores every built-in classifier on the same folds.
    Compare(Vec<Source>),
    /// Scores another tool's predictions. Several files are compared.
    Score {
        /// At least one file.
        predictions: Vec<Source>,
        /// The mail that the tool was trained and tested on, where that is known.
        split: Option<MailSources>,
    },
    /// Scores a confusion matrix.
    ScoreMatrix(Source),
    /// Looks for leaks.
    Audit(MailSources),
    /// Makes each kind of leak on purpose.
    Leaks(Vec<Source>),
    /// Writes the lesson.
    Workshop(Vec<Source>),
    /// Makes a challenge. Whoever knows its seed can make the answers, so draw one at random.
    NewChallenge(Vec<Source>),
    /// Grades teams. A [`crate::Ledger`] keeps the rounds.
    Grade {
        /// The challenge's folder.
        challenge: Source,
        /// The teams' files, or folders of them.
        files: Vec<Source>,
        /// A table of `name` and `claimed`.
        claims: Option<Source>,
    },
}

/// A corpus, or the two sides of a split that any tool made.
pub struct MailSources {
    /// The corpus, or the training side.
    pub mail: Vec<Source>,
    /// The test side.
    pub test: Option<Vec<Source>>,
}

impl Work {
    /// Its command, without any settings but the inputs.
    pub fn step(&self) -> Step {
        let on = |task, sources: &[Source]| Step::new(task).on(sources);
        match self {
            Work::Inspect(mail) => on(Task::Inspect, mail),
            Work::Demo(mail) => on(Task::Demo, mail),
            Work::Split(mail) => on(Task::Split, mail),
            Work::Train(mail) => on(Task::Train, mail),
            Work::Compare(mail) => on(Task::Compare, mail),
            Work::Leaks(mail) => on(Task::Leaks, mail),
            Work::Workshop(mail) => on(Task::Workshop, mail),
            Work::NewChallenge(mail) => on(Task::NewChallenge, mail),
            Work::Evaluate(sources) => sources.added_to(Step::new(Task::Evaluate)),
            Work::Audit(sources) => sources.added_to(Step::new(Task::Audit)),
            Work::EvaluateModel { file, test, .. } => Step::new(Task::Evaluate)
                .with([Setting::Model.to(file), Setting::Test.to_each(test)]),
            Work::Score { predictions, split: None } => on(Task::Score, predictions),
            Work::Score { predictions, split: Some(split) } => {
                split.added_to(on(Task::Score, predictions))
            }
            Work::ScoreMatrix(file) => Step::new(Task::Score).with([Setting::Matrix.to(file)]),
            Work::Grade { challenge, files, claims } => {
                let claims = claims.as_ref().map(|file| Setting::Claims.to(file));
                on(Task::Grade, slice::from_ref(challenge)).on(files).with(claims)
            }
        }
    }
}

impl MailSources {
    fn added_to(&self, step: Step) -> Step {
        match &self.test {
            Some(test) => {
                step.with([Setting::Train.to_each(&self.mail), Setting::Test.to_each(test)])
            }
            None => step.on(&self.mail),
        }
    }
}
