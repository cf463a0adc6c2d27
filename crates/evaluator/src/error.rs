use spamlab_corpus::Label;
use spamlab_corpus::figures::count;
use spamlab_splitter::SplitError;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(
        "{} of the {} test messages are copies or near copies of training messages",
        count(.0.leaked_messages), count(.0.messages)
    )]
    Leak(Leak),
    #[error(
        "the test mail has the label \"{label}\", which training lacks (it has {}). \
         Give both the same labels: rename them in the files, or use LABEL=PATH for a path that has only one", list(.known)
    )]
    UnknownLabel { label: Label, known: Vec<Label> },
    #[error("--positive \"{label}\" is not among the labels, which are {}", list(.known))]
    UnknownPositive { label: Label, known: Vec<Label> },
    #[error("a threshold needs a positive label. Name one of {} with --positive", list(.0))]
    NoPositive(Vec<Label>),
    #[error("there is nothing to score")]
    Empty,
    #[error("{0}")]
    Mismatch(String),
    #[error("the threshold could not be chosen on validation folds: {0}")]
    Validation(SplitError),
    #[error(transparent)]
    Split(#[from] SplitError),
}

/// Test messages that the model has already seen.
#[derive(Debug)]
#[non_exhaustive]
pub struct Leak {
    pub leaked_messages: usize,
    pub messages: usize,
    /// The ids of a few test messages, each with its near copy in training.
    pub examples: Vec<(String, String)>,
}

fn list(labels: &[Label]) -> String {
    const MOST: usize = 12;
    let mut names: Vec<String> =
        labels.iter().take(MOST).map(|label| format!("\"{label}\"")).collect();
    names.extend((labels.len() > MOST).then(|| "…".to_owned()));
    names.join(", ")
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
