//! The mail that the command line names, and the flags that say how to read it.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use spamlab::splitter::Similarity;
use spamlab::{Mail, Options, Source, Task};

use crate::cli::flags::Flags;
use crate::cli::output::tell;

#[derive(Args)]
pub(crate) struct ReadFlags {
    /// The column that holds the text, where it is not found by itself
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    text_column: Option<String>,
    /// The column that holds the label, where it is not found by itself
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    label_column: Option<String>,
    /// The encoding of files that do not declare one, such as windows-1252 [default: UTF-8]
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    encoding: Option<String>,
    /// Let the classifier see the headers that senders and relays write, not just subject and body
    #[arg(long, help_heading = "Reading")]
    headers: bool,
    /// Leave this header out
    #[arg(
        long,
        value_name = "NAME",
        value_delimiter = ',',
        requires = "headers",
        help_heading = "Reading"
    )]
    drop_header: Vec<String>,
    /// Read this header too
    #[arg(
        long,
        value_name = "NAME",
        value_delimiter = ',',
        requires = "headers",
        help_heading = "Reading"
    )]
    keep_header: Vec<String>,
}

impl Flags for ReadFlags {
    fn apply(&self, options: &mut Options) -> Result<()> {
        options.text_column = self.text_column.clone();
        options.label_column = self.label_column.clone();
        options.encoding = self.encoding.clone();
        options.headers = self.headers;
        options.drop_headers = self.drop_header.clone();
        options.keep_headers = self.keep_header.clone();
        Ok(())
    }
}

/// For commands that also compare messages with each other.
#[derive(Args)]
pub(crate) struct DatasetFlags {
    #[command(flatten)]
    read: ReadFlags,
    /// Messages that share at least this much of their words are near copies [default: 0.8]
    #[arg(long, value_name = "SHARE")]
    similarity: Option<Similarity>,
}

impl Flags for DatasetFlags {
    fn apply(&self, options: &mut Options) -> Result<()> {
        options.similarity = self.similarity.unwrap_or_default();
        self.read.apply(options)
    }
}

/// With no arguments, the teaching corpus.
pub(crate) fn sources(arguments: &[OsString]) -> Vec<Source> {
    if arguments.is_empty() {
        return vec![spamlab::builtin()];
    }
    arguments.iter().map(|argument| Source::parse(argument)).collect()
}

/// Reads a corpus for `task`, and says what was read.
pub(crate) fn corpus(arguments: &[OsString], task: Task, options: &Options) -> Result<Mail> {
    let mail = spamlab::read(sources(arguments), options)?;
    tell(&mail.notes(task));
    Ok(mail)
}

/// The files and folders that the arguments name.
pub(crate) fn paths<'a>(arguments: impl IntoIterator<Item = &'a OsString>) -> Vec<PathBuf> {
    arguments.into_iter().map(|argument| Source::parse(argument).path().to_owned()).collect()
}
