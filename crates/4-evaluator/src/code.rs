use std::fmt;

use serde::Serialize;
use ts_rs::TS;

/// Names the cause of a warning, a risk or an audit's finding. As text it is in lower case with
/// hyphens, such as `shortcut-word`, and stays the same from release to release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each name says what it is, and the manual explains it")]
pub enum Code {
    // Copies.
    Leaked,
    Repeats,
    CopiesAcrossSplit,
    ExactCopies,
    NearCopies,
    Oversampling,
    RelativesAcrossSplit,
    // What gives the label away.
    ShortcutWord,
    ShortcutForm,
    ShortcutHeader,
    ShortcutColumn,
    ShortcutId,
    LabelsDifferByTopic,
    TrainedBeforehand,
    // Senders and dates.
    SendersAcrossSplit,
    RecurringSenders,
    TrainingOnTheFuture,
    LabelsFromDifferentPeriods,
    // Labels.
    ConflictingLabels,
    DoubtfulLabels,
    LabelSharesDiffer,
    // How much the figures can show.
    NoBetterThanBaseline,
    TooFewMessages,
    TooFewOfLabel,
    OneLargeFamily,
    OneLongNeighbour,
    NoEvidence,
    RateTooFine,
    ScoresReversed,
    UnknownPrediction,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
