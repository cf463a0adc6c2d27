//! What has been read so far. Each thread fills its own batch, and the batches are merged in order.

use std::collections::BTreeSet;

use itertools::Itertools;
use rayon::prelude::*;
use spamlab_corpus::figures::several;
use spamlab_corpus::{Label, Message};

use crate::undecodable::Undecodable;
use crate::{Account, Result, paths};

#[derive(Default)]
pub(crate) struct Batch {
    /// The messages, in runs that each came from one place.
    pub origins: Vec<MessageOrigin>,
    pub account: Account,
    pub indexes: Vec<LabelIndex>,
    /// Whether an index has given any labels.
    pub has_index: bool,
    /// Every label seen in a Gmail export.
    pub gmail_labels: BTreeSet<Label>,
    /// The id of each mail that has a `Message-ID` header, and that header.
    pub message_ids: Vec<(String, Vec<u8>)>,
    /// How many messages had an earlier filter's tag taken off.
    pub tagged: usize,
    /// How many were taken out of an earlier filter's report.
    pub wrapped: usize,
    pub undecodable: Undecodable,
}

/// A run of messages, and the folder or file that they came from. Its path may be their label.
pub(crate) struct MessageOrigin {
    pub path: String,
    pub kind: OriginKind,
    pub messages: Vec<Message>,
}

impl MessageOrigin {
    /// The file that one of its messages is in.
    pub(crate) fn file_of<'a>(&'a self, message: &'a Message) -> &'a str {
        if self.kind == OriginKind::Folder { &message.id } else { &self.path }
    }

    pub(crate) fn has_no_labels(&self) -> bool {
        self.messages.iter().all(|message| message.label.is_none())
    }

    /// Gives `label` to all its messages.
    pub(crate) fn set_label(&mut self, label: &Label) {
        for message in &mut self.messages {
            message.label = Some(label.clone());
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OriginKind {
    Folder,
    /// The `cur` or `new` of a Maildir.
    Maildir,
    Mbox,
    Gmail,
    /// A file of one message a line.
    Lines,
    Table,
}

impl OriginKind {
    /// The phrase for the account when an origin's name gave the label.
    pub(crate) fn source_of_labels(self) -> &'static str {
        match self {
            OriginKind::Folder | OriginKind::Maildir => "labels from folder names",
            _ => "labels from file names",
        }
    }
}

/// A list of files and their labels.
pub(crate) struct LabelIndex {
    pub name: String,
    pub lines: Vec<IndexLine>,
}

impl LabelIndex {
    /// The id of each line's message. Paths are relative to the index's folder.
    pub(crate) fn ids(&self) -> impl Iterator<Item = String> {
        self.lines.iter().map(|line| paths::join(paths::split(&self.name).0, &line.path))
    }
}

pub(crate) struct IndexLine {
    /// The index's name and the line's number.
    pub place: String,
    pub label: Label,
    pub path: String,
}

impl Batch {
    /// Reads the items on all threads, and adds them in their order.
    pub(crate) fn read_each<T: Sync>(
        &mut self,
        items: &[T],
        read: impl Fn(&T, &mut Batch) -> Result<()> + Sync,
    ) -> Result<()> {
        if let [only] = items {
            return read(only, self);
        }
        let batches: Vec<Result<Batch>> = items
            .par_chunks((items.len() / 64).clamp(1, 64))
            .map(|chunk| {
                let mut batch = Batch::default();
                chunk.iter().try_for_each(|item| read(item, &mut batch)).map(|()| batch)
            })
            .collect();
        for batch in batches {
            self.append(batch?);
        }
        Ok(())
    }

    pub(crate) fn messages(&self) -> impl Iterator<Item = &Message> {
        self.origins.iter().flat_map(|origin| &origin.messages)
    }

    /// Adds messages to the last run if that came from the same place, or else as a new one.
    pub(crate) fn add(&mut self, path: &str, kind: OriginKind, messages: Vec<Message>) {
        match self.origins.last_mut() {
            Some(last) if last.path == path && last.kind == kind => last.messages.extend(messages),
            _ if messages.is_empty() => {}
            _ => self.origins.push(MessageOrigin { path: path.to_owned(), kind, messages }),
        }
    }

    pub(crate) fn append(&mut self, later: Batch) {
        self.origins.extend(later.origins);
        self.account.append(later.account);
        self.indexes.extend(later.indexes);
        self.has_index |= later.has_index;
        self.gmail_labels.extend(later.gmail_labels);
        self.message_ids.extend(later.message_ids);
        self.tagged += later.tagged;
        self.wrapped += later.wrapped;
        self.undecodable.append(later.undecodable);
    }

    /// After messages were removed: drops the runs that are now empty, and joins those that meet.
    pub(crate) fn regroup(&mut self) {
        for origin in std::mem::take(&mut self.origins) {
            self.add(&origin.path, origin.kind, origin.messages);
        }
    }

    /// Removes each message for which there is a `reason`, and notes its file as ignored.
    pub(crate) fn ignore_files(
        &mut self,
        reason: impl Fn(&MessageOrigin, &Message) -> Option<&'static str>,
    ) {
        let mut ignored = Vec::new();
        for origin in &mut self.origins {
            let mut messages = std::mem::take(&mut origin.messages);
            messages.retain(|message| {
                let Some(reason) = reason(origin, message) else { return true };
                ignored.push((origin.file_of(message).to_owned(), reason));
                false
            });
            origin.messages = messages;
        }
        for (file, reason) in ignored.into_iter().dedup() {
            self.account.ignore(file, reason);
        }
        self.regroup();
    }

    /// Completes the account and returns it. `kept` is the number of records kept.
    pub(crate) fn close(mut self, kept: usize) -> Account {
        self.account.had_tags = self.tagged > 0;
        for (count, mark) in [(self.tagged, "marker"), (self.wrapped, "report")] {
            if count > 0 {
                let messages = several(count, "message");
                self.account.guess(format!("an earlier filter's {mark} removed from {messages}"));
            }
        }
        self.undecodable.report(kept, &mut self.account);
        Account { messages: kept, seen: kept + self.account.skipped.len(), ..self.account }
    }
}
