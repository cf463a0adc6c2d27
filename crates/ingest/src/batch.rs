//! What has been read so far. Each thread fills its own batch, and the batches are merged in order.

use std::collections::BTreeSet;
use std::ops::Range;

use rayon::prelude::*;
use spamlab_corpus::{Label, Message};

use crate::marks::Marks;
use crate::undecodable::Undecodable;
use crate::{Account, Error, paths};

#[derive(Default)]
pub(crate) struct Batch {
    pub messages: Vec<Message>,
    pub account: Account,
    /// Their ranges cover all of `messages`, in order.
    pub origins: Vec<Origin>,
    pub indexes: Vec<Index>,
    /// Whether an index has given any labels.
    pub has_index: bool,
    /// Every label seen in a Gmail export.
    pub gmail_labels: BTreeSet<Label>,
    /// The id of each mail that has a `Message-ID` header, and that header.
    pub message_ids: Vec<(String, Vec<u8>)>,
    pub marks: Marks,
    pub undecodable: Undecodable,
}

/// The folder or file that a run of messages came from. Its path may be their label.
pub(crate) struct Origin {
    pub path: String,
    pub kind: OriginKind,
    pub messages: Range<usize>,
}

impl Origin {
    /// The file that one of its messages is in.
    pub(crate) fn file_of<'a>(&'a self, message: &'a Message) -> &'a str {
        if self.kind == OriginKind::Folder { &message.id } else { &self.path }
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
pub(crate) struct Index {
    pub name: String,
    pub lines: Vec<IndexLine>,
}

impl Index {
    /// The id of each line's message. Paths are relative to the index's folder.
    pub(crate) fn ids(&self) -> impl Iterator<Item = String> {
        self.lines.iter().map(|line| paths::join(paths::split(&self.name).0, &line.path))
    }
}

pub(crate) struct IndexLine {
    pub number: usize,
    pub label: Label,
    pub path: String,
}

impl Batch {
    /// Reads the items on all threads, and adds them in their order.
    pub(crate) fn read_each<T: Sync>(
        &mut self,
        items: &[T],
        read: impl Fn(&T, &mut Batch) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        if let [only] = items {
            return read(only, self);
        }
        let batches: Vec<Result<Batch, Error>> = items
            .par_chunks((items.len() / 64).clamp(1, 64))
            .map(|chunk| {
                let mut batch = Batch::default();
                chunk.iter().try_for_each(|item| read(item, &mut batch)).map(|()| batch)
            })
            .collect();
        self.messages.reserve(items.len());
        batches.into_iter().try_for_each(|batch| batch.map(|batch| self.append(batch)))
    }

    /// Records the origin of the messages added since the last call.
    pub(crate) fn assign_origin(&mut self, path: &str, kind: OriginKind) {
        let start = self.origins.last().map_or(0, |origin| origin.messages.end);
        let end = self.messages.len();
        match self.origins.last_mut() {
            Some(last) if last.path == path && last.kind == kind => last.messages.end = end,
            _ if start == end => {}
            _ => self.origins.push(Origin { path: path.to_owned(), kind, messages: start..end }),
        }
    }

    pub(crate) fn add_messages(&mut self, mut messages: Vec<Message>) {
        if self.messages.capacity() == 0 {
            self.messages = messages;
        } else {
            self.messages.append(&mut messages);
        }
    }

    pub(crate) fn append(&mut self, later: Batch) {
        let offset = self.messages.len();
        self.add_messages(later.messages);
        self.origins.extend(later.origins.into_iter().map(|origin| Origin {
            messages: origin.messages.start + offset..origin.messages.end + offset,
            ..origin
        }));
        self.account.append(later.account);
        self.indexes.extend(later.indexes);
        self.has_index |= later.has_index;
        self.gmail_labels.extend(later.gmail_labels);
        self.message_ids.extend(later.message_ids);
        self.marks.append(later.marks);
        self.undecodable.append(later.undecodable);
    }

    /// Removes each message for which `reason` returns something, and returns their ids and
    /// reasons.
    pub(crate) fn remove<R>(
        &mut self,
        mut reason: impl FnMut(&Origin, &Message) -> Option<R>,
    ) -> Vec<(String, R)> {
        let (mut all, mut removed) = (std::mem::take(&mut self.messages).into_iter(), Vec::new());
        self.messages.reserve(all.len());
        for origin in std::mem::take(&mut self.origins) {
            for message in all.by_ref().take(origin.messages.len()) {
                match reason(&origin, &message) {
                    Some(reason) => removed.push((message.id, reason)),
                    None => self.messages.push(message),
                }
            }
            self.assign_origin(&origin.path, origin.kind);
        }
        removed
    }

    /// Removes each message for which there is a `reason`, and notes its file as ignored.
    pub(crate) fn ignore_files(
        &mut self,
        reason: impl Fn(&Origin, &Message) -> Option<&'static str>,
    ) {
        let mut files = self.remove(|origin, message| {
            reason(origin, message).map(|reason| (origin.file_of(message).to_owned(), reason))
        });
        files.dedup_by(|a, b| a.1 == b.1);
        files.into_iter().for_each(|(_, (file, reason))| self.account.ignore(file, reason));
    }

    /// Completes the account and returns it. `kept` is the number of records kept.
    pub(crate) fn close(&mut self, kept: usize) -> Account {
        self.marks.report(&mut self.account);
        self.undecodable.report(kept, &mut self.account);
        (self.account.messages, self.account.seen) = (kept, kept + self.account.skipped.len());
        std::mem::take(&mut self.account)
    }
}
