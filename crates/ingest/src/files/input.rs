//! One file, on its own or in an archive.

use std::io::{self, Read};

use super::memory;
use super::place::FilePlace;
use crate::{Account, ReadContext, limits, mailboxes, paths};

/// Enough to recognise a file, and the whole of most mails.
const HEAD_BYTES: usize = 64 << 10;

/// A file whose start has been read in order to recognise it.
pub(crate) struct Input<'a> {
    pub head: Vec<u8>,
    rest: &'a mut dyn Read,
    /// `None` inside an archive.
    place: Option<&'a FilePlace>,
}

impl<'a> Input<'a> {
    pub(crate) fn new(
        rest: &'a mut dyn Read,
        place: Option<&'a FilePlace>,
    ) -> io::Result<Input<'a>> {
        let mut head = Vec::with_capacity(HEAD_BYTES);
        rest.take(HEAD_BYTES as u64).read_to_end(&mut head)?;
        Ok(Input { head, rest, place })
    }

    pub(crate) fn stream(self) -> impl Read + 'a {
        io::Cursor::new(self.head).chain(self.rest)
    }

    /// Where to reopen it, for formats that are read from the end. A pipe, or a file in an archive,
    /// is first read into memory.
    pub(crate) fn into_seekable(self) -> io::Result<FilePlace> {
        match self.place.filter(|place| place.size().is_some()) {
            Some(place) => Ok(place.clone()),
            None => Ok(memory::file("input", self.whole()?)),
        }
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
pub(crate) fn ignore(cx: ReadContext, account: &mut Account) -> bool {
    let of_program = || mailboxes::is_support_file(cx.name).then_some("a mail program's own file");
    let reason = paths::reason_to_ignore(cx.name).or_else(of_program).filter(|_| !cx.alone);
    reason.map(|reason| account.ignore(cx.name, reason)).is_some()
}
