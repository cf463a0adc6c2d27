//! Finds a table's header, if it has one, below any title.

use std::collections::HashSet;

use itertools::Itertools;
use spamlab_corpus::Label;

use super::grid::{RawTable, TableRow};
use super::names;
use crate::Account;
use crate::label_names::is_plain_label;

/// Moves the header into `table.names`, and drops what is not data: a title, horizontal rules, and
/// repeats of the header. `is_known` says whether a cell is a name that the caller expects.
pub(crate) fn take(table: &mut RawTable, is_known: &dyn Fn(&str) -> bool, account: &mut Account) {
    if !table.names.is_empty() {
        return;
    }
    let is_native = table
        .rows
        .first()
        .is_some_and(|row| [0, 1, 2].map(|column| row.get(column)) == names::LEADING);
    if !is_native {
        table.rows.retain(|row| !is_decoration(row));
    }
    let titles = count_titles(table, is_known);
    let header = if is_native {
        Some(0)
    } else {
        by_names(table, titles, is_known).or(looks_like_header(table, titles).then_some(titles))
    };
    for title in table.rows.drain(..header.unwrap_or(titles)) {
        account.ignore(format!("{}:{}", table.name, title.line), "a title above the table");
    }
    if header.is_none() {
        return;
    }
    let header = table.rows.remove(0);
    table.names = vec![String::new(); header.width()];
    for cell in &header.cells {
        let name = if is_native { &cell.text } else { cell.text.trim() };
        table.names[cell.column()] = name.to_owned();
    }
    if has_unnamed_row_numbers(table) {
        table.names.insert(0, String::new());
    }
    for again in table.rows.extract_if(.., |row| !is_native && row.filled().eq(header.filled())) {
        account.ignore(format!("{}:{}", table.name, again.line), "a repeated header row");
    }
}

/// R and pandas can number the rows, and leave no place for the numbers in the header.
fn has_unnamed_row_numbers(table: &RawTable) -> bool {
    let mut numbers = HashSet::new();
    let is_numbered = |row: &TableRow| {
        row.width() == table.names.len() + 1
            && row.get(0).parse().is_ok_and(|number: u64| numbers.insert(number))
    };
    table.rows.len() > 2 && table.rows.iter().all(is_numbered)
}

/// The `---|:--:` under the header of a Markdown table, or the fence around a pasted one.
fn is_decoration(row: &TableRow) -> bool {
    let is_rule = |cell: &str| cell.len() >= 3 && cell.bytes().all(|byte| b"-=:".contains(&byte));
    match row.cells.len() {
        1 => row.get(0).starts_with("```") && row.get(0).len() <= 12,
        _ => row.filled().all(|(_, cell)| is_rule(cell)),
    }
}

/// Whether the same value stands in the same column of a different row, as a label does.
fn recurs(table: &RawTable, row: &TableRow, column: usize) -> bool {
    let has_value = |other: &&TableRow| other.get(column).eq_ignore_ascii_case(row.get(column));
    table.rows.iter().take(5000).filter(has_value).any(|other| !other.filled().eq(row.filled()))
}

/// The rows at the top that are comments, or have one cell where the table has more.
fn count_titles(table: &RawTable, is_known: &dyn Fn(&str) -> bool) -> usize {
    let is_title = |row: &&TableRow| {
        let is_data = |&(column, cell): &_| is_plain_label(cell) || recurs(table, row, column);
        match row.filled().collect_vec()[..] {
            [(0, comment), ref rest @ ..] if comment.starts_with("# ") => !rest.iter().any(is_data),
            // pandas leaves the name of its index empty.
            [(1, cell)] if is_known(cell) => false,
            [only] => !is_data(&only),
            _ => false,
        }
    };
    let titles = table.rows.iter().take(20).take_while(is_title).count();
    let below = table.rows[titles..].iter().take(20);
    let wide = below.clone().filter(|row| row.filled().count() >= 2).count();
    if wide * 2 > below.len() { titles } else { 0 }
}

/// The first row with known column names. A row below possible data needs two of them.
fn by_names(table: &RawTable, titles: usize, is_known: &dyn Fn(&str) -> bool) -> Option<usize> {
    let is_label = |cell: &str| Label::new(cell).meaning().is_some();
    // "SMS" names a column, unless that column is full of it.
    let fills = |column: usize, cell: &str| {
        let first = table.rows.iter().take(50);
        first.clone().filter(|row| row.get(column) == cell).count() * 2 > first.len()
    };
    let known = |number: usize| {
        let row = &table.rows[number];
        let has_label = row.filled().any(|(_, cell)| is_label(cell));
        let is_data = |(column, cell): (usize, &str)| {
            // In the first row, "spam" may be both a column's name and its value.
            let is_value = if is_label(cell) {
                number > titles
            } else {
                is_known(cell) && (has_label || fills(column, cell))
            };
            cell.len() > 200 || is_value && recurs(table, row, column)
        };
        // A column may be called "spam", but that alone does not make a header.
        let is_header = row.filled().any(|(_, cell)| is_known(cell) && !is_label(cell))
            && !row.filled().take(50).any(is_data);
        if is_header { row.filled().filter(|&(_, cell)| is_known(cell)).count() } else { 0 }
    };
    let rows = table.rows.len().min(titles + 12);
    let sure = (0..rows).find(|&number| known(number) >= 2);
    sure.or_else(|| (titles < rows && known(titles) == 1).then_some(titles))
}

/// Whether a row of unknown words is a header: its cells are short, and one of them is above a
/// column of labels or numbers but is not such a value itself.
fn looks_like_header(table: &RawTable, number: usize) -> bool {
    let Some(row) = table.rows.get(number) else { return false };
    let is_number = |cell: &str| cell.parse::<f64>().is_ok();
    let is_name = |cell: &str| cell.chars().count() <= 40 && cell.split_whitespace().count() <= 4;
    // pandas calls columns that have no names 0, 1, 2.
    let is_numbered = row.filled().enumerate().all(|(i, (_, cell))| cell == i.to_string());
    let sample = table.sample();
    let heads_a_column = |(column, _): (usize, &str)| {
        let others =
            sample.iter().filter(|other| other.line > row.line && !other.filled().eq(row.filled()));
        let values =
            others.map(|row| row.get(column)).filter(|value| !value.is_empty()).collect_vec();
        let mut distinct = values.iter().copied().unique();
        let is_uniform = distinct.clone().count() * 2 <= values.len()
            || distinct.clone().all(is_plain_label)
            || distinct.all(is_number);
        !values.is_empty() && is_uniform && !recurs(table, row, column)
    };
    let is_data = |(column, cell): (usize, &str)| {
        !is_name(cell) || is_number(cell) || recurs(table, row, column)
    };
    (is_numbered && row.cells.len() >= 2 || !row.filled().take(50).any(is_data))
        && !row.filled().any(|(_, cell)| is_plain_label(cell))
        && row.filled().take(50).any(heads_a_column)
}
