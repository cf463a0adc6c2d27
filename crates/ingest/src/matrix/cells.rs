//! Cuts a typed matrix into lines and cells, and reads a count.

use itertools::Itertools;
use spamlab_corpus::MAX_LABELS;

use crate::decode::lines;
use crate::formula::unguard;

#[derive(PartialEq)]
pub(super) struct MatrixLine {
    /// The file's name and the line's number.
    pub place: String,
    /// Those that are not empty.
    pub cells: Vec<String>,
    /// It starts with a separator, like a header with nothing above the row names.
    pub has_empty_corner: bool,
}

impl MatrixLine {
    pub(super) fn text(&self) -> String {
        self.cells.join(" ")
    }

    pub(super) fn numbers_at_end(&self) -> usize {
        self.cells.iter().rev().take_while(|cell| is_numeric(cell)).count()
    }
}

/// The lines that have cells, without horizontal rules. Input far beyond the largest allowed matrix
/// is cut off, at a size that cannot be mistaken for a square.
pub(super) fn split(text: &str, name: &str) -> Vec<MatrixLine> {
    let text = without_brackets(text);
    let separator = separator_of(&text);
    let line = |(content, number): (&str, usize)| {
        let mut cells = cells_of(content, separator);
        let has_empty_corner = cells.first()?.is_empty() && !cells.get(1)?.is_empty();
        cells.retain(|cell| !cell.chars().all(|c| "-=+:`".contains(c)));
        (!cells.is_empty()).then(|| MatrixLine {
            place: format!("{name}:{number}"),
            cells,
            has_empty_corner,
        })
    };
    lines(&text).zip(1..).filter_map(line).take(4 * MAX_LABELS).collect()
}

fn cells_of(line: &str, separator: Option<u8>) -> Vec<String> {
    let cell = |cell: &str| unguard(cell.trim().trim_matches(['"', '|'])).to_owned();
    let Some(separator) = separator.filter(|_| !line.trim().is_empty()) else {
        return line.split_whitespace().take(2 * MAX_LABELS).map(cell).collect();
    };
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder.has_headers(false).delimiter(separator).from_reader(line.as_bytes());
    let record = reader.records().flatten().next().unwrap_or_default();
    record.iter().take(2 * MAX_LABELS).map(cell).collect()
}

/// Puts each bracketed row on its own line. NumPy wraps long rows, and a list may have all its rows
/// on one line.
fn without_brackets(text: &str) -> String {
    let opens_twice = |&at: &usize| text[at + 1..].trim_start().starts_with('[');
    let start = text.match_indices('[').map(|(at, _)| at).find(opens_twice);
    let Some((start, end)) = start.zip(text.rfind(']')).filter(|(start, end)| start < end) else {
        return text.replace(['[', ']'], " ");
    };
    let above = text[..start].trim_end_matches(|c| c != '\n' && c != '\r');
    let rows = text[start..end].replace(['\n', '\r', ',', '['], " ").replace(']', "\n");
    format!("{above}{rows}")
}

/// `None` if cells are separated by white space.
fn separator_of(text: &str) -> Option<u8> {
    let has_digit = |line: &&str| line.contains(|c: char| c.is_ascii_digit());
    let rows = lines(text).filter(has_digit).take(100).collect_vec();
    // In `1,200  3,400` the commas are inside the counts.
    let is_spaced = |row: &&str| {
        let words = row.split_whitespace();
        words.filter(|word| !word.ends_with(',') && count(word).is_some()).count() >= 2
    };
    b"\t;|,".iter().copied().find(|separator| {
        rows.iter().filter(|row| row.as_bytes().contains(separator)).count() * 2 > rows.len()
            && (*separator != b',' || !rows.iter().any(is_spaced))
    })
}

/// Whether a cell looks like a number, even if it is not a valid count.
pub(super) fn is_numeric(cell: &str) -> bool {
    cell.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+')
        && cell.contains(|c: char| c.is_ascii_digit())
        && cell.chars().all(|c| c.is_ascii_digit() || is_group_mark(c) || ".+-eE%".contains(c))
}

fn is_group_mark(c: char) -> bool {
    c.is_whitespace() || ",'’".contains(c)
}

/// Parses `1234`, `1,234`, `1 234`, or NumPy's `1234.` and `1.234e+03`. `1.000` is refused, since
/// it may be one or a thousand.
pub(super) fn count(cell: &str) -> Option<u64> {
    let (whole, fraction) = cell.split_once('.').unwrap_or((cell, ""));
    if fraction.len() == 3 && whole != "0" {
        return None;
    }
    let mut groups = whole.split(is_group_mark);
    let is_grouped = groups.next().is_some_and(|first| first.len() <= 3 && first != "0")
        && groups.all(|group| group.len() == 3);
    let digits = if is_grouped { cell.replace(is_group_mark, "") } else { cell.replace(',', ".") };
    let number: f64 = digits.parse().ok()?;
    (number.fract() == 0.0 && (0.0..1e13).contains(&number)).then_some(number as u64)
}
