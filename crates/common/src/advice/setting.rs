/// What a setting takes. The text is the placeholder that help shows for the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    /// Nothing: it is on or off.
    Nothing,
    /// A number.
    Number(&'static str),
    /// Any text.
    Text(&'static str),
    /// Several texts, with commas between them.
    List(&'static str),
    /// Any texts. In a shell the flag is repeated for each.
    Texts(&'static str),
    /// The path of something to read.
    Input(&'static str),
    /// The path of something to write.
    Path(&'static str),
}

/// Declares each setting once: its help, its flag, what it takes, and its heading in the help.
macro_rules! settings {
    ($(#[doc = $help:literal] $variant:ident: $name:literal, $takes:expr, $heading:expr;)*) => {
        /// Something that the user can set: a flag of the command, or a keyword in Python.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Setting {
            $(#[doc = $help] $variant),*
        }

        impl Setting {
            /// Every setting.
            pub const ALL: &[Setting] = &[$(Setting::$variant),*];

            /// Its flag, its help, what it takes, and its heading in the help.
            pub fn definition(self) -> (&'static str, &'static str, Takes, Option<&'static str>) {
                use Takes::*;
                match self {
                    $(Setting::$variant => ($name, $help.trim(), $takes, $heading)),*
                }
            }
        }
    };
}

const READING: Option<&str> = Some("Reading");
const SPLIT: Option<&str> = Some("Split");
const GIVEN_SPLIT: Option<&str> = Some("A given split");
const CLASSIFIER: Option<&str> = Some("Classifier");
const MEASURES: Option<&str> = Some("Measures");

settings! {
    /// The column that holds the text, if it is not found automatically
    TextColumn: "text-column", Text("NAME"), READING;
    /// The column that holds the label, if it is not found automatically
    LabelColumn: "label-column", Text("NAME"), READING;
    /// The encoding of files that do not declare one, such as windows-1252 [default: UTF-8]
    Encoding: "encoding", Text("NAME"), READING;
    /// Let the classifier see the headers that senders and relays write, not just subject and body
    Headers: "headers", Nothing, READING;
    /// Leave this header out
    DropHeader: "drop-header", List("NAME"), READING;
    /// Read this header too
    KeepHeader: "keep-header", List("NAME"), READING;
    /// Take this text out of every message as it is read; may be repeated
    Remove: "remove", Texts("TEXT"), READING;
    /// Messages that share at least this much of their words are near copies [default: 0.8]
    Similarity: "similarity", Number("SHARE"), None;
    /// What is kept on one side: similar (families), copies, sender, column:NAME, time or random [default: similar]
    By: "by", Text("BY"), SPLIT;
    /// The share of the mail to test on, such as 0.2
    TestSize: "test-size", Number("SHARE"), SPLIT;
    /// A further share to hold out for choosing settings
    ValidationSize: "validation-size", Number("SHARE"), SPLIT;
    /// Keep one of each set of near copies with the same label, and write the others to excluded
    DropCopies: "drop-copies", Nothing, SPLIT;
    /// Test on every message once, in this many folds
    Folds: "folds", Number("N"), SPLIT;
    /// In date order, classify each message and then learn it, as a live filter does
    Online: "online", Nothing, SPLIT;
    /// Train on this mail
    Train: "train", Input("CORPUS"), GIVEN_SPLIT;
    /// Score on this mail, after checking it for copies of the training mail
    Test: "test", Input("CORPUS"), GIVEN_SPLIT;
    /// Use this saved model
    Model: "model", Input("MODEL"), GIVEN_SPLIT;
    /// Score only the test messages that have no near copy in training
    DropLeaks: "drop-leaks", Nothing, GIVEN_SPLIT;
    /// Score all test messages, and mark the result as leaked
    AllowLeaks: "allow-leaks", Nothing, GIVEN_SPLIT;
    /// The same mail and seed give the same result everywhere [default: 0]
    Seed: "seed", Number("N"), None;
    /// The classifier [default: overlap]
    Classifier: "classifier", Text("NAME"), CLASSIFIER;
    /// How many neighbours vote [default: 1]
    Neighbours: "k", Number("N"), CLASSIFIER;
    /// The label being looked for [default: the spam-like one, or 1 of 0 and 1]
    Positive: "positive", Text("LABEL"), None;
    /// Say positive when the margin exceeds this [default: 0]
    Threshold: "threshold", Number("MARGIN"), CLASSIFIER;
    /// Choose the threshold on validation folds, to lose at most this share of real mail
    MaxFalsePositiveRate: "max-false-positive-rate", Number("SHARE"), CLASSIFIER;
    /// Show every measure, for each label too
    All: "all", Nothing, MEASURES;
    /// Show F-beta, in which recall weighs this many times precision [default: 0.5]
    Beta: "beta", Number("B"), MEASURES;
    /// Show the total cost ratio, with one lost real mail as bad as this many spams [default: 1]
    Cost: "cost", Number("N"), MEASURES;
    /// Restate precision for mail of which this share is spam
    Prevalence: "prevalence", Number("SHARE"), MEASURES;
    /// Also show how the scores change with the amount of training mail
    LearningCurve: "learning-curve", Nothing, None;
    /// Also rank the labels that are likely to be wrong; none is changed
    CheckLabels: "check-labels", Nothing, None;
    /// Run one experiment, and explain it in full
    Only: "only", List("NAME"), None;
    /// Also list the N surest mistakes, each with its evidence
    Mistakes: "mistakes", Number("N"), None;
    /// A typed confusion matrix: rows are true labels, columns predicted ones
    Matrix: "matrix", Input("FILE"), None;
    /// Which to plant: oversampling, filter-tag, later-column, id-order; or none, for homework [default: all]
    Leaks: "leaks", List("NAMES"), None;
    /// Begin this round, or grade it again [default: the latest]
    Round: "round", Number("N"), None;
    /// A table of name and claimed, which overrules the files' own claimed columns
    Claims: "claims", Input("FILE"), None;
    /// Label this text instead
    Text: "text", Text("TEXT"), None;
    /// Show the evidence for each verdict
    Explain: "explain", Nothing, None;
    /// The format of the files: jsonl or csv [default: jsonl]
    Format: "format", Text("FORMAT"), None;
    /// Print every message with its words, as JSON Lines
    Records: "records", Nothing, None;
    /// Print JSON
    Json: "json", Nothing, None;
    /// The file to write
    Output: "output", Path("FILE"), None;
    /// Also write each verdict to this .jsonl or .csv file
    Predictions: "predictions", Path("FILE"), None;
    /// Also write every pair of near copies to this .jsonl or .csv file
    Pairs: "pairs", Path("FILE"), None;
    /// Also write every message's group and status to this .jsonl or .csv file
    Rows: "rows", Path("FILE"), None;
    /// Also write the report as one offline web page
    Html: "html", Path("FILE"), None;
    /// Leave the messages' text, words, senders, ids and paths out of the page
    Redact: "redact", Nothing, None;
    /// Use the mail's text even if it is from a mail program's own mailbox
    AllowPrivate: "allow-private", Nothing, None;
    /// Replace an existing output
    Force: "force", Nothing, None;
}

/// A setting and what it is set to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// What is set.
    pub setting: Setting,
    /// `None` for a switch that is on.
    pub value: Option<String>,
}

/// Stands between the texts of one choice. No command line can hold it.
const BETWEEN_TEXTS: &str = "\0";

impl Choice {
    /// Its value, or each of several.
    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.value.iter().flat_map(|value| value.split(BETWEEN_TEXTS))
    }

    /// Hides each path that is read, and any text to remove, which is from the mail.
    pub(super) fn redact(&mut self) {
        if self.setting == Setting::Remove {
            *self = self.setting.to("TEXT");
        } else if let Takes::Input(_) = self.setting.takes() {
            *self = self.setting.to_each(self.values().map(without_path));
        }
    }
}

impl Setting {
    /// This setting with several values.
    pub fn to_each(self, values: impl IntoIterator<Item: ToString>) -> Choice {
        let values: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
        self.to(values.join(BETWEEN_TEXTS))
    }

    /// This setting with a value.
    pub fn to(self, value: impl ToString) -> Choice {
        Choice { setting: self, value: Some(value.to_string()) }
    }

    /// This switch, turned on.
    pub fn on(self) -> Choice {
        Choice { setting: self, value: None }
    }

    /// Its flag, without the dashes.
    pub fn name(self) -> &'static str {
        self.definition().0
    }

    /// The kind of value that it takes.
    pub fn takes(self) -> Takes {
        self.definition().2
    }

    /// Its keyword in Python.
    pub fn keyword(self) -> String {
        if self == Setting::Seed { "random_state".into() } else { self.name().replace('-', "_") }
    }

    /// The setting with this flag or keyword.
    pub fn named(name: &str) -> Option<Setting> {
        Setting::ALL
            .iter()
            .copied()
            .find(|setting| setting.name() == name || setting.keyword() == name)
    }

    /// Whether it decides which messages the files give.
    pub fn is_for_reading(self) -> bool {
        self.definition().3 == READING
    }
}

/// A source as it was typed, with `PATH` in place of its path, which may name its owner.
pub(super) fn without_path(source: &str) -> String {
    match source.split_once('=') {
        Some((label @ ("ham" | "spam"), _)) => format!("{label}=PATH"),
        _ if source == BUILTIN => source.to_owned(),
        _ => "PATH".to_owned(),
    }
}

/// The source that stands for the teaching corpus.
pub const BUILTIN: &str = "builtin";
