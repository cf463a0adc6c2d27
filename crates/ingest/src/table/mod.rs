//! Every table format is read into one `RawTable`, whose cells then move into messages.

pub(crate) mod carried;
mod columns;
mod dates;
mod delimited;
mod dialect;
mod grid;
pub(crate) mod header;
mod json;
mod labels;
mod lines;
mod messages;
pub(crate) mod names;
mod ods;
mod pages;
mod parquet;
mod swallowed;
mod xlsx;

pub(crate) use self::columns::chosen;
pub(crate) use self::dialect::has_label_column;
pub(crate) use self::grid::{RawTable, TableCell, TableRow};
pub(crate) use self::labels::{
    MEANING, agree, label_of, labels_in, warn_of_odd_labels, with_meaning,
};
use crate::batch::OriginKind;
use crate::decode::TextStream;
use crate::error::{At, ReadFailure};
use crate::files::archive;
use crate::files::input::Input;
use crate::files::meter::Meter;
use crate::{Account, Batch, Error, ReadContext, ReadSettings, Result, panics, paths};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TableKind {
    Delimited,
    Json,
    FastText,
    /// One message a line.
    Lines,
    Xlsx,
    Ods,
    Parquet,
}

/// The kind of table that an extension stands for.
fn by_extension(extension: &str) -> Option<TableKind> {
    Some(match extension {
        "csv" | "tsv" => TableKind::Delimited,
        "json" | "jsonl" | "ndjson" => TableKind::Json,
        "xlsx" | "xlsm" => TableKind::Xlsx,
        "ods" => TableKind::Ods,
        "parquet" => TableKind::Parquet,
        _ => return None,
    })
}

/// A file's name without the extensions of tables, mailboxes and archives, such as `.csv.gz`.
pub fn without_extensions(mut name: &str) -> &str {
    const OTHERS: &str = "gz bz2 tar tgz tbz2 zip mbox mbx sbd txt md";
    while let Some((stem, extension)) = name.rsplit_once('.')
        && let extension = extension.to_ascii_lowercase()
        && !stem.is_empty()
        && (paths::is_in(OTHERS, &extension) || by_extension(&extension).is_some())
    {
        name = stem;
    }
    name
}

/// The kind of text table that a file's extension promises.
pub(crate) fn kind_by_extension(extension: &str) -> Option<TableKind> {
    by_extension(extension).filter(|kind| matches!(kind, TableKind::Delimited | TableKind::Json))
}

/// The kind of binary table that starts with `head`. Workbooks are zip files, whose first name
/// starts at byte 30.
pub(crate) fn binary_kind(head: &[u8], extension: &str) -> Option<TableKind> {
    const ODS: &[u8] = b"mimetypeapplication/vnd.oasis.opendocument.spreadsheet";
    match (head, by_extension(extension)) {
        ([b'P', b'A', b'R', b'1', 0..0x20, ..], _) => Some(TableKind::Parquet),
        _ if !archive::is_zip(head) => None,
        _ if head.get(30..).is_some_and(|name| name.starts_with(ODS)) => Some(TableKind::Ods),
        (_, named @ Some(TableKind::Ods | TableKind::Xlsx)) => named,
        _ => archive::is_office_file(head).then_some(TableKind::Xlsx),
    }
}

/// The kind of table that a file starting with `text` certainly is, whatever its name.
pub(crate) fn kind_by_content(text: &str, options: &ReadSettings) -> Option<TableKind> {
    if json::is_json(text) {
        Some(TableKind::Json)
    } else if lines::is_fasttext(text) {
        Some(TableKind::FastText)
    } else {
        dialect::is_certainly_a_table(text, options).then_some(TableKind::Delimited)
    }
}

/// The tables in a file: one, or one a sheet.
pub(crate) fn read(
    kind: TableKind,
    input: Input,
    cx: ReadContext,
    batch: &mut Batch,
) -> Result<Vec<RawTable>> {
    let account = &mut batch.account;
    let read_text = match kind {
        TableKind::Delimited => delimited::read,
        TableKind::Json => json::read,
        TableKind::FastText => lines::read_fasttext,
        TableKind::Lines => lines::read_plain,
        TableKind::Xlsx => return read_workbook(xlsx::read, input, cx, account),
        TableKind::Ods => return read_workbook(ods::read, input, cx, account),
        TableKind::Parquet => {
            return panics::catch(cx.name, || Ok(vec![parquet::read(input, cx, account)?]));
        }
    };
    let mut text = TextStream::new(input.size(), input.stream(), cx.encoding);
    text.advance(0).at(cx.name)?;
    let table = read_text(&mut text, cx, account)?;
    batch.undecodable.in_table(text.undecodable, cx.name, table.cells())?;
    Ok(vec![table])
}

fn read_workbook(
    read: impl Fn(&[u8], &str, &Meter, &mut Account) -> Result<Vec<RawTable>>,
    input: Input,
    cx: ReadContext,
    account: &mut Account,
) -> Result<Vec<RawTable>> {
    let name = cx.name;
    let bytes = input.whole().at(name)?;
    let meter = Meter::for_size(bytes.len() as u64);
    let mut sheets =
        panics::catch(name, || read(&bytes, name, cx.meter.unwrap_or(&meter), account))?;
    sheets.retain(|sheet| !sheet.rows.is_empty());
    if let [only] = &mut sheets[..] {
        only.name = name.to_owned();
    }
    (cx.progress)(sheets.iter().map(|sheet| sheet.rows.len() as u64).sum());
    Ok(sheets)
}

/// Runs `read` on each of a file's tables, and returns why some are not of the kind wanted. If none
/// is, that is an error.
pub(crate) fn read_each(
    tables: Vec<RawTable>,
    mut read: impl FnMut(RawTable) -> Result<()>,
) -> Result<Vec<Error>> {
    let sheets = tables.len();
    let mut unread = Vec::new();
    for table in tables {
        match read(table) {
            Err(error) if error.kind == ReadFailure::NoMessages => unread.push(error),
            result => result?,
        }
    }
    if sheets > 0 && unread.len() == sheets { Err(unread.swap_remove(0)) } else { Ok(unread) }
}

pub(crate) fn read_messages(
    kind: TableKind,
    input: Input,
    cx: ReadContext,
    batch: &mut Batch,
) -> Result<()> {
    let tables = read(kind, input, cx, batch)?;
    let partition = labels::label_in_path(cx.name).filter(|_| cx.label.is_none());
    if partition.is_some() {
        batch.account.guess("labels from folder names");
    }
    let cx = ReadContext { label: cx.label.or(partition.as_ref()), ..cx };
    let origin_kind = if kind == TableKind::Lines { OriginKind::Lines } else { OriginKind::Table };
    let unread = read_each(tables, |table| {
        let name = table.name.clone();
        let mut messages = messages::from_table(table, cx, &mut batch.account)?;
        if partition.is_some() {
            messages.iter_mut().for_each(|message| message.label.clone_from(&partition));
        }
        batch.add(&name, origin_kind, messages);
        Ok(())
    })?;
    for table in unread {
        batch.account.ignore(table.place, table.cause);
    }
    Ok(())
}
