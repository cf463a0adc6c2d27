use spamlab_corpus::{CorpusError, Label};

/// What is in the way of a split.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SplitError {
    #[error(
        "the test and validation sizes must each be above 0 and together below 1, and there must \
         be at least 2 folds"
    )]
    Sizes,
    #[error(
        "{messages} messages in {groups} separate groups are too few to divide {sides} ways in the \
         shares needed. Bring more messages{}",
        if *.sides > 5 { ", or ask for fewer folds" } else { "" }
    )]
    TooFew { messages: usize, groups: usize, sides: usize },
    #[error(
        "one group holds {size} of the {messages} messages ({example} among them) and must stay on \
         one side, which leaves too few for the others. {advice}"
    )]
    GiantGroup { size: usize, messages: usize, example: String, advice: &'static str },
    #[error(
        "no training message would be labelled \"{label}\" (the corpus has {messages} with that \
         label), so the label could not be learned. {advice}"
    )]
    LabelMissing { label: Label, messages: usize, advice: &'static str },
    #[error(
        "no message has a sender. Use raw mail or a table with a sender column, or --by similar"
    )]
    NoSenders,
    #[error("no message has a value in a column named \"{name}\". {available}")]
    NoColumn { name: String, available: String },
    #[error(
        "no message has a plausible date, so they cannot be put in time order. Use raw mail or a \
         table with a date column"
    )]
    NoDates,
    #[error(
        "no later mail is left to test on: it shares its date with the training mail, or is all \
         near copies of it. Try a larger --test-size, fewer folds, or --by similar"
    )]
    NoFuture,
    #[error("the split failed its check: {0} near copies crossed it. This is a bug in spamlab")]
    Unverified(usize),
    #[error(transparent)]
    Corpus(#[from] CorpusError),
}
