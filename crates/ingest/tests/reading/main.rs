//! One test program, so that the crate is linked once. `FIXTURES` hold the same three messages,
//! as openpyxl, odfpy and pyarrow write them. pyarrow also wrote `repeats.parquet`, and
//! `no-dictionary.parquet`, whose dictionary offsets were then set to 0 as some writers set them.
//! openpyxl wrote `formulas.xlsx`, and Python's zipfile `odd.zip`.

mod archives;
mod careless_tables;
mod counting;
mod layouts;
mod mail;
mod mailboxes;
mod marks;
mod matrices;
mod odd_files;
mod predictions;
mod properties;
mod tables;
mod visible_text;
mod writing;

use std::cell::RefCell;
use std::sync::Arc;

use spamlab_corpus::Message;
use spamlab_ingest::{Error, Memory, ReadSettings, Reading, Source, TableFormat};
use spamlab_ingest::{read, read_bytes, write_messages};

const FIXTURES: [(&str, &[u8]); 5] = [
    ("book.xlsx", include_bytes!("fixtures/book.xlsx")),
    ("book.ods", include_bytes!("fixtures/book.ods")),
    ("snappy.parquet", include_bytes!("fixtures/snappy.parquet")),
    ("gzip.parquet", include_bytes!("fixtures/gzip.parquet")),
    ("zstd.parquet", include_bytes!("fixtures/zstd.parquet")),
];

#[derive(Default)]
struct Folder(RefCell<Vec<(String, Vec<u8>)>>);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder::default();
        files.iter().for_each(|(name, content)| folder.add(name, content));
        folder
    }

    fn add(&self, name: &str, content: impl AsRef<[u8]>) {
        self.0.borrow_mut().push((name.into(), content.as_ref().into()));
    }

    /// Each argument is `NAME` or `LABEL=NAME`.
    fn try_read(&self, arguments: &[&str], options: &ReadSettings) -> Result<Reading, Error> {
        let files = Arc::new(Memory::from_iter(self.0.borrow().clone()));
        let source = |argument: &&str| Source::parse(argument.as_ref(), files.clone(), None);
        read(&arguments.iter().map(source).collect::<Vec<_>>(), options, &|_| {})
    }

    fn refusal(&self, arguments: &[&str]) -> Error {
        self.try_read(arguments, &ReadSettings::default()).unwrap_err()
    }

    fn read(&self, arguments: &[&str]) -> Reading {
        self.try_read(arguments, &ReadSettings::default()).unwrap()
    }
}

fn optional() -> ReadSettings {
    ReadSettings { labels_optional: true, ..ReadSettings::default() }
}

fn file(name: &str, content: impl AsRef<[u8]>) -> Reading {
    read_bytes(name, content.as_ref(), &ReadSettings::default()).unwrap()
}

/// Reads a file that need not have labels.
fn unlabelled(name: &str, content: impl AsRef<[u8]>) -> Reading {
    read_bytes(name, content.as_ref(), &optional()).unwrap()
}

/// The messages as a file in each format, with its name.
fn written(messages: &[Message]) -> [(&'static str, Vec<u8>); 2] {
    [("a.csv", TableFormat::Csv), ("a.jsonl", TableFormat::Jsonl)].map(|(name, format)| {
        let mut out = Vec::new();
        write_messages(&mut out, format, &Vec::from_iter(messages)).unwrap();
        (name, out)
    })
}

fn refusal(name: &str, content: impl AsRef<[u8]>) -> String {
    read_bytes(name, content.as_ref(), &ReadSettings::default()).unwrap_err().to_string()
}

fn label(message: &Message) -> &str {
    message.label.as_ref().map_or("", |label| label.as_str())
}

/// The label and the text of each message.
fn pairs(reading: &Reading) -> Vec<(&str, &str)> {
    reading.messages.iter().map(|message| (label(message), message.text.as_str())).collect()
}

fn ids(reading: &Reading) -> Vec<&str> {
    reading.messages.iter().map(|message| message.id.as_str()).collect()
}

fn skipped(reading: &Reading) -> Vec<&str> {
    reading.account.skipped.iter().map(|skip| skip.place.as_str()).collect()
}

fn date(message: &Message) -> String {
    message.date.map(|date| date.to_string()).unwrap_or_default()
}

#[track_caller]
fn assert_says(message: &(impl ToString + ?Sized), parts: &[&str]) {
    let message = message.to_string();
    for part in parts {
        assert!(message.contains(part), "{message:?} does not say {part:?}");
    }
}
