//! Reads what the command line names, and says what was read.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use spamlab_classifier::ReadingOptions;
use spamlab_corpus::{Corpus, Message};
use spamlab_ingest::{Account, Options, Reading, Skip, Source};
use spamlab_report::{Inspection, Unread, terminal};
use spamlab_splitter::{Dataset, Settings, Similarity, Split};

use crate::output::{note, progress, warn};
use crate::{builtin, doubts};

#[derive(Args, Clone, Default)]
pub(crate) struct ReadFlags {
    /// The column that holds the text, where it is not found by itself
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    pub(crate) text_column: Option<String>,
    /// The column that holds the label, where it is not found by itself
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    pub(crate) label_column: Option<String>,
    /// The encoding of files that do not declare one, such as windows-1252 [default: UTF-8]
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    pub(crate) encoding: Option<String>,
    /// Let the classifier see a mail's other headers too, not just its subject and body
    #[arg(long, help_heading = "Reading")]
    pub(crate) headers: bool,
}

/// For commands that also compare messages with each other.
#[derive(Args)]
pub(crate) struct DatasetFlags {
    #[command(flatten)]
    pub(crate) read: ReadFlags,
    /// Messages that share at least this much of their words are near copies [default: 0.8]
    #[arg(long, value_name = "SHARE")]
    pub(crate) similarity: Option<Similarity>,
}

impl ReadFlags {
    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        options.text_column.clone_from(&self.text_column);
        options.label_column.clone_from(&self.label_column);
        options.encoding.clone_from(&self.encoding);
        options.headers = self.headers;
        options
    }

    pub(crate) fn unlabelled(&self) -> Options {
        let mut options = self.options();
        options.labels_optional = true;
        options
    }

    pub(crate) fn for_model(&self) -> ReadingOptions {
        let mut reading = ReadingOptions::default();
        ReadFlags {
            text_column: reading.text_column,
            label_column: reading.label_column,
            encoding: reading.encoding,
            ..
        } = self.clone();
        reading
    }

    pub(crate) fn corpus(&self, arguments: &[OsString]) -> Result<Corpus> {
        labelled(announce(read(arguments, &self.options())?, self.headers), arguments)
    }
}

impl DatasetFlags {
    pub(crate) fn settings(&self) -> Settings {
        Settings::new(self.read.headers, self.similarity.unwrap_or_default())
    }

    /// With no arguments, the built-in teaching corpus.
    pub(crate) fn dataset(&self, arguments: &[OsString]) -> Result<Dataset> {
        let corpus = self.read.corpus(arguments)?;
        doubts::warn_if_one_label(&corpus);
        Ok(dataset(corpus, self.settings()))
    }

    pub(crate) fn given_split(&self, train: &[OsString], test: &[OsString]) -> Result<Split> {
        self.split_of(self.read.corpus(train)?, self.read.corpus(test)?)
    }

    pub(crate) fn split_of(&self, train: Corpus, test: Corpus) -> Result<Split> {
        doubts::warn_if_labels_differ(&train, &test);
        Ok(Split::given(train, test, self.settings(), Some(progress::bar()))?)
    }
}

pub(crate) fn dataset(corpus: Corpus, settings: Settings) -> Dataset {
    Dataset::with_progress(corpus, settings, progress::bar())
}

pub(crate) fn labelled(messages: Vec<Message>, arguments: &[OsString]) -> Result<Corpus> {
    Corpus::new(messages).with_context(|| quoted(arguments))
}

pub(crate) fn read(
    arguments: &[OsString],
    options: &Options,
) -> Result<Reading, spamlab_ingest::Error> {
    let sources = builtin::sources(arguments)?;
    let bar = progress::bar();
    bar.start("reading", 0);
    spamlab_ingest::read(&sources, options, &|messages| bar.advance(messages))
}

/// Says in one line what was read and guessed, and passes on any warnings.
pub(crate) fn announce(
    Reading { messages, account, .. }: Reading,
    wanted_headers: bool,
) -> Vec<Message> {
    let mut summary = summary(&account, messages.len());
    count_labels(&mut summary, &messages);
    tell(&summary);
    if wanted_headers && messages.iter().all(|message| message.headers.is_empty()) {
        warn(
            "--headers is in force, but this mail has none. Use raw mail, or a split made with --headers.",
        );
    }
    messages
}

pub(crate) fn tell(summary: &Inspection) {
    note(&terminal::reading(summary));
    summary.warnings.iter().for_each(warn);
}

pub(crate) fn summary(account: &Account, messages: usize) -> Inspection {
    let unread = |list: &[Skip]| {
        list.iter()
            .map(|skip| Unread { place: skip.place.clone(), reason: skip.reason.clone() })
            .collect()
    };
    let mut summary = Inspection::default();
    (summary.seen, summary.messages) = (account.seen, messages);
    (summary.skipped, summary.ignored) = (unread(&account.skipped), unread(&account.ignored));
    summary.formats.clone_from(&account.formats);
    summary.guesses.clone_from(&account.guesses);
    summary.warnings.clone_from(&account.warnings);
    summary
}

pub(crate) fn count_labels(summary: &mut Inspection, messages: &[Message]) {
    for message in messages {
        match &message.label {
            Some(label) => *summary.labels.entry(label.clone()).or_default() += 1,
            None => summary.unlabelled += 1,
        }
    }
}

/// The files and folders that the arguments name.
pub(crate) fn paths<'a>(arguments: impl IntoIterator<Item = &'a OsString>) -> Vec<PathBuf> {
    arguments.into_iter().map(|argument| Source::parse(argument).path().to_owned()).collect()
}

/// The arguments as they could be typed again.
pub(crate) fn quoted(arguments: &[OsString]) -> String {
    let quote = |argument: &OsString| {
        let text = argument.to_string_lossy();
        let plain = !text.is_empty()
            && text.chars().all(|c| c.is_alphanumeric() || "_-./\\=:,+@%".contains(c));
        if plain { text.into_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
    };
    arguments.iter().map(quote).collect::<Vec<_>>().join(" ")
}
