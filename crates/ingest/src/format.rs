//! The second stage: recognises a file from its first bytes and its name.

use itertools::Itertools;
use spamlab_common::{Advice, Setting, advice};
use spamlab_corpus::Label;

use crate::decode::{decode, starts_in_any_case};
use crate::files::archive;

use crate::label_names::{is_plain_label, words};
use crate::mailboxes::{maildir, proton, thunderbird};
use crate::table::{self, TableKind};
use crate::{ReadContext, index, mail, paths};

pub(crate) enum Format {
    /// With gzip or bzip2.
    Compressed,
    Tar,
    Zip,
    Table(TableKind),
    Index,
    Mbox,
    /// A mail, or plain text.
    Message,
    /// A metadata file of a Proton Mail export.
    ProtonMetadata,
    /// A known format that is not supported, with the message to show.
    Unreadable(Advice),
}

pub(crate) fn recognise(head: &[u8], cx: ReadContext) -> Format {
    let extension = paths::extension(cx.name);
    if let Some(format) = by_signature(head, &extension) {
        return format;
    }
    let (folder, name) = paths::split(cx.name);
    if paths::is_in("eml emlx", &extension) || maildir::holds(cx.name) {
        return Format::Message;
    }
    if proton::is_support_file(cx.name, head) {
        return Format::ProtonMetadata;
    }
    let is_empty_mbox = || head.is_empty() && thunderbird::is_folder(cx.name, head);
    if mail::starts_with_envelope(head) || is_empty_mbox() {
        return Format::Mbox;
    }
    if let Some(kind) = table::kind_by_extension(&extension) {
        return Format::Table(kind);
    }
    if mail::is_mail(head) {
        return Format::Message;
    }

    let start = decode(&head[..head.len().min(8192)], cx.encoding, &mut 0);

    let stem = name.split('.').next().unwrap_or_default();
    let may_be_index = cx.alone && cx.needs_labels() || name.starts_with("index");
    if let Some(kind) = table::kind_by_content(&start, cx.options) {
        Format::Table(kind)
    } else if may_be_index && index::is_index(&start) {
        Format::Index
    } else if start.matches('\0').count() * 50 > start.len() {
        let encoding = Setting::Encoding.to("utf-16le");
        Format::Unreadable(advice!["it is not text. If it is UTF-16, try ", encoding])
    } else if extension == "mbox" {
        Format::Mbox
    } else if !cx.alone && is_list_name(name) && !is_plain_label(paths::split(folder).1) {
        Format::Table(TableKind::Lines)
    } else if !cx.alone || cx.options.labels_optional {
        Format::Message
    } else if cx.label.is_some()
        || is_plain_label(stem)
        || Label::new(stem).meaning().is_some() && !table::has_label_column(&start, cx.options)
    {
        Format::Table(TableKind::Lines)
    } else {
        Format::Table(TableKind::Delimited)
    }
}

/// In a folder, `spam.txt` and `ham-samples.txt` are lists. `spam1.txt` and `ham recipes.txt` are messages.
fn is_list_name(name: &str) -> bool {
    const LISTS: &str =
        "samples examples messages texts lines list data sms mails emails train test all";
    let name = Label::new(name);
    let others = words(&name).filter(|word| !paths::is_in(LISTS, word)).collect_vec();
    matches!(others[..], [.., "spam" | "ham" | "junk" | "nonspam", "txt"])
        && is_plain_label(&others[..others.len() - 1].join(" "))
        && !name.as_str().contains(|c: char| c.is_ascii_digit())
}

pub(crate) fn by_signature(head: &[u8], extension: &str) -> Option<Format> {
    let has_tar_mark = |mark: &[u8]| head.get(257..257 + mark.len()) == Some(mark);
    Some(match head {
        _ if archive::is_compressed(head) => Format::Compressed,
        _ if archive::is_zip(head) && is_document(head, extension) => Format::Unreadable(
            "this kind of document is not read. Save it as xlsx, CSV or text".into(),
        ),
        _ if let Some(kind) = table::binary_kind(head, extension) => Format::Table(kind),
        _ if archive::is_zip(head) => Format::Zip,
        _ if let Some(reason) = unsupported_kind(head) => Format::Unreadable(reason.into()),
        _ if head.starts_with(b"spamlab model\n") => Format::Unreadable(advice![
            "it is a saved model. Give it with ",
            Setting::Model,
            " to classify or evaluate"
        ]),
        // The NUL is part of the mark, since a text may have "gustar " at that offset.
        _ if has_tar_mark(b"ustar\0") || has_tar_mark(b"ustar  \0") => Format::Tar,
        // A text file with an archive's extension is read as text, not reported as a damaged
        // archive.
        _ if memchr::memchr(0, head).is_none() && head.contains(&b'\n') => return None,
        _ if paths::is_in("tar tgz tbz2", extension) => Format::Tar,
        _ if extension == "zip" => Format::Zip,
        _ => return None,
    })
}

/// For a format that is not supported, what it is and what to do.
fn unsupported_kind(head: &[u8]) -> Option<&'static str> {
    #[rustfmt::skip]
    const KINDS: [(&[&[u8]], &str); 8] = [
        (&[b"\xfd7zXZ", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd", b"Rar!\x1a", b"\x04\x22\x4d\x18"],
            "xz, 7z, zstd, lz4 and rar archives are not read. Unpack it first"),
        (&[b"\xd0\xcf\x11\xe0", b"!BDN"],
            "xls, msg and pst files are not read, nor workbooks with a password. Save it as xlsx, CSV, eml or mbox"),
        (&[b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"%PDF-"], "it is a picture or a PDF"),
        (&[b"ARROW1", b"FEA1", b"\xff\xff\xff\xff"], "Arrow and Feather files are not read. Save it as Parquet or CSV"),
        (&[b"Obj\x01", b"ORC", b"\x89HDF", b"PARE"], "Avro, ORC, HDF5 and encrypted Parquet files are not read. Save it as CSV"),
        (&[b"SQLite format 3"], "it is an SQLite database. Export the table as CSV"),
        (&[b"\x93NUMPY", b"\x80\x04\x95", b"\x80\x05\x95"], "NumPy and pickle files are not read. Save it as CSV"),
        (&[b"version https://git-lfs"], "it is a Git LFS pointer, and not the file itself. Fetch that with: git lfs pull"),
    ];
    let mut lines = head.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with(b"%")).unwrap_or_default();
    if starts_in_any_case(first, "@relation ") {
        return Some("Weka's ARFF files are not read. Save it as CSV in Weka");
    }
    // A text may start with the letters of a signature, as "PARENTS" does.
    let is_text = || str::from_utf8(head).is_ok_and(|text| !text.contains('\0'));
    let starts = |start: &&[u8]| {
        head.starts_with(start) && !(start.iter().all(u8::is_ascii_alphanumeric) && is_text())
    };
    KINDS.iter().find(|(signatures, _)| signatures.iter().any(starts)).map(|kind| kind.1)
}

/// Whether a zip file is a text document, slides, or a kind of workbook that is not read.
fn is_document(head: &[u8], extension: &str) -> bool {
    let holds = |part: &str| memchr::memmem::find(head, part.as_bytes()).is_some();
    let parts = ["word/document.xml", "ppt/presentation.xml", "xl/workbook.bin"];
    archive::is_office_file(head) && parts.into_iter().any(holds)
        || paths::is_in("docx pptx odt xlsb numbers", extension)
}
