//! Takes one source through the first three stages: each file is found, recognised and read.

use std::path::PathBuf;

use crate::batch::{Batch, OriginKind};
use crate::error::{At, Failure};
use crate::files::input::{self, Entry, Input};
use crate::files::place::Place;
use crate::files::{archive, folder};
use crate::format::{self, Format};
use crate::mailboxes::{maildir, proton};
use crate::settings::Context;
use crate::source::Content;
use crate::{Error, Source, index, limits, mail, paths, table};

/// `name` is the prefix of its messages' ids. Files under `except` are not read.
pub(crate) fn read_source(
    source: &Source,
    name: &str,
    except: &[PathBuf],
    cx: Context,
) -> Result<Batch, Error> {
    let (place, mut batch) = (&source.place, Batch::default());
    match &source.content {
        Content::Messages { format, messages } => {
            batch.account.format(format);
            batch.add_messages(messages.to_vec());
            batch.assign_origin(name, OriginKind::Table);
        }
        Content::Bytes => read_file(place, Entry::alone(name), cx, &mut batch)?,
        _ if place.is_folder() => {
            let mut files = folder::list(place, name, &mut batch.account)?;
            files.retain(|(_, file)| !except.iter().any(|part| file.path.starts_with(part)));
            batch.read_each(&files, |(name, file), batch| {
                read_file(file, Entry::in_folder(name), cx, batch)
            })?;
        }
        _ => {
            read_file(place, Entry::alone(name), cx, &mut batch)?;
            if let Some(index) = batch.indexes.pop_if(|index| index.name == name) {
                index::follow(index, place, cx, &mut batch)?;
            }
        }
    }
    Ok(batch)
}

fn read_file(place: &Place, entry: Entry, cx: Context, batch: &mut Batch) -> Result<(), Error> {
    if input::ignore(entry, &mut batch.account) {
        return Ok(());
    }
    let mut file = match place.open() {
        Ok(file) => file,
        Err(cause) if entry.alone => return Err(Error::unopened(place, cause)),
        Err(cause) => {
            batch.account.skip(entry.name, cause);
            return Ok(());
        }
    };
    let input = Input::new(&mut file, Some(place)).at(place.path.display());
    match input.and_then(|input| read(input, entry, cx, batch)) {
        // Dovecot may compress each mail. A damaged one is skipped, like any bad record.
        Err(error) if maildir::holds(entry.name) => batch.account.skip(entry.name, error.cause),
        outcome => return outcome,
    }
    Ok(())
}

fn read(input: Input, entry: Entry, cx: Context, batch: &mut Batch) -> Result<(), Error> {
    let name = entry.name;
    let read_member = |input: Input, entry: Entry, batch: &mut Batch| read(input, entry, cx, batch);
    let result = match format::recognise(&input.head, entry, cx) {
        Format::Compressed(how) => {
            archive::decompress(how, input, entry, |input, entry| read(input, entry, cx, batch))
        }
        Format::Tar => archive::read_tar(input, entry, &read_member, batch),
        Format::Zip => archive::read_zip(input, entry, &read_member, batch),
        Format::Table(kind) => table::read_messages(kind, input, entry, cx, batch),
        Format::Index => index::read(&input.whole().at(name)?, name, cx, batch),
        Format::Mbox => mail::read_mbox(&mut input.stream(), name, cx, batch),
        Format::Message => {
            match input.bytes_up_to(limits::MESSAGE_BYTES).at(name)? {
                Some(bytes) => mail::read_file(&bytes, name, cx, batch),
                None => batch.account.skip(name, limits::too_large("it", limits::MESSAGE_BYTES)),
            }
            Ok(())
        }
        Format::ProtonMetadata if cx.label.is_none() && !cx.options.labels_optional => {
            Err(Error::new(paths::split(name).0, proton::refusal()))
        }
        Format::ProtonMetadata => {
            batch.account.ignore(name, "a mail program's own file");
            Ok(())
        }
        Format::Unreadable(reason) if entry.alone => Err(Error::new(name, reason)),
        Format::Unreadable(reason) => {
            batch.account.skip(name, reason);
            Ok(())
        }
    };
    match result {
        Err(error) if error.kind == Failure::NoMessages && !entry.alone => {
            batch.account.ignore(error.place, error.cause);
            batch.account.warn(
                "some tables were ignored because no messages were found in them. To see why, \
                 read one by its own path",
            );
            Ok(())
        }
        result => result,
    }
}
