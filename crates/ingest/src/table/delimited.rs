//! CSV and TSV.

use rayon::prelude::*;
use spamlab_corpus::figures::several;

use super::dialect::{Dialect, NO_SEPARATOR};
use super::grid::{RawTable, TableCell, TableRow};
use crate::decode::{TextStream, line_length};
use crate::error::At;
use crate::{Account, Error, ReadContext, Result, formula, limits};

pub(super) fn read(
    text: &mut TextStream,
    cx: ReadContext,
    account: &mut Account,
) -> Result<RawTable> {
    let name = cx.name;
    let dialect = Dialect::of(text.whole_lines(), text.ended, cx.options);
    if let Some(line) = dialect.first_row_in_one_cell(text.whole_lines()) {
        let cause = "this whole row is inside one pair of quotes. A spreadsheet does that when it opens \
            a file with the wrong separator and saves it again. Use the file as it was before, or \
            open it with the right separator (in Excel: Data, From Text/CSV) and save it again";
        return Err(Error::new(format!("{name}:{line}"), cause));
    }
    let first_line = &text.window[..line_length(text.window.as_bytes())];
    let line_end = if first_line.ends_with('\r') { b'\r' } else { b'\n' };
    // A file converted to Windows line ends has them inside its cells too.
    let converted = first_line.ends_with("\r\n");
    account.format(if dialect.separator == b'\t' { "TSV" } else { "CSV" });
    if dialect.is_doubtful {
        account.warn(format!(
            "in {name} a quote opens on one line and closes on a later one, yet every line looks \
             like a row, and was read as one. If those lines are one text, save the table as CSV"
        ));
    }
    let mut table = RawTable::new(name, &[]);
    table.separator = (dialect.separator != NO_SEPARATOR).then_some(dialect.separator.into());

    let mut line = 1;
    let mut strays = Vec::new();
    loop {
        // Whole rows that one thread can parse, with their first line's number.
        let mut pieces = Vec::new();
        let mut rest = text.whole_lines();
        while let Some((length, is_stray)) = next_piece(rest, dialect, text.ended) {
            let piece;
            (piece, rest) = rest.split_at(length);
            strays.extend(is_stray.then_some(line));
            check_limits(piece, dialect, strays.len()).at(table.place(line))?;
            let dialect = Dialect { quoting: dialect.quoting && !is_stray, ..dialect };
            pieces.push((piece, line, dialect));
            line += memchr::memchr_iter(line_end, piece.as_bytes()).count();
        }
        let used = text.whole_lines().len() - rest.len();
        let parsed: Vec<_> = pieces
            .par_iter()
            .map(|&(piece, line, dialect)| parse(piece, line, dialect, line_end, converted))
            .collect();
        let before = table.rows.len();
        for row in parsed.into_iter().flatten() {
            table.push(row)?;
        }
        (cx.progress)((table.rows.len() - before) as u64);
        if text.ended {
            break;
        }
        text.advance(used).at(table.place(line))?;
    }
    if let Some(&first) = strays.first() {
        account.warn(format!(
            "a quote opens and does not close on {}, the first being {}. Such a line is read as \
             one row, quotes and all. If the file was cut short, fetch it again",
            several(strays.len(), "line"),
            table.place(first)
        ));
    }
    Ok(table)
}

fn check_limits(piece: &str, dialect: Dialect, strays: usize) -> Result<(), String> {
    // The csv crate keeps eight bytes for every cell of a row, even an empty one.
    if piece.len() > limits::CELLS {
        let separators = memchr::memchr_iter(dialect.separator, piece.as_bytes()).count();
        limits::check_count("cells", separators, limits::CELLS)?;
    }
    let limit = limits::STRAY_QUOTES;
    if strays > limit {
        return Err(format!("over {limit} lines have a stray quote. Save it again as CSV"));
    }
    Ok(())
}

/// The length of the next well-quoted rows, or of one line with a stray quote, and whether it is
/// the latter. `None` if more text is needed.
fn next_piece(text: &str, dialect: Dialect, ended: bool) -> Option<(usize, bool)> {
    let mut size = 128 << 10;
    loop {
        let tail = text.as_bytes().get(size..).unwrap_or_default();
        let end = text.len() - tail.len() + line_length(tail);
        let scan = dialect.scan(&text[..end], ended && end == text.len());
        if scan.valid > 0 {
            return Some((scan.valid, false));
        } else if scan.stray {
            return Some((line_length(text.as_bytes()), true));
        } else if end == text.len() {
            return None;
        }
        size = end * 2;
    }
}

fn parse(
    text: &str,
    mut line: usize,
    dialect: Dialect,
    line_end: u8,
    converted: bool,
) -> Vec<TableRow> {
    // The csv crate sees a quote only as the first byte of a cell.
    let text = if dialect.padded && dialect.quoting {
        &unpadded(text, dialect.separator.into())
    } else {
        text
    };
    let bytes = text.as_bytes();
    let mut reader = dialect.reader(text);
    let mut record = csv::StringRecord::new();
    let mut rows = Vec::new();
    let mut counted_to = 0;
    // Reading text from memory, with rows of any width, cannot fail.
    while let Ok(true) = reader.read_record(&mut record) {
        let after_last = record.position().map_or(0, |position| position.byte() as usize);
        let blank = bytes[after_last..].iter().take_while(|&&b| b == b'\n' || b == b'\r').count();
        line += memchr::memchr_iter(line_end, &bytes[counted_to..after_last + blank]).count();
        counted_to = after_last + blank;

        let filled = || {
            record.iter().enumerate().filter(|(_, cell)| !cell.is_empty()).take(limits::COLUMNS + 1)
        };
        let mut cells = Vec::with_capacity(filled().count());
        cells.extend(filled().map(|(column, cell)| match formula::unguard(cell) {
            cell if converted && cell.contains('\r') => {
                TableCell::new(column, cell.replace("\r\n", "\n"))
            }
            cell => TableCell::new(column, cell),
        }));
        rows.push(TableRow { line, cells });
    }
    rows
}

/// Drops the space between a separator and an opening quote.
fn unpadded(text: &str, separator: char) -> String {
    let mut out = String::with_capacity(text.len());
    let mut quoted = false;
    let mut just_closed = false;
    for c in text.chars() {
        let closes = c == '"' && quoted;
        if c == '"' && !quoted {
            if out.strip_suffix(' ').is_some_and(|before| before.ends_with(separator)) {
                out.pop();
            }
            quoted = just_closed || out.is_empty() || out.ends_with([separator, '\n', '\r']);
        }
        quoted &= !closes;
        just_closed = closes;
        out.push(c);
    }
    out
}
