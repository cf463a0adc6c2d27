//! From sources to messages, with an account of the reading.

use spamlab_advice::{Setting, advice};
use spamlab_corpus::{Corpus, Message, Origin};
use spamlab_ingest::{Reading, Source};

use crate::{Error, Notes, Options, Result, builtin, headers};

/// Messages as they were read, in the order of the input. They need not have labels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Messages {
    /// The messages.
    pub list: Vec<Message>,
    /// What was read, guessed and skipped.
    pub notes: Notes,
    /// Where they came from.
    pub origin: Origin,
    /// Whether classifiers are to see their other headers.
    pub(crate) headers: bool,
}

/// Reads labelled mail as [`crate::read`] does, but only to look at it.
pub fn inspect(
    sources: impl IntoIterator<Item: Into<Source>>,
    options: &Options,
) -> Result<Messages> {
    Messages::read(&resolved(sources), false, options)
}

/// Reads mail that need not have labels. A lone text file is one message.
pub fn read_unlabelled(
    sources: impl IntoIterator<Item: Into<Source>>,
    options: &Options,
) -> Result<Messages> {
    Messages::read(&resolved(sources), true, options)
}

pub(crate) fn resolved(sources: impl IntoIterator<Item: Into<Source>>) -> Vec<Source> {
    sources.into_iter().map(|source| builtin::resolved(source.into())).collect()
}

impl Messages {
    pub(crate) fn read(
        sources: &[Source],
        labels_optional: bool,
        options: &Options,
    ) -> Result<Messages> {
        let progress = options.progress.as_deref();
        progress.inspect(|progress| progress.start("reading", 0));
        let advance = |messages| _ = progress.inspect(|progress| progress.advance(messages));
        let reading = spamlab_ingest::Options { labels_optional, ..options.for_ingest() };
        let Reading { messages, account, .. } = spamlab_ingest::read(sources, &reading, &advance)?;

        let mut notes = Notes::of(&account, messages.len());
        let counts = &mut notes.readings[0];
        for message in &messages {
            match &message.label {
                Some(label) => *counts.labels.entry(label.clone()).or_default() += 1,
                None => counts.unlabelled += 1,
            }
        }
        if options.headers && messages.iter().all(|message| message.headers.is_empty()) {
            notes.warnings.push(advice![
                Setting::Headers,
                " is in force, but this mail has none. Use raw mail, or a split made with ",
                Setting::Headers,
                ".",
            ]);
        }
        let origin = Origin {
            is_builtin: builtin::is_all_of(sources),
            is_mailbox: account.is_mailbox,
            text_column: account.text_column,
        };
        let mut messages = Messages { list: messages, notes, origin, headers: options.headers };
        if options.headers {
            headers::withhold(&mut messages, options);
        }
        Ok(messages)
    }

    /// `sources` are where they came from.
    pub(crate) fn into_corpus(self, sources: &[Source]) -> Result<(Corpus, Notes)> {
        let names = || sources.iter().map(Source::to_string).collect::<Vec<_>>().join(" ");
        let corpus = Corpus::new(self.list).map_err(|error| match sources {
            [] => error.into(),
            _ => Error::from(error).at(names()),
        })?;
        Ok((corpus.with_origin(self.origin), self.notes))
    }
}
