//! The second stage: recognises a file from its first bytes and its name.

use spamlab_advice::{Advice, Setting, advice};

use crate::decode::decode;
use crate::files::archive::Compression;
use crate::files::input::Entry;
use crate::label_names::is_plain_label;
use crate::options::Context;
use crate::table::{self, TableKind};
use crate::{index, mail, paths};

#[derive(Debug)]
pub(crate) enum Format {
    Compressed(Compression),
    Tar,
    Zip,
    Table(TableKind),
    Index,
    Mbox,
    /// A mail, or plain text.
    Message,
    /// Recognised, but not something that can be read: the reason.
    Unreadable(Advice),
}

pub(crate) fn recognise(head: &[u8], entry: Entry, cx: Context) -> Format {
    let extension = paths::extension(entry.name);
    if let Some(format) = by_signature(head, &extension) {
        return format;
    }
    let (folder, name) = paths::split(entry.name);
    let in_maildir = paths::is_maildir_part(paths::split(folder).1);
    if extension == "eml" || extension == "emlx" {
        return Format::Message;
    }
    if mail::starts_with_envelope(head) {
        return if in_maildir { Format::Message } else { Format::Mbox };
    }
    match extension.as_str() {
        "csv" | "tsv" => return Format::Table(TableKind::Delimited),
        "json" | "jsonl" | "ndjson" => return Format::Table(TableKind::Json),
        _ if mail::is_mail(head) => return Format::Message,
        _ => {}
    }

    let start = decode(&head[..head.len().min(8192)], cx.encoding, &mut 0);
    let wants_labels = entry.alone && cx.label.is_none() && !cx.options.labels_optional;
    let may_be_index = wants_labels || name.starts_with("index");
    if let Some(kind) = table::plain_kind(&start, cx.options) {
        Format::Table(kind)
    } else if may_be_index && index::is_index(&start) {
        Format::Index
    } else if start.matches('\0').count() * 50 > start.len() {
        let encoding = Setting::Encoding.to("utf-16le");
        Format::Unreadable(advice!["it is not text. If it is UTF-16, try ", encoding])
    } else if extension == "mbox" {
        Format::Mbox
    } else if !entry.alone || cx.options.labels_optional {
        Format::Message
    } else if cx.label.is_some() || is_named_for_a_label(name) {
        Format::Table(TableKind::Lines)
    } else {
        Format::Table(TableKind::Delimited)
    }
}

/// `spam.txt` is; `spam_corpus.txt` is not.
fn is_named_for_a_label(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default();
    is_plain_label(stem)
}

pub(crate) fn by_signature(head: &[u8], extension: &str) -> Option<Format> {
    Some(match head {
        [0x1f, 0x8b, ..] => Format::Compressed(Compression::Gzip),
        [b'B', b'Z', b'h', b'1'..=b'9', 0x31, 0x41, ..]
        | [b'B', b'Z', b'h', b'1'..=b'9', 0x17, 0x72, ..] => Format::Compressed(Compression::Bzip2),
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => kind_of_zip(head, extension),
        [b'P', b'A', b'R', b'1', 0..0x20, ..] => Format::Table(TableKind::Parquet),
        [0xfd, b'7', b'z', b'X', b'Z', ..]
        | [b'7', b'z', 0xbc, 0xaf, ..]
        | [0x28, 0xb5, 0x2f, 0xfd, ..]
        | [b'R', b'a', b'r', b'!', 0x1a, ..] => {
            Format::Unreadable("xz, 7z, zstd and rar archives are not read. Unpack it first".into())
        }
        [0xd0, 0xcf, 0x11, 0xe0, ..] | [b'!', b'B', b'D', b'N', ..] => Format::Unreadable(
            "xls, msg and pst files are not read. Save it as xlsx, CSV, eml or mbox".into(),
        ),
        [0x89, b'P', b'N', b'G', ..]
        | [0xff, 0xd8, 0xff, ..]
        | [b'G', b'I', b'F', b'8', _, b'a', ..]
        | [b'%', b'P', b'D', b'F', b'-', ..] => {
            Format::Unreadable("it is a picture or a PDF".into())
        }
        _ if head.starts_with(b"spamlab model\n") => Format::Unreadable(advice![
            "it is a saved model. Give it with ",
            Setting::Model,
            " to classify or evaluate"
        ]),
        _ if matches!(head.get(257..263), Some(b"ustar\0" | b"ustar ")) => Format::Tar,
        _ if extension == "tar" || extension == "tgz" || extension == "tbz2" => Format::Tar,
        _ if extension == "zip" => Format::Zip,
        _ => return None,
    })
}

/// Workbooks are zip files too. The first name in a zip starts at byte 30.
fn kind_of_zip(head: &[u8], extension: &str) -> Format {
    let starts = |name: &str| head.get(30..).is_some_and(|rest| rest.starts_with(name.as_bytes()));
    let is_office = ["[Content_Types].xml", "_rels/", "docProps/", "xl/"].into_iter().any(starts);
    match extension {
        "docx" | "pptx" | "odt" | "xlsb" | "numbers" => Format::Unreadable(
            "this kind of document is not read. Save it as xlsx, CSV or text".into(),
        ),
        _ if starts("mimetypeapplication/vnd.oasis.opendocument.spreadsheet") => {
            Format::Table(TableKind::Ods)
        }
        "ods" => Format::Table(TableKind::Ods),
        "xlsx" | "xlsm" => Format::Table(TableKind::Xlsx),
        _ if is_office => Format::Table(TableKind::Xlsx),
        _ => Format::Zip,
    }
}
