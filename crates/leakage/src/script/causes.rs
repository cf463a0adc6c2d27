use serde::Deserialize;
use spamlab_corpus::figures::{count, several};

use super::Place;
use crate::Severity;

/// What a script was seen to do. A `step` or a `model` is the name of its class.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "cause", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the messages below say what each field is")]
pub enum Cause {
    ScoredOnTraining {
        model: String,
        seen: usize,
        messages: usize,
    },
    /// The same, by a model that was also scored on other mail.
    TrainingScoreBesideTest {
        model: String,
    },
    Copies {
        copies: usize,
        messages: usize,
    },
    Resampled {
        step: String,
        split: Option<Place>,
    },
    /// Rows were only dropped, and at random.
    Undersampled {
        step: String,
    },
    /// Only the folds of a search are affected, and the test mail is not.
    ResampledBeforeTuning {
        step: String,
        search: String,
    },
    LabelsUsed {
        step: String,
        split: Option<Place>,
    },
    FittedEarly {
        step: String,
    },
    /// The test rows came from a fit of their own.
    FittedAgain {
        step: String,
    },
    TestReused {
        models: usize,
    },
    TunedOnTest {
        search: String,
    },
}

impl Cause {
    /// Stable from release to release.
    pub fn code(&self) -> &'static str {
        match self {
            Cause::ScoredOnTraining { .. } | Cause::TrainingScoreBesideTest { .. } => {
                "scored-on-training"
            }
            Cause::Copies { .. } => "copies-across-split",
            Cause::Resampled { .. }
            | Cause::Undersampled { .. }
            | Cause::ResampledBeforeTuning { .. } => "resampled-before-split",
            Cause::LabelsUsed { .. } => "labels-used-before-split",
            Cause::FittedEarly { .. } | Cause::FittedAgain { .. } => "fitted-before-split",
            Cause::TestReused { .. } | Cause::TunedOnTest { .. } => "test-reused",
        }
    }

    /// Whether it is a leak.
    pub fn kind(&self) -> Severity {
        match self {
            Cause::ScoredOnTraining { .. }
            | Cause::Copies { .. }
            | Cause::Resampled { .. }
            | Cause::LabelsUsed { .. } => Severity::Leak,
            Cause::TestReused { .. } | Cause::TunedOnTest { .. } => Severity::Risk,
            Cause::TrainingScoreBesideTest { .. }
            | Cause::Undersampled { .. }
            | Cause::ResampledBeforeTuning { .. }
            | Cause::FittedEarly { .. }
            | Cause::FittedAgain { .. } => Severity::Note,
        }
    }

    /// What was seen, in one sentence.
    pub fn message(&self) -> String {
        let before = |split: &Option<Place>| match split {
            Some(Place { cell: Some(cell), .. }) => format!(", before the split in cell {cell}"),
            Some(place) => format!(", before the split on {place}"),
            None => String::new(),
        };
        match self {
            Cause::ScoredOnTraining { model, seen, messages } => {
                let share = if seen == messages { "all".into() } else { count(seen) + " of the" };
                let messages = several(messages, "message");
                format!("{model} was trained on {share} {messages} that it is tested on.")
            }
            Cause::TrainingScoreBesideTest { model } => {
                format!("{model} is scored on its training mail, and on other mail too.")
            }
            Cause::Copies { copies, messages } => format!(
                "A copy or near copy is in training for {} of the {}.",
                count(copies),
                several(messages, "test message")
            ),
            Cause::Resampled { step, split } => {
                format!("{step} saw the test messages{}.", before(split))
            }
            Cause::Undersampled { step } => {
                format!("{step} dropped messages at random, from the test mail too.")
            }
            Cause::ResampledBeforeTuning { step, search } => {
                format!("{step} ran before {search} made its folds.")
            }
            Cause::LabelsUsed { step, split } => {
                format!("{step} learned from the test messages' labels{}.", before(split))
            }
            Cause::FittedEarly { step } => {
                format!("{step} saw the test messages, but not their labels.")
            }
            Cause::FittedAgain { step } => {
                format!("{step} was fitted afresh on the test messages.")
            }
            Cause::TunedOnTest { search } => {
                format!("{search} was given messages that a model is later tested on.")
            }
            Cause::TestReused { models } => {
                format!("{} were scored on the same test messages.", several(models, "model"))
            }
        }
    }

    /// Why it matters, or why it does not.
    pub fn why(&self) -> &'static str {
        match self {
            Cause::ScoredOnTraining { .. } => {
                "A model can remember mail that it has seen, so this score says nothing about new mail."
            }
            Cause::TrainingScoreBesideTest { .. } => {
                "That is harmless, as long as you report the score on the other mail."
            }
            Cause::Copies { .. } => {
                "The model has almost seen those messages, so they are easier than new mail."
            }
            Cause::Resampled { .. } => {
                "Resampling copies, mixes or picks messages by their labels. Do it only to the mail that a model is fitted on, after every split."
            }
            Cause::Undersampled { .. } => {
                "That leaks nothing. But real mail has another mix of labels, and so another precision and accuracy."
            }
            Cause::ResampledBeforeTuning { .. } => {
                "That is harmless to your test score. But the search's own best_score_ is too high, and it may choose badly."
            }
            Cause::LabelsUsed { .. } => {
                "It was shown the answers to the test. Fit it after the split, on the training mail only."
            }
            Cause::FittedEarly { .. } => "That is almost always harmless.",
            Cause::FittedAgain { .. } => {
                "That leaks nothing, but the columns now mean other things than in training. Call transform on the test mail, not fit_transform."
            }
            Cause::TunedOnTest { .. } => {
                "If that model has the search's settings, they were chosen with its test labels in view, and its score is a little too high."
            }
            Cause::TestReused { .. } => {
                "The best of many scores is partly luck, so it is a little too high."
            }
        }
    }

    /// What to do, in words.
    pub fn advice(&self) -> &'static str {
        match self {
            Cause::TestReused { .. } | Cause::TunedOnTest { .. } => {
                "Choose by cross-validation on the training mail, and score only your choice on the test mail."
            }
            _ => {
                "Put every step in one pipeline that takes the texts, and score it with cv=spamlab.SeparatedKFold(5)."
            }
        }
    }
}
