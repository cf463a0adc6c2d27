//! What has been read so far. Each thread fills a batch of its own, and they join in order.

use std::collections::BTreeSet;
use std::ops::Range;

use rayon::prelude::*;
use spamlab_corpus::{Label, Message};

use crate::marks::Marks;
use crate::undecodable::Undecodable;
use crate::{Account, Error};

#[derive(Default)]
pub(crate) struct Batch {
    pub messages: Vec<Message>,
    pub account: Account,
    /// Between them they cover `messages`, in order.
    pub homes: Vec<Home>,
    pub indexes: Vec<Index>,
    /// Every label met in a Gmail export.
    pub gmail_labels: BTreeSet<Label>,
    /// The id of each mail that has a `Message-ID` header, and that header.
    pub message_ids: Vec<(String, Vec<u8>)>,
    pub marks: Marks,
    pub undecodable: Undecodable,
}

/// The folder or file that a run of messages came from. Its path may be their label.
pub(crate) struct Home {
    pub path: String,
    pub kind: HomeKind,
    pub messages: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum HomeKind {
    Folder,
    /// The `cur` or `new` of a Maildir.
    Maildir,
    Mbox,
    Gmail,
    /// A file of one message a line.
    Lines,
    Table,
}

impl HomeKind {
    /// For the account, where a home's name gave its label.
    pub(crate) fn source_of_labels(self) -> &'static str {
        match self {
            HomeKind::Folder | HomeKind::Maildir => "labels from folder names",
            _ => "labels from file names",
        }
    }
}

/// A list of files and their labels.
pub(crate) struct Index {
    pub name: String,
    pub lines: Vec<IndexLine>,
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

    /// Gives a home to the messages added since the last call.
    pub(crate) fn settle(&mut self, path: &str, kind: HomeKind) {
        let (start, end) =
            (self.homes.last().map_or(0, |home| home.messages.end), self.messages.len());
        match self.homes.last_mut() {
            Some(last) if last.path == path && last.kind == kind => last.messages.end = end,
            _ if start == end => {}
            _ => self.homes.push(Home { path: path.to_owned(), kind, messages: start..end }),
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
        self.homes.extend(later.homes.into_iter().map(|home| Home {
            messages: home.messages.start + offset..home.messages.end + offset,
            ..home
        }));
        self.account.append(later.account);
        self.indexes.extend(later.indexes);
        self.gmail_labels.extend(later.gmail_labels);
        self.message_ids.extend(later.message_ids);
        self.marks.append(later.marks);
        self.undecodable.append(later.undecodable);
    }

    /// Takes out the messages for which there is a `reason`, and returns their ids with it.
    pub(crate) fn remove<R>(
        &mut self,
        mut reason: impl FnMut(&Home, &Message) -> Option<R>,
    ) -> Vec<(String, R)> {
        let (mut all, mut removed) = (std::mem::take(&mut self.messages).into_iter(), Vec::new());
        self.messages.reserve(all.len());
        for home in std::mem::take(&mut self.homes) {
            for message in all.by_ref().take(home.messages.len()) {
                match reason(&home, &message) {
                    Some(reason) => removed.push((message.id, reason)),
                    None => self.messages.push(message),
                }
            }
            self.settle(&home.path, home.kind);
        }
        removed
    }

    /// Closes the account of a reading that kept `kept` records.
    pub(crate) fn close(&mut self, kept: usize) -> Account {
        self.marks.report(&mut self.account);
        self.undecodable.report(kept, &mut self.account);
        (self.account.messages, self.account.seen) = (kept, kept + self.account.skipped.len());
        std::mem::take(&mut self.account)
    }
}
