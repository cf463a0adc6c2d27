//! Builds terminal text. Everything passes through [`harmless`] here, so no view can forget to.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use crate::figures::percent;

const WIDTH: usize = 80;
const BAR_WIDTH: usize = 30;

pub(super) const PLAIN: Style = Style::new();
pub(super) const STRONG: Style = Style::new().bold();
pub(super) const FAINT: Style = Style::new().dimmed();
pub(super) const HONEST: Style = AnsiColor::Cyan.on_default();
pub(super) const LEAKY: Style = AnsiColor::Yellow.on_default();
pub(super) const ALARM: Style = AnsiColor::Red.on_default().bold();

/// One line in which nothing can move the cursor, change the colour or reverse the text.
pub fn harmless(text: &str) -> String {
    let tame = |c: char| match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => '\u{FFFD}',
        c if c.is_control() => '\u{FFFD}',
        c => c,
    };
    text.chars().map(tame).collect()
}

pub(super) fn bar(share: f64, width: usize) -> String {
    let filled = ((share * width as f64).round() as usize).min(width);
    "█".repeat(filled) + &"·".repeat(width - filled)
}

#[derive(Default)]
pub(super) struct Page(String);

/// A table's row and its style.
pub(super) type Row = (Style, Vec<String>);

pub(super) fn row<const N: usize>(style: Style, cells: [&str; N]) -> Row {
    (style, cells.map(str::to_owned).to_vec())
}

impl Page {
    /// Not wrapped: for a command, or anything else that may be copied.
    pub(super) fn line(&mut self, style: Style, text: &str) {
        let _ = writeln!(self.0, "{style}{}{style:#}", harmless(text).trim_end());
    }

    pub(super) fn gap(&mut self) {
        if !self.0.is_empty() && !self.0.ends_with("\n\n") {
            self.0.push('\n');
        }
    }

    pub(super) fn heading(&mut self, text: &str) {
        self.gap();
        self.wrapped(STRONG, "", text);
    }

    pub(super) fn text(&mut self, text: &str) {
        self.wrapped(PLAIN, "", text);
    }

    /// The first line starts with `lead`, and the others line up under what follows it.
    pub(super) fn wrapped(&mut self, style: Style, lead: &str, text: &str) {
        let hanging = " ".repeat(display_width(lead));
        let options = textwrap::Options::new(WIDTH)
            .initial_indent(lead)
            .subsequent_indent(&hanging)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .break_words(false);
        textwrap::wrap(&harmless(text), options).iter().for_each(|line| self.line(style, line));
    }

    /// `alignment` has `<` or `>` for each column; its last character serves any further ones.
    pub(super) fn table(&mut self, alignment: &str, rows: &[Row]) {
        let width = |cell: &String| display_width(&harmless(cell));
        let columns = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
        let widest = |column| {
            rows.iter().filter_map(|(_, cells)| cells.get(column)).map(width).max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..columns).map(widest).collect();
        for (style, cells) in rows {
            let mut line = String::new();
            for (column, cell) in cells.iter().enumerate() {
                let padding = " ".repeat(widths[column] - width(cell));
                line += &match alignment.as_bytes()[column.min(alignment.len() - 1)] {
                    b'>' => format!("  {padding}{cell}"),
                    _ => format!("  {cell}{padding}"),
                };
            }
            self.line(*style, &line);
        }
    }

    pub(super) fn bars(&mut self, bars: &[(Style, &str, f64)]) {
        let rows = bars.iter().map(|&(style, name, share)| {
            row(
                style,
                [&format!("{name:<28}"), &bar(share, BAR_WIDTH), &format!("{:>6}", percent(share))],
            )
        });
        self.table("<<>", &rows.collect::<Vec<_>>());
    }

    pub(super) fn finish(self) -> String {
        self.0
    }
}
