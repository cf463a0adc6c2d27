//! Takes one source through the first three stages: each file is found, recognised and read.

use std::path::PathBuf;

use crate::batch::OriginKind;
use crate::error::{At, ReadFailure};
use crate::files::input::{self, Input};
use crate::files::place::FilePlace;
use crate::files::{archive, folder};
use crate::format::{self, Format};
use crate::mailboxes::{maildir, proton};
use crate::source::SourceContent;
use crate::{Batch, Error, ReadContext, Result, Source, index, limits, mail, paths, table};

/// Files under `except` are not read.
pub(crate) fn read_source(source: &Source, except: &[PathBuf], cx: ReadContext) -> Result<Batch> {
    let place = &source.place;
    let mut batch = Batch::default();
    match &source.content {
        SourceContent::Messages { format, messages } => {
            batch.account.format(format);
            batch.add(cx.name, OriginKind::Table, messages.to_vec());
        }
        SourceContent::Bytes => read_file(place, cx, &mut batch)?,
        _ if place.is_folder() => {
            let mut files = folder::list(place, cx.name, &mut batch.account)?;
            files.retain(|(_, file)| !except.iter().any(|part| file.path.starts_with(part)));
            batch
                .read_each(&files, |(name, file), batch| read_file(file, cx.member(name), batch))?;
        }
        _ => {
            read_file(place, cx, &mut batch)?;
            if let Some(index) = batch.indexes.pop_if(|index| index.name == cx.name) {
                index::follow(index, place, cx, &mut batch)?;
            }
        }
    }
    Ok(batch)
}

fn read_file(place: &FilePlace, cx: ReadContext, batch: &mut Batch) -> Result<()> {
    if input::ignore(cx, &mut batch.account) {
        return Ok(());
    }
    match place.open() {
        Ok(mut file) => {
            let input = Input::new(&mut file, Some(place)).at(place.path.display());
            match input.and_then(|input| read(input, cx, batch)) {
                // Dovecot may compress each mail. A damaged one is skipped, like any bad record.
                Err(error) if maildir::holds(cx.name) => batch.account.skip(cx.name, error.cause),
                result => result?,
            }
        }
        Err(cause) if cx.alone => return Err(Error::unopened(place, cause)),
        Err(cause) => batch.account.skip(cx.name, cause.to_string()),
    }
    Ok(())
}

fn read(input: Input, cx: ReadContext, batch: &mut Batch) -> Result<()> {
    let name = cx.name;
    match format::recognise(&input.head, cx) {
        Format::Compressed => archive::decompress(input, cx, |input, cx| read(input, cx, batch))?,
        Format::Tar => archive::read_tar(input, cx, read, batch)?,
        Format::Zip => archive::read_zip(input, cx, read, batch)?,
        Format::Table(kind) => match table::read_messages(kind, input, cx, batch) {
            Err(error) if error.kind == ReadFailure::NoMessages && !cx.alone => {
                batch.account.ignore(error.place, error.cause);
                batch.account.warn(
                    "some tables were ignored because no messages were found in them. To see why, \
                     read one by its own path",
                );
            }
            result => result?,
        },
        Format::Index => index::read(&input.whole().at(name)?, cx, batch)?,
        Format::Mbox => mail::read_mbox(&mut input.stream(), cx, batch)?,
        Format::Message => match input.bytes_up_to(limits::MESSAGE_BYTES).at(name)? {
            Some(bytes) => mail::read_file(&bytes, None, cx, batch),
            None => batch.account.skip(name, limits::too_large("it", limits::MESSAGE_BYTES)),
        },
        Format::ProtonMetadata if cx.needs_labels() => {
            return Err(Error::new(paths::split(name).0, proton::refusal()));
        }
        Format::ProtonMetadata => batch.account.ignore(name, "a mail program's own file"),
        Format::Unreadable(reason) if cx.alone => return Err(Error::new(name, reason)),
        Format::Unreadable(reason) => batch.account.skip(name, reason),
    }
    Ok(())
}
