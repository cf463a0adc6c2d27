use spamlab_evaluator::Error;
use spamlab_splitter::SplitError;

/// Why this corpus cannot support an experiment, as a clause for a learner to read.
pub struct Unsupported(pub String);

impl From<SplitError> for Unsupported {
    fn from(error: SplitError) -> Unsupported {
        Unsupported(match error {
            SplitError::NoSenders => "no message has a sender".into(),
            SplitError::NoDates => "no message has a plausible date".into(),
            SplitError::NoFuture => "no new mail comes after the oldest four fifths".into(),
            SplitError::GiantGroup { size, messages, .. }
            | SplitError::RepeatedText { repeats: size, messages, .. } => {
                format!("{size} of {messages} messages must stay on one side")
            }
            SplitError::LabelMissing { label, .. } => {
                format!("a split leaves no \"{label}\" to train on")
            }
            _ => "there are too few messages".into(),
        })
    }
}

impl From<Error> for Unsupported {
    fn from(error: Error) -> Unsupported {
        match error {
            Error::Split(error) | Error::Validation(error) => error.into(),
            Error::UnknownLabel { label, .. } => {
                Unsupported(format!("no \"{label}\" is left to train on"))
            }
            other => Unsupported(other.to_string()),
        }
    }
}
