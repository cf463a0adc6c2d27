//! One file, on disk or in an archive: recognises it and hands it to its reader.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use crate::archive::{self, Meter};
use crate::batch::{Batch, HomeKind};
use crate::error::At;
use crate::format::{self, Format};
use crate::options::Context;
use crate::{Error, index, limits, mail, paths, table};

/// Enough to recognise a file, and the whole of most mails.
const HEAD_BYTES: usize = 64 << 10;

/// A file's name, and how it was come by.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub name: &'a str,
    /// The user named this very file, and not a folder or an archive that holds it.
    pub alone: bool,
    /// Layers of packing around it, and the meter of what they expand to.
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
    /// The same file, for formats that are read from the end.
    on_disk: Option<&'a File>,
}

impl<'a> Input<'a> {
    pub(crate) fn new(rest: &'a mut dyn Read, on_disk: Option<&'a File>) -> io::Result<Input<'a>> {
        let mut head = Vec::with_capacity(HEAD_BYTES);
        rest.take(HEAD_BYTES as u64).read_to_end(&mut head)?;
        Ok(Input { head, rest, on_disk })
    }

    pub(crate) fn stream(self) -> impl Read + 'a {
        io::Cursor::new(self.head).chain(self.rest)
    }

    /// The file on disk at its start, unless it is a pipe or inside an archive.
    pub(crate) fn rewound(&self) -> Option<&'a File> {
        self.on_disk.filter(|file| { *file }.rewind().is_ok())
    }

    /// Every byte, or `None` if there are more than `limit`.
    fn bytes_up_to(mut self, limit: usize) -> io::Result<Option<Vec<u8>>> {
        if self.head.len() == HEAD_BYTES {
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

pub(crate) fn read_path(
    path: &Path,
    entry: Entry,
    cx: Context,
    batch: &mut Batch,
) -> Result<(), Error> {
    if ignore(entry, batch) {
        return Ok(());
    }
    let file = match File::open(path) {
        Ok(file) => file,
        Err(cause) if entry.alone => return Err(Error::unopened(path, cause)),
        Err(cause) => {
            batch.account.skip(entry.name, cause.to_string());
            return Ok(());
        }
    };
    read(Input::new(&mut &file, Some(&file)).at(path.display())?, entry, cx, batch)
}

/// Opens what has to be one file.
pub(crate) fn open(path: &Path) -> Result<File, Error> {
    let opened =
        if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
    opened.map_err(|cause| Error::unopened(path, cause))
}

/// Notes a readme or a system file, unless the user asked for it by name.
pub(crate) fn ignore(entry: Entry, batch: &mut Batch) -> bool {
    let reason = paths::reason_to_ignore(paths::split(entry.name).1).filter(|_| !entry.alone);
    reason.map(|reason| batch.account.ignore(entry.name, reason)).is_some()
}

pub(crate) fn read(
    input: Input,
    entry: Entry,
    cx: Context,
    batch: &mut Batch,
) -> Result<(), Error> {
    let name = entry.name;
    let result = match format::recognise(&input.head, entry, cx) {
        format @ (Format::Gzip | Format::Bzip2) => {
            archive::decompress(format, input, entry, |input, entry| read(input, entry, cx, batch))
        }
        Format::Tar => archive::read_tar(input, entry, cx, batch),
        Format::Zip => archive::read_zip(input, entry, cx, batch),
        Format::Table(kind) => table::read_messages(kind, input, entry, cx, batch),
        Format::Index => index::read(&input.whole().at(name)?, name, cx, batch),
        Format::Mbox => mail::read_mbox(&mut input.stream(), name, cx, batch),
        Format::Message => {
            match input.bytes_up_to(limits::MESSAGE_BYTES).at(name)? {
                Some(bytes) => read_message(&bytes, name, cx, batch),
                None => batch.account.skip(name, limits::too_large("it", limits::MESSAGE_BYTES)),
            }
            Ok(())
        }
        Format::Unreadable(reason) if entry.alone => Err(Error::new(name, reason)),
        Format::Unreadable(reason) => {
            batch.account.skip(name, reason);
            Ok(())
        }
    };
    match result {
        Err(error) if error.holds_no_messages && !entry.alone => {
            batch.account.ignore(error.place, error.cause);
            batch.account.warn(
                "some tables were passed over, as no messages were found in them. To see why, \
                 read one by its own path",
            );
            Ok(())
        }
        result => result,
    }
}

/// A file that is one message. Its name may hold its label and its date.
pub(crate) fn read_message(bytes: &[u8], path: &str, cx: Context, batch: &mut Batch) {
    let (folder, name) = paths::split(path);
    if let Some(mut message) = mail::read(bytes, path.to_owned(), cx, batch) {
        message.date = message.date.or_else(|| {
            paths::date_in_name(name).inspect(|_| batch.account.guess("dates from file names"))
        });
        if cx.label.is_none() {
            message.label = paths::label_in_name(name)
                .inspect(|_| batch.account.guess("labels from file names"));
        }
        batch.messages.push(message);
        batch.settle(folder, HomeKind::Folder);
    }
}
