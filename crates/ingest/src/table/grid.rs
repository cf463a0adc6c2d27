use itertools::Itertools;
use spamlab_common::Advice;

use super::names;
use crate::error::{ReadFailure, listed, quoted};
use crate::{Error, Result, limits};

/// Rows of cells. Empty cells are not stored, so a cell in a distant column takes no extra memory.
#[derive(Default)]
pub(crate) struct RawTable {
    pub name: String,
    /// Empty until the header is found, and if there is none.
    pub names: Vec<String>,
    pub rows: Vec<TableRow>,
    /// The separator, in formats where an unquoted text may contain it.
    pub separator: Option<char>,
    /// Lines that could not be read as rows, and why.
    pub faults: Vec<(usize, String)>,
    cells: usize,
}

pub(crate) struct TableRow {
    /// The line on which it starts, or its number in a format without lines.
    pub line: usize,
    pub cells: Vec<TableCell>,
}

#[derive(Clone)]
pub(crate) struct TableCell {
    pub column: u32,
    pub text: String,
    /// The text is JSON other than a string.
    pub is_json: bool,
}

impl TableCell {
    pub(crate) fn new(column: usize, text: impl Into<String>) -> TableCell {
        TableCell {
            column: column.try_into().unwrap_or(u32::MAX),
            text: text.into(),
            is_json: false,
        }
    }

    fn trimmed(&self) -> &str {
        match self.text.as_bytes() {
            [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => &self.text,
            _ => self.text.trim(),
        }
    }

    pub(crate) fn column(&self) -> usize {
        self.column as usize
    }
}

impl TableRow {
    /// A cell without the space around it; empty if there is none.
    pub(crate) fn get(&self, column: usize) -> &str {
        let in_place = self.cells.get(column).filter(|cell| cell.column() == column);
        let cell = in_place.or_else(|| self.cells.iter().find(|cell| cell.column() == column));
        cell.map_or("", TableCell::trimmed)
    }

    pub(crate) fn take(&mut self, column: usize) -> Option<TableCell> {
        let position = self.cells.iter().position(|cell| cell.column() == column)?;
        Some(self.cells.remove(position))
    }

    pub(crate) fn width(&self) -> usize {
        self.cells.iter().map(|cell| cell.column() + 1).max().unwrap_or(0)
    }

    /// The cells that hold more than space.
    pub(crate) fn filled(&self) -> impl DoubleEndedIterator<Item = (usize, &str)> {
        let cells = self.cells.iter().map(|cell| (cell.column(), cell.trimmed()));
        cells.filter(|(_, text)| !text.is_empty())
    }
}

impl RawTable {
    pub(crate) fn new(name: &str, names: &[&str]) -> RawTable {
        let names = names.iter().map(|&name| name.to_owned()).collect();
        RawTable { name: name.to_owned(), names, ..RawTable::default() }
    }

    /// Whether it starts `id,label,text`, as spamlab's own tables do.
    pub(crate) fn is_ours(&self) -> bool {
        self.names.iter().take(3).eq(names::LEADING)
    }

    /// In any language, Outlook's columns have names such as "From: (Address)".
    pub(crate) fn is_outlook_export(&self) -> bool {
        self.names.iter().filter(|name| name.contains(": (")).count() >= 2
    }

    /// Adds a row, unless it is empty.
    pub(crate) fn push(&mut self, row: TableRow) -> Result<()> {
        if row.filled().next().is_none() {
            return Ok(());
        }
        let line = row.line;
        let width = row.width();
        if row.cells.iter().map(|cell| cell.text.len()).sum::<usize>() > limits::MESSAGE_BYTES {
            return Err(self.error_at(line, limits::too_large("the row", limits::MESSAGE_BYTES)));
        }
        self.cells += row.cells.len();
        self.rows.push(row);
        self.check_limits(width).map_err(|cause| self.error_at(line, cause))
    }

    /// Adds a row of a format that has no blank lines, so that an empty one is accounted for.
    pub(crate) fn push_record(&mut self, row: TableRow) -> Result<()> {
        if row.filled().next().is_none() {
            return self.push_fault(row.line, "it is empty");
        }
        self.push(row)
    }

    pub(crate) fn push_fault(&mut self, line: usize, reason: &str) -> Result<()> {
        self.faults.push((line, reason.to_owned()));
        self.check_limits(0).map_err(|cause| self.error_at(line, cause))
    }

    fn check_limits(&self, width: usize) -> Result<(), String> {
        limits::check_count("rows", self.rows.len() + self.faults.len(), limits::RECORDS)?;
        limits::check_count("cells", self.cells, limits::CELLS)?;
        limits::check_count("columns", width.max(self.names.len()), limits::COLUMNS)
    }

    /// Refuses a row with cells to the right of the header.
    pub(crate) fn check_width(&self, row: &TableRow) -> Result<(), String> {
        let width = self.names.len();
        if row.filled().any(|(column, _)| column >= width) {
            return Err(format!("the row has more cells than the header's {width}"));
        }
        Ok(())
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().flat_map(TableRow::filled).map(|(_, cell)| cell)
    }

    /// The cells of a column that are not empty.
    pub(crate) fn values(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row.get(column)).filter(|cell| !cell.is_empty())
    }

    pub(crate) fn place(&self, line: usize) -> String {
        format!("{}:{line}", self.name)
    }

    pub(crate) fn error(&self, cause: impl Into<Advice>) -> Error {
        Error::new(&self.name, cause)
    }

    pub(crate) fn error_at(&self, line: usize, cause: impl Into<Advice>) -> Error {
        Error::new(self.place(line), cause)
    }

    /// The error for a valid table that is not of the kind wanted.
    pub(crate) fn no_messages(&self, cause: impl Into<Advice>) -> Error {
        Error { kind: ReadFailure::NoMessages, ..self.error(cause) }
    }

    /// A column's name; empty if it has none.
    pub(crate) fn name_of(&self, column: usize) -> &str {
        self.names.get(column).map_or("", String::as_str)
    }

    pub(crate) fn is_named(&self, column: usize, list: &str) -> bool {
        names::is_one_of(self.name_of(column), list)
    }

    /// The column whose name comes earliest in `list`.
    pub(crate) fn find(&self, list: &str) -> Option<usize> {
        let keys = self.names.iter().map(|name| names::key(name)).collect_vec();
        list.split(' ').find_map(|wanted| keys.iter().position(|key| key == wanted))
    }

    /// The column whose name is spelled exactly so.
    pub(crate) fn called(&self, wanted: &str) -> Option<usize> {
        self.names.iter().position(|name| name == wanted)
    }

    /// A sample of rows from the whole table, since many tables are sorted by label. The step
    /// varies, since in others the labels alternate.
    pub(crate) fn sample(&self) -> Vec<&TableRow> {
        let step = (self.rows.len() / 1000).max(1);
        let stretches = self.rows.chunks(step).enumerate();
        stretches.map(|(number, rows)| &rows[number % rows.len()]).collect()
    }

    /// "column "v2"", or "column 2" where it has no name.
    pub(crate) fn describe(&self, column: usize) -> String {
        match self.name_of(column) {
            "" => format!("column {}", column + 1),
            name => format!("column {}", quoted(name)),
        }
    }

    /// A sentence for a message that asks the user to choose a column.
    pub(crate) fn columns_found(&self) -> String {
        match self.rows.first() {
            Some(row) if self.names.iter().all(String::is_empty) => format!(
                "It has no header, so columns go by number from 1; the first row is {}",
                listed((0..row.width()).map(|column| row.get(column)))
            ),
            _ => format!("The columns are {}", listed(&self.names)),
        }
    }
}
