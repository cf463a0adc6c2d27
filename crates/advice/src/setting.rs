/// Something that the user can set: a flag of the command, or an option of the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// The column that holds the text.
    TextColumn,
    /// The column that holds the label.
    LabelColumn,
    /// The encoding of files that declare none.
    Encoding,
    /// Whether classifiers see a mail's other headers.
    Headers,
    /// Further headers that classifiers do not see.
    DropHeader,
    /// Headers that they see after all.
    KeepHeader,
    /// The similarity from which messages are near copies.
    Similarity,
    /// What a split keeps on one side.
    By,
    /// The share that is held out.
    TestSize,
    /// Keeping one message of each group of near copies.
    DropCopies,
    /// The number of folds.
    Folds,
    /// Classifying each message in date order, and then learning it.
    Online,
    /// What sets every shuffle.
    Seed,
    /// The classifier.
    Classifier,
    /// How many neighbours vote.
    Neighbours,
    /// The label being looked for.
    Positive,
    /// The score above which the verdict is positive.
    Threshold,
    /// The share of real mail that a chosen threshold may lose.
    MaxFalsePositiveRate,
    /// The share of positives to restate precision for.
    Prevalence,
    /// The one experiment to run.
    Only,
    /// The training side of a given split.
    Train,
    /// The test side of a given split.
    Test,
    /// A saved model.
    Model,
    /// Showing every message that was read.
    Records,
    /// The file for every pair of near copies.
    Pairs,
    /// The table of every message's group and status.
    Rows,
    /// Whether test messages with a copy in training are left out.
    DropLeaks,
    /// Whether they are scored too, and the result marked.
    AllowLeaks,
    /// The result as data.
    Json,
    /// The file or folder to write.
    Output,
    /// Replacing an existing output.
    Force,
}

/// A setting and what it is set to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// What is set.
    pub setting: Setting,
    /// `None` for a switch that is on.
    pub value: Option<String>,
}

impl Setting {
    /// This setting with a value.
    pub fn to(self, value: impl ToString) -> Choice {
        Choice { setting: self, value: Some(value.to_string()) }
    }

    /// This switch, turned on.
    pub fn on(self) -> Choice {
        Choice { setting: self, value: None }
    }

    /// Whether it decides which messages the files give.
    pub(crate) fn is_for_reading(self) -> bool {
        use Setting::*;
        matches!(self, TextColumn | LabelColumn | Encoding | Headers | DropHeader | KeepHeader)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Setting::TextColumn => "text-column",
            Setting::LabelColumn => "label-column",
            Setting::Encoding => "encoding",
            Setting::Headers => "headers",
            Setting::Similarity => "similarity",
            Setting::By => "by",
            Setting::TestSize => "test-size",
            Setting::DropCopies => "drop-copies",
            Setting::Folds => "folds",
            Setting::Online => "online",
            Setting::Seed => "seed",
            Setting::Classifier => "classifier",
            Setting::Neighbours => "k",
            Setting::Positive => "positive",
            Setting::Threshold => "threshold",
            Setting::MaxFalsePositiveRate => "max-false-positive-rate",
            Setting::Prevalence => "prevalence",
            Setting::Only => "only",
            Setting::Train => "train",
            Setting::Test => "test",
            Setting::Model => "model",
            Setting::Records => "records",
            Setting::Pairs => "pairs",
            Setting::Rows => "rows",
            Setting::DropLeaks => "drop-leaks",
            Setting::AllowLeaks => "allow-leaks",
            Setting::Json => "json",
            Setting::DropHeader => "drop-header",
            Setting::KeepHeader => "keep-header",
            Setting::Output => "output",
            Setting::Force => "force",
        }
    }
}
