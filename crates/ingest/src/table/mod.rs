//! Every table format is read into one `Table`, whose cells then move into messages.

mod columns;
mod dates;
mod delimited;
mod dialect;
mod grid;
pub(crate) mod header;
mod json;
mod lines;
mod messages;
pub(crate) mod names;

pub(crate) use self::columns::chosen;
pub(crate) use self::dates::sure_date;
pub(crate) use self::grid::{Cell, Row, Table};
pub(crate) use self::messages::label_of;
use crate::batch::{Batch, HomeKind};
use crate::decode::TextStream;
use crate::error::At;
use crate::file::{Entry, Input};
use crate::options::Context;
use crate::{Error, Options};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TableKind {
    Delimited,
    Json,
    FastText,
    /// One message a line.
    Lines,
}

/// The kind of table that a file starting with `text` plainly is, whatever its name.
pub(crate) fn plain_kind(text: &str, options: &Options) -> Option<TableKind> {
    if json::is_json(text) {
        Some(TableKind::Json)
    } else if lines::is_fasttext(text) {
        Some(TableKind::FastText)
    } else {
        dialect::is_plainly_a_table(text, options).then_some(TableKind::Delimited)
    }
}

/// The tables in a file: one, or one a sheet.
pub(crate) fn read(
    kind: TableKind,
    input: Input,
    entry: Entry,
    cx: Context,
    batch: &mut Batch,
) -> Result<Vec<Table>, Error> {
    let name = entry.name;
    let mut bytes = input.stream();
    let mut text = TextStream::new(&mut bytes, cx.encoding);
    text.advance(0).at(format_args!("{name}:1"))?;
    let table = match kind {
        TableKind::Delimited => delimited::read(&mut text, name, cx, &mut batch.account),
        TableKind::Json => json::read(&mut text, name, cx, &mut batch.account),
        TableKind::FastText => lines::read_fasttext(&mut text, name, cx, &mut batch.account),
        TableKind::Lines => lines::read_plain(&mut text, name, cx, &mut batch.account),
    }?;
    batch.count_undecodable(text.undecodable, name);
    Ok(vec![table])
}

pub(crate) fn read_messages(
    kind: TableKind,
    input: Input,
    entry: Entry,
    cx: Context,
    batch: &mut Batch,
) -> Result<(), Error> {
    let tables = read(kind, input, entry, cx, batch)?;
    let mut unread = Vec::new();
    let sheets = tables.len();
    for table in tables {
        let home = table.name.clone();
        match messages::from_table(table, cx, &mut batch.account) {
            Ok(messages) => batch.add_messages(messages),
            Err(error) if error.holds_no_messages => unread.push(error),
            Err(error) => return Err(error),
        }
        let is_list = kind == TableKind::Lines;
        batch.settle(&home, if is_list { HomeKind::Mailbox } else { HomeKind::Table });
    }
    if !unread.is_empty() && unread.len() == sheets {
        return Err(unread.swap_remove(0));
    }
    unread.into_iter().for_each(|sheet| batch.account.ignore(sheet.place, sheet.cause));
    Ok(())
}
