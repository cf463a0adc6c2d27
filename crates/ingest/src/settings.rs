use encoding_rs::{Encoding, UTF_8};
use spamlab_common::{Setting, advice};
use spamlab_corpus::Label;

use crate::files::meter::Meter;
use crate::{Error, Result};

/// What the user said about the files. The default guesses everything.
#[derive(Clone, Debug, Default)]
pub struct ReadSettings {
    /// A column's name, or its number counted from 1.
    pub text_column: Option<String>,
    /// A column's name, or its number counted from 1.
    pub label_column: Option<String>,
    /// The text column that a model was trained on. It is used in any table that has it, unless
    /// `text_column` names another.
    pub trained_text_column: Option<String>,
    /// The same for the labels.
    pub trained_label_column: Option<String>,
    /// For text that has no byte-order mark and declares no charset. UTF-8 otherwise.
    pub encoding: Option<String>,
    /// Fills `Message::headers`. The text is the same either way.
    pub headers: bool,
    /// Keeps messages that have no label, uses only labels that need no guessing, and reads a
    /// single text file as one message.
    pub labels_optional: bool,
    /// What becomes of an earlier filter's subject tags.
    pub tags: Tags,
    /// The label that a column of probabilities is about. By default the spam-like one.
    pub positive: Option<Label>,
    /// The labels of the mail that predictions are for, where that is known.
    pub test_labels: Vec<Label>,
}

/// What becomes of the tags that an earlier filter wrote in a subject, such as `***SPAM***`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tags {
    /// They are removed from every message.
    #[default]
    Removed,
    /// A text, such as a table's cell, keeps them.
    RemovedFromRawMail,
    /// Every message keeps them.
    Kept,
}

impl ReadSettings {
    /// The names that the text column is expected under, besides the usual ones.
    pub(crate) fn text_columns(&self) -> impl Iterator<Item = &String> {
        self.text_column.iter().chain(&self.trained_text_column)
    }

    pub(crate) fn label_columns(&self) -> impl Iterator<Item = &String> {
        self.label_column.iter().chain(&self.trained_label_column)
    }
}

/// What every reader needs to know about the file that it reads, and about that file's source.
#[derive(Clone, Copy)]
pub(crate) struct ReadContext<'a> {
    pub options: &'a ReadSettings,
    pub encoding: &'static Encoding,
    /// The `LABEL` of `LABEL=PATH`.
    pub label: Option<&'a Label>,
    pub progress: &'a (dyn Fn(u64) + Sync),
    /// The file's name, with which the ids of its messages start.
    pub name: &'a str,
    /// The user named this file itself, and not a folder or an archive that holds it.
    pub alone: bool,
    /// How many archives or compressed files enclose it. `meter` limits their total expansion.
    pub depth: usize,
    pub meter: Option<&'a Meter>,
}

impl<'a> ReadContext<'a> {
    /// For a file or folder that the user named.
    pub(crate) fn new(name: &'a str, options: &'a ReadSettings) -> Result<Self> {
        let encoding = match &options.encoding {
            None => UTF_8,
            Some(name) => encoding_named(name).ok_or_else(|| {
                let cause = "unknown encoding. Try utf-8, windows-1252, utf-16le, gbk or shift_jis";
                Error::new("", advice![Setting::Encoding.to(name), ": ", cause])
            })?,
        };
        Ok(ReadContext {
            options,
            encoding,
            label: None,
            progress: &|_| {},
            name,
            alone: true,
            depth: 0,
            meter: None,
        })
    }

    /// For a file inside this folder or archive.
    pub(crate) fn member(self, name: &'a str) -> Self {
        ReadContext { name, alone: false, ..self }
    }

    /// Whether the labels must come from the files.
    pub(crate) fn needs_labels(self) -> bool {
        self.label.is_none() && !self.options.labels_optional
    }
}

/// Also takes the spellings that Python users know, such as `latin-1` and `utf_8`.
fn encoding_named(name: &str) -> Option<&'static Encoding> {
    [name.to_owned(), name.replace('_', "-"), name.replace(['-', '_'], "")]
        .iter()
        .find_map(|name| Encoding::for_label_no_replacement(name.as_bytes()))
}
