use std::fmt::{self, Display};

use serde::Deserialize;

/// Why a score could not be checked, or not be redone.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "reason", content = "about", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the messages below say what each is")]
pub enum Reason {
    UnknownFeatures,
    EqualRows,
    MadeUpRows(String),
    AnotherProcess,
    FitNotSeen(String),
    FittedPart(String),
    GivenVocabulary(String),
    CannotCopy(String),
    HasTestScore,
    TooManyModels(usize),
    Failed(String),
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::UnknownFeatures => f.write_str(
                "The rows cannot be traced back to texts: the features were made or changed by hand, or read from a file.",
            ),
            Reason::EqualRows => f.write_str(
                "Some rows were picked by hand from messages with equal features, which cannot be told apart.",
            ),
            Reason::MadeUpRows(step) => write!(f, "Some test rows are not real mail: {step} made them up."),
            Reason::AnotherProcess => f.write_str(
                "The models were fitted in another process or thread. Remove n_jobs= to have them checked.",
            ),
            Reason::FitNotSeen(name) => write!(f, "{name} was not fitted while spamlab was watching, so what it has seen is unknown."),
            Reason::FittedPart(name) => write!(f, "The model holds a {name} that was fitted beforehand, perhaps on the test mail."),
            Reason::GivenVocabulary(name) => write!(f, "{name} was given its vocabulary, which may have been chosen on the test mail."),
            Reason::CannotCopy(name) => write!(f, "No unfitted copy of {name} can be made."),
            Reason::HasTestScore => f.write_str("The same model is also scored on other mail."),
            Reason::TooManyModels(most) => write!(f, "Only the {most} best scores are redone."),
            Reason::Failed(error) => write!(f, "spamlab met an error: {error}"),
        }
    }
}

/// What the redone steps leave out or take over from the script.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "omission", content = "about", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the messages below say what each is")]
pub enum Omission {
    Cleaning,
    Search(String),
    Batches(String),
    FitArguments(String),
    CopyingByHand,
    OwnThreshold,
}

impl Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Omission::Cleaning => {
                f.write_str("anything done to the texts beforehand, such as cleaning in pandas")
            }
            Omission::Search(search) => {
                write!(f, "{search}'s search, whose best settings are kept")
            }
            Omission::Batches(model) => write!(f, "{model}'s learning in batches"),
            Omission::FitArguments(model) => write!(f, "the extra arguments to {model}'s fit"),
            Omission::CopyingByHand => f.write_str("the copying of rows with resample"),
            Omission::OwnThreshold => f.write_str("your own threshold"),
        }
    }
}
