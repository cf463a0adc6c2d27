//! Finds the square of counts among titles, names, totals and notes.

use itertools::Itertools;
use spamlab_corpus::MAX_LABELS;
use spamlab_corpus::figures::several;

use super::axes::{self, Matrix};
use super::cells::{MatrixLine, count, is_numeric};
use crate::error::quoted;
use crate::paths::is_in;
use crate::{Error, Result};

pub(super) fn read(mut lines: Vec<MatrixLine>, file: &str) -> Result<Matrix> {
    let is_note =
        |line: &mut MatrixLine| line.cells.iter().filter(|cell| is_numeric(cell)).count() < 2;
    while lines.pop_if(is_note).is_some() {}
    let had_totals = drop_totals(&mut lines);
    let last = lines.last().ok_or_else(|| Error::new(file, "there are no rows of counts in it"))?;
    let size = size_of_square(&lines).ok_or_else(|| not_square(&lines, last))?;
    if size > MAX_LABELS {
        let cause = format!("it has more labels than the limit of {MAX_LABELS}");
        return Err(Error::new(file, cause));
    }

    let name_cells = last.cells.len() - size;
    let rows = lines.split_off(lines.len() - size);
    let mut row_names = Vec::new();
    let mut counts = Vec::new();
    for row in &rows {
        let (name, cells) = row.cells.split_at(row.cells.len().saturating_sub(size));
        let has_extra_count = name.len() != name_cells && row.numbers_at_end() > size;
        if cells.len() < size || name.is_empty() != (name_cells == 0) || has_extra_count {
            let cause = format!("the row should have {size} counts, like the last one");
            return Err(Error::new(&row.place, cause));
        }
        let read = |cell: &String| {
            let cause = || {
                format!(
                    "{} is not a count. Give whole numbers of messages, such as 1200",
                    quoted(cell)
                )
            };
            count(cell).ok_or_else(|| Error::new(&row.place, cause()))
        };
        counts.push(cells.iter().map(read).try_collect()?);
        row_names.extend((!name.is_empty()).then(|| name.join(" ")));
    }
    let mut matrix = axes::arrange(&lines, &row_names, counts, file)?;
    if had_totals {
        matrix.guesses.insert(0, "totals left out".into());
    }
    Ok(matrix)
}

/// The lines at the bottom that end in numbers.
fn block(lines: &[MatrixLine]) -> &[MatrixLine] {
    let is_row = |line: &&MatrixLine| line.numbers_at_end() >= 2 && !line.cells[0].starts_with('#');
    &lines[lines.len() - lines.iter().rev().take_while(is_row).count()..]
}

/// The number of labels. Numeric labels look like counts, so a line of numbers is a header only if
/// it repeats the rows' names or has an empty corner.
fn size_of_square(lines: &[MatrixLine]) -> Option<usize> {
    let block = block(lines);
    let top = block.first()?;
    let numbers = block.last()?.numbers_at_end();
    let has_numbered_rows = |size: usize| {
        let (above, rows) = lines.split_at(lines.len() - size);
        let names = || rows.iter().map(|row| row.cells[0].as_str());
        let is_header = |line: &MatrixLine| {
            let heads = |name| {
                line.cells.iter().any(|cell| cell.rsplit([':', '_', ' ']).next() == Some(name))
            };
            names().all(heads) && line.numbers_at_end() <= size
        };
        names().all(is_numeric) && above.iter().rev().take(2).any(is_header)
    };
    if numbers > 2 && block.len() >= numbers - 1 && has_numbered_rows(numbers - 1) {
        return Some(numbers - 1);
    }
    let is_numbered_header = || {
        let names = &top.cells[top.cells.len().saturating_sub(numbers)..];
        let counts_up = names.iter().zip(0..).all(|(name, number)| count(name) == Some(number));
        counts_up || top.has_empty_corner && !block[1].has_empty_corner
    };
    let is_title = || top.numbers_at_end() != numbers && !is_numeric(&top.cells[0]);
    let has_one_more = block.len() == numbers + 1 && (is_numbered_header() || is_title());
    (block.len() == numbers || has_one_more).then_some(numbers)
}

fn not_square(lines: &[MatrixLine], last: &MatrixLine) -> Error {
    let block = block(lines);
    let before = lines[..lines.len() - block.len()].last();
    if let Some(line) = before.filter(|line| line.cells.iter().any(|cell| is_numeric(cell)))
        && let Some(cell) = line.cells.iter().skip(1).rfind(|cell| !is_numeric(cell))
    {
        let cause = format!("{} is not a count. A row is a name, then counts", quoted(cell));
        return Error::new(&line.place, cause);
    }
    let cause = format!(
        "a confusion matrix is square, but this has {} of {}",
        several(block.len(), "row"),
        several(last.numbers_at_end(), "count")
    );
    let odd = block.iter().find(|row| row.numbers_at_end() != last.numbers_at_end());
    Error::new(&odd.unwrap_or(last).place, cause)
}

/// Drops a last row and a last column that are called "Total", or pandas's "All".
fn drop_totals(lines: &mut Vec<MatrixLine>) -> bool {
    let is_total =
        |cell: &String| is_in("total totals all sum", &cell.trim_end_matches(':').to_lowercase());
    let had_row = lines.pop_if(|line| is_total(&line.cells[0])).is_some();
    let is_header =
        |line: &MatrixLine| line.cells.len() > 2 && line.cells.last().is_some_and(is_total);
    let Some(header) = lines.iter().position(is_header) else { return had_row };
    lines[header].cells.pop();
    for row in lines[header + 1..].iter_mut().filter(|line| line.numbers_at_end() > 2) {
        row.cells.pop();
    }
    true
}
