//! From sources to messages, with an account of the reading.

use itertools::Itertools;
use spamlab_classifier::HeaderRule;
use spamlab_common::{Setting, Task, advice};
use spamlab_corpus::{Corpus, Message, Origin};
use spamlab_ingest::{Account, Inspection, ReadSettings, Reading, Sides, Skip, Source};

use super::builtin::{self, resolved};
use super::{headers, removed};
use crate::{Error, Notes, Options, Result};

/// Messages as they were read, in the order of the input. They need not have labels.
#[derive(Clone, Debug)]
pub struct Messages {
    /// The messages.
    pub list: Vec<Message>,
    /// What was read, guessed and skipped.
    pub notes: Notes,
    /// Where they came from.
    pub origin: Origin,
    /// Whether classifiers are to see their other headers.
    headers: bool,
}

/// Reads labelled mail as [`crate::read`] does, but only to look at it.
pub fn inspect(
    sources: impl IntoIterator<Item: Into<Source>>,
    options: &Options,
) -> Result<Messages> {
    let mut messages = Reader::new(&*options.plan(Task::Inspect)?).read(&resolved(sources))?;
    messages.notes.warnings.extend(messages.notes.merged_split(Task::Inspect));
    Ok(messages)
}

/// Reads mail that need not have labels. A lone text file is one message.
pub fn read_unlabelled(
    sources: impl IntoIterator<Item: Into<Source>>,
    options: &Options,
) -> Result<Messages> {
    let plan = options.plan(Task::Inspect)?;
    let mut reader = Reader::new(&plan);
    reader.settings.labels_optional = true;
    reader.read(&resolved(sources))
}

/// How to read: as the options say, unless a job or a saved model changes these fields.
pub(crate) struct Reader<'a> {
    options: &'a Options,
    pub settings: ReadSettings,
    pub header_rule: HeaderRule,
    pub removed: Vec<String>,
}

impl Reader<'_> {
    pub(crate) fn new(options: &Options) -> Reader<'_> {
        Reader {
            options,
            settings: options.read_settings(),
            header_rule: headers::rule(options),
            removed: options.remove.clone(),
        }
    }

    pub(crate) fn read(&self, sources: &[Source]) -> Result<Messages> {
        let (options, progress) = (self.options, self.options.progress());
        let removal = removed::removal_of(&self.removed)?;
        progress.start("reading", 0);
        let Reading { mut messages, account } =
            spamlab_ingest::read(sources, &self.settings, &|done| progress.advance(done))?;
        let origin = Origin {
            is_builtin: builtin::is_all_of(sources),
            is_mailbox: account.is_mailbox,
            text_column: account.text_column.clone(),
        };
        let mut notes = Notes::of(account);
        if options.headers {
            if messages.iter().all(|message| message.headers.is_empty()) {
                let cause =
                    " is on, but this mail has no headers. Use raw mail, or a split made with ";
                notes.warnings.push(advice![Setting::Headers, cause, Setting::Headers, "."]);
            }
            headers::withhold(&mut messages, &self.header_rule, options, &mut notes);
        }
        if let Some(removal) = removal {
            if !self.settings.labels_optional {
                removed::warn_of_missing(&options.remove, &messages, &mut notes);
            }
            removed::remove(&removal, &mut messages, &mut notes);
        }
        Ok(Messages { list: messages, notes, origin, headers: options.headers })
    }
}

impl Messages {
    /// What was read, guessed and skipped, with counts and a few samples.
    pub fn inspection(&self) -> Inspection {
        Inspection::of(&self.list, self.notes.readings[0].clone())
    }

    /// Each message with its distinct words, as a line of JSON.
    pub fn records(&self) -> impl Iterator<Item = String> {
        self.list.iter().map(|message| {
            // A split's files carry their headers along, whether or not they are to be words.
            let headers = if self.headers { &message.headers } else { "" };
            let words = [&message.text, headers].map(spamlab_tokenizer::words);
            let distinct =
                words.iter().flatten().map(|word| word.text.as_str()).unique().collect_vec();
            spamlab_ingest::message_json(message, Some(&distinct))
        })
    }

    /// If the files were those of a split, keeps its training side and returns its test side.
    /// Messages on neither side are skipped.
    pub(super) fn take_test_side(&mut self) -> Option<Messages> {
        let account = &mut self.notes.readings[0];
        let Sides { training, test, test_place } = account.sides.take()?;
        let list: Vec<Message> = self.list.extract_if(.., |one| test.contains(&one.id)).collect();
        for Message { id, .. } in self.list.extract_if(.., |one| !training.contains(&one.id)) {
            account
                .skipped
                .push(Skip { place: id, reason: "it is on neither side of the split".into() });
        }
        let guesses = vec![format!("the test side is in {test_place}").into()];
        let mut of_test =
            Account { formats: account.formats.clone(), guesses, ..Account::default() };
        account.count(&self.list);
        of_test.count(&list);
        Some(Messages { list, notes: Notes::of(of_test), origin: self.origin.clone(), ..*self })
    }

    /// An error names the `sources`.
    pub(super) fn into_corpus(self, sources: &[Source]) -> Result<(Corpus, Notes)> {
        let corpus = Corpus::new(self.list).map_err(|error| match sources {
            [] => error.into(),
            _ => Error::from(error).at(sources.iter().join(" ")),
        })?;
        Ok((corpus.with_origin(self.origin), self.notes))
    }
}
