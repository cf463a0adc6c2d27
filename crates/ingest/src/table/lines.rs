//! One message a line: plain, or after fastText's `__label__spam`.

use super::grid::{Cell, Row, Table};
use crate::decode::{TextStream, lines};
use crate::error::At;
use crate::{Account, Context, Result};

const MARK: &str = "__label__";

pub(super) fn is_fasttext(text: &str) -> bool {
    text.trim_start().starts_with(MARK)
}

pub(super) fn read_plain(
    text: &mut TextStream,

    cx: Context,
    account: &mut Account,
) -> Result<Table> {
    account.format("plain text");
    account.guess("one message a line");
    read(text, Table::new(cx.name, &["text"]), cx, |line| Ok(vec![Cell::new(0, line)]))
}

pub(super) fn read_fasttext(
    text: &mut TextStream,

    cx: Context,
    account: &mut Account,
) -> Result<Table> {
    account.format("fastText");
    read(text, Table::new(cx.name, &["text", "label"]), cx, |line| {
        let Some(rest) = line.strip_prefix(MARK) else { return Ok(vec![Cell::new(0, line)]) };
        let (label, text) = rest.split_once([' ', '\t', ',']).unwrap_or((rest, ""));
        if text.trim_start().starts_with(MARK) {
            return Err("it has more than one label");
        }
        Ok(vec![Cell::new(0, text), Cell::new(1, label)])
    })
}

fn read(
    text: &mut TextStream,
    mut table: Table,
    cx: Context,
    cells_of: impl Fn(&str) -> Result<Vec<Cell>, &'static str>,
) -> Result<Table> {
    let mut line = 1;
    loop {
        let before = table.rows.len();
        for content in lines(text.whole_lines()) {
            match cells_of(content.trim()) {
                Ok(cells) => table.push(Row { line, cells })?,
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
