use spamlab_corpus::Label;
use spamlab_splitter::SplitError;

/// Why a challenge cannot be made from this mail.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Every message has this label.
    #[error("every message is \"{0}\", and a challenge needs two labels. Add other mail")]
    OneLabel(Label),
    /// A label is too rare to be both learned and sealed.
    #[error(
        "a challenge needs {needed} messages of each label, with each family of copies and relatives counted once, and \
         \"{label}\" has {groups}. Add more mail, or leave that label out"
    )]
    TooFew {
        /// The label.
        label: Label,
        /// Its messages that are not near copies.
        groups: usize,
        /// How many are needed.
        needed: usize,
    },
    /// The trial runs failed.
    #[error(transparent)]
    Trial(#[from] spamlab_evaluator::Error),
}

impl From<SplitError> for Error {
    fn from(error: SplitError) -> Error {
        Error::Trial(error.into())
    }
}
