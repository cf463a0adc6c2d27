//! Each warning says what was seen, why it matters and what to try.

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use spamlab_corpus::Label;
use spamlab_corpus::figures::{count, several};

use crate::Report;

/// Below this many independent messages, an interval is ten points wide or more.
const FEW_GROUPS: u64 = 100;
const FEW_OF_A_LABEL: u64 = 10;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Warning {
    Leaked { leaked: u64, messages: u64 },
    Repeats { repeats: u64, messages: u64 },
    NoBetterThanBaseline { accuracy: f64, baseline: f64, label: Label },
    TooFewMessages { groups: u64 },
    TooFewOfLabel { label: Label, messages: u64 },
    OneLongNeighbour { id: String, words: usize, answered: usize, messages: usize },
    NoEvidence { messages: usize },
    ScoresReversed { positive: Label },
    UnknownPrediction { label: Label },
}

impl Warning {
    pub fn code(&self) -> &'static str {
        match self {
            Warning::Leaked { .. } => "leaked",
            Warning::Repeats { .. } => "repeats",
            Warning::NoBetterThanBaseline { .. } => "no-better-than-baseline",
            Warning::TooFewMessages { .. } => "too-few-messages",
            Warning::TooFewOfLabel { .. } => "too-few-of-label",
            Warning::OneLongNeighbour { .. } => "one-long-neighbour",
            Warning::NoEvidence { .. } => "no-evidence",
            Warning::ScoresReversed { .. } => "scores-reversed",
            Warning::UnknownPrediction { .. } => "unknown-prediction",
        }
    }
}

pub(crate) fn about(report: &Report) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let (accuracy, baseline) = (report.accuracy, report.baseline_accuracy);
    if report.intervals["accuracy"][0] <= baseline {
        warnings.push(Warning::NoBetterThanBaseline {
            accuracy,
            baseline,
            label: report.baseline_label.clone(),
        });
    }
    let scarcest = report.per_label.iter().min_by_key(|(_, figures)| figures.messages);
    if report.groups < FEW_GROUPS {
        warnings.push(Warning::TooFewMessages { groups: report.groups });
    } else if let Some((label, figures)) =
        scarcest.filter(|(_, figures)| figures.messages < FEW_OF_A_LABEL)
    {
        warnings.push(Warning::TooFewOfLabel { label: label.clone(), messages: figures.messages });
    }
    warnings
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Warning::Leaked { leaked, messages } => write!(
                f,
                "{} of the {} test messages have a copy or near copy in training, so \
                 this is not a score on new mail. For that, evaluate the corpus with --by similar.",
                count(leaked),
                count(messages),
            ),
            Warning::Repeats { repeats, messages } => write!(
                f,
                "{} of the {} messages repeat earlier mail, as they would for a live \
                 filter. For the score on new mail alone, use --by time.",
                count(repeats),
                count(messages),
            ),
            Warning::NoBetterThanBaseline { accuracy, baseline, label } => write!(
                f,
                "{:.1}% is {} than the {:.1}% from always saying \"{label}\", so it does not show \
                 that anything was learned. Try more mail, or another classifier.",
                100.0 * accuracy,
                if accuracy > baseline { "not clearly better" } else { "no better" },
                100.0 * baseline,
            ),
            Warning::TooFewMessages { groups } => write!(
                f,
                "Too few test messages: at most {groups} are independent, so luck moves these \
                 figures a lot. Test on more mail, or on each message of a corpus in turn (folds)."
            ),
            Warning::TooFewOfLabel { label, messages } => write!(
                f,
                "Too few test messages are \"{label}\" ({messages}) to measure that label. Test \
                 on more of that mail, or on each message of a corpus in turn (folds)."
            ),
            Warning::OneLongNeighbour { id, words, answered, messages } => write!(
                f,
                "One long message ({} distinct words, {id}) was the nearest neighbour of \
                 {} of the {} test messages: it shares words with almost anything. \
                 Try --classifier jaccard, which allows for length.",
                count(words),
                count(answered),
                count(messages),
            ),
            Warning::NoEvidence { messages } => write!(
                f,
                "{} had nothing in common with training, so their verdicts are \
                 guesses. See what was read with: spamlab inspect --records.",
                several(messages, "test message"),
            ),
            Warning::ScoresReversed { positive } => write!(
                f,
                "Messages called \"{positive}\" mostly have lower scores than the rest, so the curves \
                 and their areas mislead. Give a score that rises with \"{positive}\", or change --positive."
            ),
            Warning::UnknownPrediction { label } => write!(
                f,
                "\"{label}\" is predicted but is never a true label, so it always counts as wrong. \
                 If it is another name for one of the labels, rename it."
            ),
        }
    }
}

impl Serialize for Warning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Warning", 2)?;
        fields.serialize_field("code", self.code())?;
        fields.serialize_field("message", &self.to_string())?;
        fields.end()
    }
}
