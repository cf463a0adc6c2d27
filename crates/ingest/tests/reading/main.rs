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

use std::fs;
use std::path::PathBuf;

use spamlab_corpus::Message;
use spamlab_ingest::{Error, Options, Reading, Source, read, read_bytes};

const FIXTURES: [(&str, &[u8]); 5] = [
    ("book.xlsx", include_bytes!("fixtures/book.xlsx")),
    ("book.ods", include_bytes!("fixtures/book.ods")),
    ("snappy.parquet", include_bytes!("fixtures/snappy.parquet")),
    ("gzip.parquet", include_bytes!("fixtures/gzip.parquet")),
    ("zstd.parquet", include_bytes!("fixtures/zstd.parquet")),
];

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        for (name, content) in files {
            folder.add(name, content);
        }
        folder
    }

    fn add(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Each argument is `NAME` or `LABEL=NAME`.
    fn try_read(&self, arguments: &[&str], options: &Options) -> Result<Reading, Error> {
        let source = |argument: &&str| {
            let (label, name) = argument.split_at(argument.find('=').map_or(0, |at| at + 1));
            Source::parse(format!("{label}{}", self.path(name).display()).as_ref())
        };
        read(&arguments.iter().map(source).collect::<Vec<_>>(), options, &|_| {})
    }

    fn read(&self, arguments: &[&str]) -> Reading {
        self.try_read(arguments, &Options::default()).unwrap()
    }
}

fn optional() -> Options {
    Options { labels_optional: true, ..Options::default() }
}

fn file(name: &str, content: impl AsRef<[u8]>) -> Reading {
    read_bytes(name, content.as_ref(), &Options::default()).unwrap()
}

fn refusal(name: &str, content: impl AsRef<[u8]>) -> String {
    read_bytes(name, content.as_ref(), &Options::default()).unwrap_err().to_string()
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
fn assert_says(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "{message:?} does not say {part:?}");
    }
}
