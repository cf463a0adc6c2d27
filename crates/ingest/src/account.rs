use std::collections::{BTreeMap, HashSet};

use serde::Serialize;
use spamlab_common::Advice;
use spamlab_corpus::{Label, Message};
use ts_rs::TS;

/// What was read, guessed and left out.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Account {
    /// The records kept plus the records skipped.
    pub seen: usize,
    /// The records kept.
    pub messages: usize,
    /// How many have each label.
    pub labels: BTreeMap<Label, usize>,
    /// How many have none.
    pub unlabelled: usize,
    /// The records that were left out.
    pub skipped: Vec<Skip>,
    /// Files and lines that are not records: readmes, system files, a title above a table.
    pub ignored: Vec<Skip>,
    /// Such as "raw mail" or "CSV".
    pub formats: Vec<String>,
    /// Short phrases for a one-line summary, such as "labels from folder names".
    pub guesses: Vec<Advice>,
    /// Each warning says what was seen and what to try.
    pub warnings: Vec<Advice>,
    /// The name, or else the number, of each column in the last table that was read.
    #[serde(skip)]
    pub columns: Vec<String>,
    /// The name of the column that gave the texts, in the same table.
    #[serde(skip)]
    pub text_column: Option<String>,
    /// The name of the column that gave the labels, in the same table.
    #[serde(skip)]
    pub label_column: Option<String>,
    /// The name of the column that gave the subjects, in the same table.
    #[serde(skip)]
    pub subject_column: Option<String>,
    /// Whether an earlier filter's tag was taken off any message.
    #[serde(skip)]
    pub had_tags: bool,
    /// Whether some of the mail came from a mail program's mailbox.
    #[serde(skip)]
    pub is_mailbox: bool,
    /// Which messages were on which side, if the files were those of a split.
    #[serde(skip)]
    pub sides: Option<Sides>,
}

/// The ids of the messages on each side. Validation mail counts as training mail, since a model is
/// chosen by it. Where there is no test mail, it is the test mail.
#[derive(Clone, Debug, Default)]
pub struct Sides {
    /// Those under a name such as `train`.
    pub training: HashSet<String>,
    /// Those under a name such as `test`.
    pub test: HashSet<String>,
    /// The first file or folder that has test mail.
    pub test_place: String,
}

/// Something left out, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Skip {
    /// The file, with the line if it has several records.
    pub place: String,
    /// Why it was left out.
    pub reason: Advice,
}

impl Account {
    /// Makes it the account of these messages, and of those that were skipped.
    pub fn count(&mut self, messages: &[Message]) {
        self.messages = messages.len();
        self.seen = messages.len() + self.skipped.len();
        let labels = messages.iter().flat_map(|message| &message.label);
        self.labels.clear();
        for label in labels.clone() {
            *self.labels.entry(label.clone()).or_default() += 1;
        }
        self.unlabelled = messages.len() - labels.count();
    }

    pub(crate) fn skip(&mut self, place: impl Into<String>, reason: impl Into<Advice>) {
        self.skipped.push(Skip { place: place.into(), reason: reason.into() });
    }

    pub(crate) fn ignore(&mut self, place: impl Into<String>, reason: impl Into<Advice>) {
        self.ignored.push(Skip { place: place.into(), reason: reason.into() });
    }

    pub(crate) fn format(&mut self, name: &str) {
        note(&mut self.formats, name.into());
    }

    pub(crate) fn guess(&mut self, phrase: impl Into<Advice>) {
        note(&mut self.guesses, phrase.into());
    }

    pub(crate) fn warn(&mut self, warning: impl Into<Advice>) {
        note(&mut self.warnings, warning.into());
    }

    pub(crate) fn append(&mut self, later: Account) {
        if !later.columns.is_empty() {
            self.columns = later.columns;
            self.text_column = later.text_column;
            self.label_column = later.label_column;
            self.subject_column = later.subject_column;
        }
        self.skipped.extend(later.skipped);
        self.ignored.extend(later.ignored);
        later.formats.iter().for_each(|name| self.format(name));
        later.guesses.into_iter().for_each(|phrase| self.guess(phrase));
        later.warnings.into_iter().for_each(|warning| self.warn(warning));
    }
}

fn note<T: PartialEq>(notes: &mut Vec<T>, new: T) {
    if !notes.contains(&new) {
        notes.push(new);
    }
}
