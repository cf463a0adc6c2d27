//! Each warning says what was seen, why it matters and what to try.

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use spamlab_common::{Advice, Advise, Setting, Step, Task, advice};
use spamlab_corpus::Label;
use spamlab_corpus::figures::{count, named, percent, several};
use spamlab_splitter::By;

/// Something about a score that its reader should know.
#[derive(Clone, Debug, PartialEq)]
pub enum Warning {
    /// The model had seen some of the test messages.
    Leaked {
        /// How many it had seen.
        leaked: u64,
        /// How many were scored.
        messages: u64,
        /// Whose predictions they are.
        source: Scorer,
    },
    /// In date order, some messages repeat earlier ones.
    Repeats {
        /// How many do.
        repeats: u64,
        /// How many were scored.
        messages: u64,
        /// Whose predictions they are.
        source: Scorer,
    },
    /// Labels were oversampled, and the extra copies were left out before splitting.
    OversamplingUndone {
        /// Those labels, as a sentence names them.
        labels: String,
        /// How many messages were left out.
        copies: usize,
    },
    /// The accuracy's interval reaches down to that of always giving one label.
    NoBetterThanBaseline {
        /// The classifier's accuracy.
        accuracy: f64,
        /// The accuracy of always saying `label`.
        baseline: f64,
        /// The commonest label.
        label: Label,
    },
    /// The test set is too small to measure much.
    TooFewMessages {
        /// Its messages, with near copies counted once.
        groups: u64,
    },
    /// One label is too rare in the test set to be measured.
    TooFewOfLabel {
        /// That label.
        label: Label,
        /// How many test messages have it.
        messages: u64,
    },
    /// One long training message decided many verdicts.
    OneLongNeighbour {
        /// That message.
        id: String,
        /// Its number of distinct words.
        words: usize,
        /// How many verdicts it decided.
        answered: usize,
        /// How many there were in all.
        messages: usize,
    },
    /// Some test messages had nothing in common with training.
    NoEvidence {
        /// How many.
        messages: usize,
    },
    /// There is too little training mail to measure the false positive rate that was asked for.
    RateTooFine {
        /// How many of its messages could be false positives.
        negatives: usize,
        /// The label that they do not have.
        positive: Label,
    },
    /// Another tool's scores fall where they should rise.
    ScoresReversed {
        /// The label that they should rise with.
        positive: Label,
    },
    /// Another tool predicts a label that no message has.
    UnknownPrediction {
        /// That label.
        label: Label,
    },
}

/// Who gave the verdicts. Another tool cannot be scored again by a flag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scorer {
    /// A model that spamlab ran.
    Ours,
    /// Another tool.
    Theirs {
        /// Its accuracy on the messages with no copy in training, if some of every label are.
        clean: Option<f64>,
    },
}

impl Warning {
    /// Names its kind. It is stable from release to release.
    pub fn code(&self) -> &'static str {
        match self {
            Warning::Leaked { .. } => "leaked",
            Warning::Repeats { .. } => "repeats",
            Warning::OversamplingUndone { .. } => "oversampling",
            Warning::NoBetterThanBaseline { .. } => "no-better-than-baseline",
            Warning::TooFewMessages { .. } => "too-few-messages",
            Warning::TooFewOfLabel { .. } => "too-few-of-label",
            Warning::OneLongNeighbour { .. } => "one-long-neighbour",
            Warning::NoEvidence { .. } => "no-evidence",
            Warning::RateTooFine { .. } => "rate-too-fine",
            Warning::ScoresReversed { .. } => "scores-reversed",
            Warning::UnknownPrediction { .. } => "unknown-prediction",
        }
    }
}

impl Advise for Warning {
    fn advice(&self) -> Advice {
        match self {
            Warning::Leaked { leaked, messages, source } => advice![
                format!("{} of the {} test messages ", count(leaked), count(messages)),
                "have a copy or near copy in training, so this is not a score on new mail. ",
                source.remedy(advice![
                    "For that, evaluate the corpus with ",
                    Setting::By.to(By::Similar),
                    "."
                ]),
            ],
            Warning::Repeats { repeats, messages, source } => advice![
                format!("{} of the {} messages ", count(repeats), count(messages)),
                "repeat earlier mail, as they would for a live filter. ",
                source.remedy(advice![
                    "For the score on new mail alone, use ",
                    Setting::By.to(By::Time),
                    ", or on a given split ",
                    Setting::DropLeaks,
                    ".",
                ]),
            ],
            Warning::OversamplingUndone { labels, copies } => advice![format!(
                "{labels} seems to have been oversampled, which would inflate the score. That \
                 was undone before splitting: each text was kept once, and {} left out.",
                several(copies, "repeat")
            )],
            Warning::NoBetterThanBaseline { accuracy, baseline, label } => advice![format!(
                "{:.1}% is {} than the {:.1}% from always saying \"{label}\", so it does not show \
                 that anything was learned. Try more mail, or another classifier.",
                100.0 * accuracy,
                if accuracy > baseline { "not clearly better" } else { "no better" },
                100.0 * baseline,
            )],
            Warning::TooFewMessages { groups } => advice![
                format!(
                    "Too few test messages: at most {groups} are independent, so luck moves these figures a lot. "
                ),
                test_on_more(),
            ],
            Warning::TooFewOfLabel { label, messages } => advice![
                format!(
                    "Too few test messages are \"{label}\" ({messages}) to measure that label. "
                ),
                test_on_more(),
            ],
            Warning::OneLongNeighbour { id, words, answered, messages } => advice![
                format!(
                    "One long message ({} distinct words, {id}) was the nearest neighbour of \
                     {} of the {} test messages: it shares words with almost anything. Try ",
                    count(words),
                    count(answered),
                    count(messages),
                ),
                Setting::Classifier.to("jaccard"),
                ", which corrects for length.",
            ],
            Warning::NoEvidence { messages } => advice![
                several(messages, "test message"),
                " had nothing in common with training, so their verdicts are guesses. See what \
                 was read with: ",
                Step::new(Task::Inspect).with([Setting::Records.on()]),
                ".",
            ],
            Warning::RateTooFine { negatives, positive } => advice![format!(
                "{} other than {} cannot show so low a false positive rate. The threshold flags none \
                 of them, but may flag about 1 in {} new ones. Train on more real mail.",
                several(negatives, "training message"),
                named(positive),
                count(negatives + 1)
            )],
            Warning::ScoresReversed { positive } => advice![
                format!(
                    "Messages called \"{positive}\" mostly have lower scores than the rest, so the \
                     curves and their areas mislead. Give a score that rises with \"{positive}\", \
                     or change "
                ),
                Setting::Positive,
                ".",
            ],
            Warning::UnknownPrediction { label } => advice![format!(
                "\"{label}\" is predicted but is never a true label, so it always counts as wrong. \
                 If it is another name for one of the labels, rename it."
            )],
        }
    }
}

impl Scorer {
    fn remedy(self, for_ours: Advice) -> Advice {
        let Scorer::Theirs { clean } = self else { return for_ours };
        advice![
            clean
                .map(|clean| format!("On the others it scores {}. ", percent(clean)))
                .unwrap_or_default(),
            "To test the tool afresh, train and run it on the clean split that is suggested by ",
            Step::new(Task::Audit),
            ".",
        ]
    }
}

fn test_on_more() -> Advice {
    advice!["Use more mail, or evaluate with ", Setting::Folds.to(5), " to test on every message."]
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.advice().fmt(f)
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
