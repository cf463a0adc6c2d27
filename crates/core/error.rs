use std::fmt;

use spamlab_classifier::ModelError;
use spamlab_common::{Advice, Advise, advice};
use spamlab_corpus::CorpusError;
use spamlab_evaluator::Leak;
use spamlab_splitter::SplitError;

/// What every function here returns.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done, and what to try. [`Advise::advice`] gives that as a value.
#[derive(Debug, thiserror::Error)]
#[error("{advice}")]
pub struct Error {
    kind: ErrorKind,
    pub(crate) advice: Advice,
    leak: Option<Leak>,
}

/// The sorts of [`Error`] that a program may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or folder that was named does not exist.
    NotFound,
    /// A file cannot be read, or does not hold what it should.
    Input,
    /// The mail was read, but cannot support what was asked: it is too little, or lacks a label.
    Unsuitable,
    /// An option is out of range, or does not go with another.
    Usage,
    /// The model has seen some of the test messages. [`Error::leak`] says which.
    Leak,
    /// An output cannot be written, or would replace something.
    Output,
}

impl Error {
    /// Which sort it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The copies that were found, if that is why there is no score.
    pub fn leak(&self) -> Option<&Leak> {
        self.leak.as_ref()
    }

    pub(crate) fn new(kind: ErrorKind, advice: impl Into<Advice>) -> Error {
        Error { kind, advice: advice.into(), leak: None }
    }

    pub(crate) fn usage(advice: impl Into<Advice>) -> Error {
        Error::new(ErrorKind::Usage, advice)
    }

    pub(crate) fn input(advice: impl Into<Advice>) -> Error {
        Error::new(ErrorKind::Input, advice)
    }

    /// Names the file or mail that it is about.
    pub(crate) fn at(self, place: impl fmt::Display) -> Error {
        Error { advice: advice![format!("{place}: "), self.advice], ..self }
    }
}

impl Advise for Error {
    fn advice(&self) -> Advice {
        self.advice.clone()
    }
}

impl From<spamlab_ingest::Error> for Error {
    fn from(error: spamlab_ingest::Error) -> Error {
        let kind = if error.is_not_found() { ErrorKind::NotFound } else { ErrorKind::Input };
        Error::new(kind, error.advice())
    }
}

impl From<CorpusError> for Error {
    fn from(error: CorpusError) -> Error {
        Error::input(error.advice())
    }
}

impl From<ModelError> for Error {
    fn from(error: ModelError) -> Error {
        Error::input(error.advice())
    }
}

impl From<SplitError> for Error {
    fn from(error: SplitError) -> Error {
        match error {
            SplitError::Sizes => Error::usage(error.advice()),
            SplitError::Corpus(error) => error.into(),
            _ => Error::new(ErrorKind::Unsuitable, error.advice()),
        }
    }
}

impl From<spamlab_challenge::Error> for Error {
    fn from(error: spamlab_challenge::Error) -> Error {
        match error {
            spamlab_challenge::Error::Trial(error) => error.into(),
            _ => Error::new(ErrorKind::Unsuitable, error.to_string()),
        }
    }
}

impl From<spamlab_evaluator::Error> for Error {
    fn from(error: spamlab_evaluator::Error) -> Error {
        let advice = error.advice();
        match error {
            spamlab_evaluator::Error::Leak(leak) => {
                Error { kind: ErrorKind::Leak, advice, leak: Some(leak) }
            }
            spamlab_evaluator::Error::Split(error) => error.into(),
            _ => Error::new(ErrorKind::Unsuitable, advice),
        }
    }
}
