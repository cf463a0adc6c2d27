//! Works out how a text file separates and quotes its cells.

use itertools::Itertools;

use super::names;
use crate::ReadSettings;
use crate::decode::{filled_lines, line_length, lines};
use crate::label_names::is_plain_label;

const SEPARATORS: [u8; 4] = *b"\t,;|";
/// The separator of a table with one column: no text holds this byte.
pub(super) const NO_SEPARATOR: u8 = 0xff;

#[derive(Clone, Copy, Default)]
pub(super) struct Dialect {
    pub separator: u8,
    pub quoting: bool,
    /// A quote inside quotes is written `\"`, and not `""`.
    pub backslash: bool,
    /// A space follows each separator.
    pub padded: bool,
    /// Every line is read as a row, though the quotes could also be read as joining some lines.
    pub is_doubtful: bool,
}

/// How much of a text is validly quoted.
#[derive(Default)]
pub(super) struct Scan {
    /// The length of the whole rows at its start that are well quoted.
    pub valid: usize,
    /// The row after those opens a quote that does not close where a cell ends.
    pub stray: bool,
    /// Some cell that is not quoted has a quote inside it.
    bare_quotes: bool,
}

impl Dialect {
    /// `text` is the whole lines at the start of a file, and `ended` if there are no others.
    pub(super) fn of(text: &str, ended: bool, options: &ReadSettings) -> Dialect {
        let start = &text[..text.floor_char_boundary(64 << 10)];
        let separator = separator_of(start, options);
        let halves = lines(start).filter_map(|line| line.split_once(char::from(separator)));
        let padding = halves.take(20).map(|(_, rest)| rest.starts_with(' ')).collect_vec();
        let padded = padding.first() == Some(&true)
            && padding.iter().filter(|&&is| is).count() * 2 > padding.len();
        let plain = Dialect { separator, quoting: true, padded, ..Dialect::default() };

        let scan = plain.scan(text, ended);
        let escaped = Dialect { backslash: true, ..plain };
        if scan.stray && text.contains("\\\"") && !escaped.scan(text, ended).stray {
            return escaped;
        }
        // Tab-separated files are often not quoted at all. Then every line is a row.
        let rows = || lines(text).filter(|line| !line.trim().is_empty());
        let tabs = |line: &str| line.matches('\t').count();
        let has_quoted_header =
            rows().next().is_some_and(|row| row.starts_with('"') && row.contains("\"\t"));
        if separator != b'\t' || has_quoted_header {
            return plain;
        }
        if scan.stray || scan.bare_quotes {
            let is_ragged =
                rows().filter(|line| tabs(line) == 0).count() > 3 + rows().count() / 100;
            return Dialect { quoting: is_ragged, ..plain };
        }
        // A quoted text that runs over lines would leave some of them short of tabs.
        let is_even = rows().map(tabs).all_equal();
        let is_doubtful = is_even && plain.reader(text).byte_records().count() < rows().count();
        Dialect { quoting: !is_doubtful, is_doubtful, ..plain }
    }

    /// The number of a line that is one quoted cell, which holds a whole row with quotes of its own.
    pub(super) fn first_row_in_one_cell(&self, text: &str) -> Option<usize> {
        let width = |line: &str| Some(self.reader(line).byte_records().next()?.ok()?.len());
        let full_width = width(filled_lines(text).next()?).filter(|&width| width > 1)?;
        let holds_a_row = |line: &str| {
            // The spreadsheet pads each line with its own separator, which is not this table's.
            let is_padding =
                |c: char| c.is_whitespace() || ";,".contains(c) && c != char::from(self.separator);
            let cell = line.trim_end_matches(is_padding).strip_prefix('"')?.strip_suffix('"')?;
            let is_one_cell = cell.contains("\"\"") && !cell.replace("\"\"", "").contains('"');
            let row = cell.replace("\"\"", "\"");
            (is_one_cell && !self.scan(&row, true).bare_quotes).then(|| width(&row))?
        };
        lines(text)
            .take(1000)
            .position(|line| holds_a_row(line) == Some(full_width))
            .map(|at| at + 1)
    }

    pub(super) fn reader<'a>(&self, text: &'a str) -> csv::Reader<&'a [u8]> {
        csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(self.separator)
            .quoting(self.quoting)
            .escape(self.backslash.then_some(b'\\'))
            .from_reader(text.as_bytes())
    }

    /// The csv crate accepts any quoting, and lets a stray quote swallow the rows after it.
    /// This finds such a quote first.
    pub(super) fn scan(&self, text: &str, ended: bool) -> Scan {
        let bytes = text.as_bytes();
        let mut scan = Scan::default();
        let mut at = 0;
        while let Some(found) = memchr::memchr(b'"', &bytes[at..]).filter(|_| self.quoting) {
            let quote = at + found;
            if let Some(end) = memchr::memrchr2(b'\n', b'\r', &bytes[at..quote]) {
                scan.valid = at + end + 1;
            }
            let before = &bytes[..quote];
            let before = before.strip_suffix(b" ").filter(|_| self.padded).unwrap_or(before);
            if !self.is_edge(before.last()) {
                scan.bare_quotes = true;
                at = quote + 1;
                continue;
            }
            match self.closing_quote(bytes, quote + 1) {
                Some(end) if self.is_edge(bytes[end + 1..].iter().find(|&&b| b != b' ')) => {
                    at = end + 1
                }
                end => return Scan { stray: end.is_some() || ended, ..scan },
            }
        }
        Scan { valid: bytes.len(), ..scan }
    }

    fn is_edge(&self, byte: Option<&u8>) -> bool {
        byte.is_none_or(|&byte| byte == self.separator || byte == b'\n' || byte == b'\r')
    }

    fn closing_quote(&self, bytes: &[u8], mut at: usize) -> Option<usize> {
        let escape = if self.backslash { b'\\' } else { b'"' };
        loop {
            at += memchr::memchr2(b'"', escape, bytes.get(at..)?)?;
            if bytes[at] == b'"' && bytes.get(at + 1) != Some(&b'"') {
                return Some(at);
            }
            at += 2;
        }
    }
}

/// The separator that gives rows of one width, a header, and a short word such as a label at
/// one end. Commas inside texts give none of these.
fn separator_of(text: &str, options: &ReadSettings) -> u8 {
    let first = text[..line_length(text.as_bytes())].trim();
    if let Some(&[declared]) = first.trim_matches('"').strip_prefix("sep=").map(str::as_bytes) {
        return declared;
    }
    if first.starts_with("id,label,text") {
        return b',';
    }
    if is_text_name(first, options) && !first.bytes().any(|b| SEPARATORS.contains(&b)) {
        return NO_SEPARATOR;
    }
    let score =
        |separator| table_score(text, separator, true).max(table_score(text, separator, false));
    // `max_by_key` returns the last of a tie, so the likeliest separator goes last.
    let scores = SEPARATORS.into_iter().rev().map(|separator| (separator, score(separator)));
    match scores.max_by_key(|&(_, score)| score) {
        Some((separator, 50..)) => separator,
        _ => NO_SEPARATOR,
    }
}

/// Whether the rows have a label as well as a text. Sentences have commas too, so with commas
/// nearly every row must have a single word at one end.
pub(crate) fn has_label_column(text: &str, options: &ReadSettings) -> bool {
    let separator = separator_of(text, options);
    separator != NO_SEPARATOR && (separator != b',' || table_score(text, separator, true) >= 180)
}

/// How much the first rows look like a table, from 0 to 300: up to 100 each for equal widths, a
/// single word at one end, and a header.
fn table_score(text: &str, separator: u8, quoting: bool) -> usize {
    let dialect = Dialect { separator, quoting, ..Dialect::default() };
    let rows = dialect.reader(text).into_records().flatten();
    let rows =
        rows.filter(|row| row.iter().any(|cell| !cell.trim().is_empty())).take(100).collect_vec();
    let is_word = |cell: &str| {
        let cell = cell.trim().trim_matches('"');
        (1..=24).contains(&cell.len()) && !cell.contains([' ', '\t', ',', ';', '|'])
    };
    let wide = rows.iter().filter(|row| row.len() >= 2);
    let equally_wide = wide.clone().counts_by(|row| row.len()).into_values().max().unwrap_or(0);
    let with_word = wide.filter(|row| is_word(&row[0]) || is_word(&row[row.len() - 1])).count();
    let is_name = |cell: &str| names::is_in_any(cell, &[names::TEXT, "label"]);
    let has_header = rows.iter().take(10).any(|row| row.len() >= 2 && row.iter().any(is_name));
    100 * (equally_wide + with_word) / rows.len().max(1) + if has_header { 100 } else { 0 }
}

/// Whether a text is a table beyond doubt: it has a header, or a label at one end of each line.
pub(super) fn is_certainly_a_table(text: &str, options: &ReadSettings) -> bool {
    let first = filled_lines(text).take(8).collect_vec();
    let is_label = |cell: &str| {
        let cell = cell.trim().trim_matches('"');
        cell.len() <= 12 && (matches!(cell, "0" | "1") || is_plain_label(cell))
    };
    let is_label_name = |cell: &str| names::is_one_of(cell, "label labels class category target");
    SEPARATORS.into_iter().map(char::from).any(|separator| {
        let is_header = |(number, line): (usize, &&str)| {
            let cells = || line.split(separator);
            // "Call, text, or write" is a sentence, and "label, text" a header.
            let is_tight = number == 0
                && cells().all(|cell| !cell.is_empty() && !cell.starts_with(' '))
                || line.starts_with(separator);
            line.len() < 400
                && cells().count() >= 2
                && cells().any(|cell| is_text_name(cell, options))
                && (is_tight || cells().any(is_label_name))
        };
        let is_row = |line: &&&str| {
            line.split_once(separator).is_some_and(|(cell, _)| is_label(cell))
                || line.rsplit_once(separator).is_some_and(|(_, cell)| is_label(cell))
        };
        let rows = first.iter().filter(is_row).count();
        first.len() >= 2 && first.iter().enumerate().any(is_header)
            || rows >= 2 && rows * 3 >= first.len() * 2
            || has_prefixes(text, separator)
    })
}

/// Whether every line is one of a few short words, the separator and a text, as in `OK|See you`.
fn has_prefixes(text: &str, separator: char) -> bool {
    let prefix = |line: &str| {
        let (word, rest) = line.split_once(separator)?;
        let is_word =
            word.len() <= 20 && word.starts_with(char::is_alphanumeric) && !word.contains(' ');
        let is_greeting = separator == ',' && rest.starts_with(' ');
        (is_word && !is_greeting).then(|| word.to_lowercase())
    };
    // The last line may be cut short.
    let whole = text.rfind(['\n', '\r']).map_or(text, |end| &text[..end]);
    let all: Option<Vec<_>> = filled_lines(whole).map(prefix).collect();
    all.is_some_and(|all| all.len() >= 3 && all.iter().unique().count() * 3 <= all.len())
}

fn is_text_name(cell: &str, options: &ReadSettings) -> bool {
    names::is_one_of(cell, names::TEXT)
        || options.text_columns().any(|name| names::key(name) == names::key(cell))
}
