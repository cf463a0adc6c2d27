use itertools::Itertools;
use spamlab_common::{Advice, Advise, Setting, advice};
use spamlab_corpus::Label;
use spamlab_corpus::figures::count;
use spamlab_splitter::SplitError;

/// Why there is no score.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.advice())]
pub enum Error {
    /// The model has seen some of the test messages.
    Leak(Leak),
    /// The test mail has a label that training lacks.
    UnknownLabel {
        /// That label.
        label: Label,
        /// The labels of training.
        known: Vec<Label>,
    },
    /// The positive label that was asked for is not among the labels.
    UnknownPositive {
        /// The label that was asked for.
        label: Label,
        /// The labels that there are.
        known: Vec<Label>,
    },
    /// A threshold was asked for, and none of these labels is the positive one.
    NoPositive(Vec<Label>),
    /// There are no messages to score.
    Empty,
    /// The inputs do not fit together, as this sentence says.
    Mismatch(String),
    /// The training data could not be divided to choose a threshold.
    Validation(SplitError),
    /// The mail could not be split.
    #[error(transparent)]
    Split(#[from] SplitError),
}

impl Advise for Error {
    fn advice(&self) -> Advice {
        match self {
            Error::Leak(leak) => advice![format!(
                "{} of the {} test messages are copies or near copies of training messages",
                count(leak.leaked_messages),
                count(leak.messages)
            )],
            Error::UnknownLabel { label, known } => advice![
                format!("the test mail has the label \"{label}\", which training lacks "),
                format!("(it has {}). ", quoted_labels(known)),
                "Give both the same labels: rename them in the files, or use ",
                Advice::labelled("LABEL", "PATH"),
                " for a path that has only one",
            ],
            Error::UnknownPositive { label, known } => advice![
                Setting::Positive,
                format!(" \"{label}\" is not among the labels, which are {}", quoted_labels(known)),
            ],
            Error::NoPositive(labels) => advice![
                format!(
                    "a threshold needs a positive label. Name one of {} with ",
                    quoted_labels(labels)
                ),
                Setting::Positive,
            ],
            Error::Empty => "there is nothing to score".into(),
            Error::Mismatch(problem) => problem.as_str().into(),
            Error::Validation(error) => {
                advice!["the threshold could not be chosen on validation folds: ", error.advice()]
            }
            Error::Split(error) => error.advice(),
        }
    }
}

/// Test messages that the model has already seen.
#[derive(Debug)]
pub struct Leak {
    /// How many test messages have a near copy in training.
    pub leaked_messages: usize,
    /// How many test messages there are.
    pub messages: usize,
    /// The ids of a few test messages, each with its near copy in training.
    pub examples: Vec<(String, String)>,
}

/// The first few of them, for a sentence.
pub fn quoted_labels(labels: &[Label]) -> String {
    const MOST: usize = 12;
    let names = labels.iter().take(MOST).map(|label| format!("\"{label}\"")).join(", ");
    if labels.len() > MOST { names + ", …" } else { names }
}

/// The position of the label asked for, or else of the spam-like one.
pub(crate) fn positive_among(
    labels: &[Label],
    asked: Option<&Label>,
) -> Result<Option<usize>, Error> {
    let Some(asked) = asked else { return Ok(Label::positive_among(labels)) };
    let unknown = || Error::UnknownPositive { label: asked.clone(), known: labels.to_vec() };
    labels.iter().position(|label| label == asked).map(Some).ok_or_else(unknown)
}
