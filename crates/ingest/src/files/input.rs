//! One file, on its own or in an archive.

use std::io::{self, Read};

use super::meter::Meter;
use super::place::Place;
use crate::{Account, limits, mailboxes, paths};

/// Enough to recognise a file, and the whole of most mails.
const HEAD_BYTES: usize = 64 << 10;

/// A file's name, and how it was reached.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub name: &'a str,
    /// The user named this file itself, and not a folder or an archive that holds it.
    pub alone: bool,
    /// How many archives or compressed files enclose it. `meter` limits their total expansion.
    pub depth: usize,
    pub meter: Option<&'a Meter>,
}

impl<'a> Entry<'a> {
    pub(crate) fn alone(name: &'a str) -> Entry<'a> {
        Entry { name, alone: true, depth: 0, meter: None }
    }

    pub(crate) fn in_folder(name: &'a str) -> Entry<'a> {
        Entry { alone: false, ..Entry::alone(name) }
    }
}

/// A file whose start has been read in order to recognise it.
pub(crate) struct Input<'a> {
    pub head: Vec<u8>,
    rest: &'a mut dyn Read,
    /// `None` inside an archive.
    place: Option<&'a Place>,
}

impl<'a> Input<'a> {
    pub(crate) fn new(rest: &'a mut dyn Read, place: Option<&'a Place>) -> io::Result<Input<'a>> {
        let mut head = Vec::with_capacity(HEAD_BYTES);
        rest.take(HEAD_BYTES as u64).read_to_end(&mut head)?;
        Ok(Input { head, rest, place })
    }

    pub(crate) fn stream(self) -> impl Read + 'a {
        io::Cursor::new(self.head).chain(self.rest)
    }

    /// Where to reopen it, for formats that are read from the end. `None` for a pipe.
    pub(crate) fn seekable(&self) -> Option<&'a Place> {
        self.place.filter(|place| place.size().is_some())
    }

    /// Its size, where that is known without reading it.
    pub(crate) fn size(&self) -> Option<u64> {
        self.place?.size()
    }

    /// Every byte, or `None` if there are more than `limit`.
    pub(crate) fn bytes_up_to(mut self, limit: usize) -> io::Result<Option<Vec<u8>>> {
        if self.head.len() == HEAD_BYTES {
            if self.size().is_some_and(|size| size > limit as u64) {
                return Ok(None);
            }
            self.rest.take((limit - HEAD_BYTES) as u64).read_to_end(&mut self.head)?;
            if self.rest.read(&mut [0])? > 0 {
                return Ok(None);
            }
        }
        Ok(Some(self.head))
    }

    pub(crate) fn whole(self) -> io::Result<Vec<u8>> {
        self.bytes_up_to(limits::WHOLE_FILE_BYTES)?.ok_or_else(|| {
            let cause = limits::too_large("the file", limits::WHOLE_FILE_BYTES);
            io::Error::other(cause + ". Unpack it, or save it as CSV")
        })
    }
}

/// Whether to ignore a readme or a system file, which is then noted in `account`. A file that the
/// user named is never ignored.
pub(crate) fn ignore(entry: Entry, account: &mut Account) -> bool {
    let own = || mailboxes::is_support_file(entry.name).then_some("a mail program's own file");
    let reason =
        paths::reason_to_ignore(paths::split(entry.name).1).or_else(own).filter(|_| !entry.alone);
    reason.map(|reason| account.ignore(entry.name, reason)).is_some()
}
