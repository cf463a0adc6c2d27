//! One message a line: plain, or after fastText's `__label__spam`.

use super::grid::{RawTable, TableCell, TableRow};
use crate::decode::{TextStream, lines};
use crate::error::At;
use crate::{Account, ReadContext, Result};

const MARK: &str = "__label__";

pub(super) fn is_fasttext(text: &str) -> bool {
    text.trim_start().starts_with(MARK)
}

pub(super) fn read_plain(
    text: &mut TextStream,

    cx: ReadContext,
    account: &mut Account,
) -> Result<RawTable> {
    account.format("plain text");
    account.guess("one message a line");
    read(text, RawTable::new(cx.name, &["text"]), cx, |line| Ok(vec![TableCell::new(0, line)]))
}

pub(super) fn read_fasttext(
    text: &mut TextStream,

    cx: ReadContext,
    account: &mut Account,
) -> Result<RawTable> {
    account.format("fastText");
    read(text, RawTable::new(cx.name, &["text", "label"]), cx, |line| {
        let Some(rest) = line.strip_prefix(MARK) else { return Ok(vec![TableCell::new(0, line)]) };
        let (label, text) = rest.split_once([' ', '\t', ',']).unwrap_or((rest, ""));
        if text.trim_start().starts_with(MARK) {
            return Err("it has more than one label");
        }
        Ok(vec![TableCell::new(0, text), TableCell::new(1, label)])
    })
}

fn read(
    text: &mut TextStream,
    mut table: RawTable,
    cx: ReadContext,
    cells_of: impl Fn(&str) -> Result<Vec<TableCell>, &'static str>,
) -> Result<RawTable> {
    let mut line = 1;
    loop {
        let before = table.rows.len();
        for content in lines(text.whole_lines()) {
            match cells_of(content.trim()) {
                Ok(cells) => table.push(TableRow { line, cells })?,
                Err(reason) => table.push_fault(line, reason)?,
            }
            line += 1;
        }
        (cx.progress)((table.rows.len() - before) as u64);
        if text.ended {
            return Ok(table);
        }
        text.advance(text.whole_lines().len()).at(table.place(line))?;
    }
}
