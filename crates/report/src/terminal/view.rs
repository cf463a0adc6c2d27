//! Lays out a view. All its text passes through [`harmless`] here, so no view can forget to.

use std::fmt::{self, Display, Write};

use anstyle::{AnsiColor, Style};
use spamlab_common::Advice;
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
pub fn harmless(text: impl Display) -> String {
    let replace = |c: char| match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => '\u{FFFD}',
        c if c.is_control() => '\u{FFFD}',
        c => c,
    };
    text.to_string().chars().map(replace).collect()
}

pub(super) fn bar(share: f64, width: usize) -> String {
    let filled = ((share * width as f64).round() as usize).min(width);
    "█".repeat(filled) + &"·".repeat(width - filled)
}

/// A result, laid out. `Display` gives it with ANSI colours, for the caller to keep or strip.
#[derive(Default)]
pub struct View(pub(super) Vec<Block>);

pub(super) enum Block {
    Gap,
    Line(Style, String),
    Code(Vec<String>),
    Paragraph { style: Style, lead: String, text: String },
    Table { alignment: &'static str, rows: Vec<Row> },
}

/// A table's row and its style.
pub(super) type Row = (Style, Vec<String>);

pub(super) fn row<const N: usize>(style: Style, cells: [&str; N]) -> Row {
    (style, cells.map(str::to_owned).to_vec())
}

/// `alignment` has `<` or `>` for each column; its last character serves any further ones.
pub(super) fn is_right_aligned(alignment: &str, column: usize) -> bool {
    alignment.as_bytes()[column.min(alignment.len() - 1)] == b'>'
}

impl Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(true))
    }
}

impl View {
    /// The text without colours.
    pub fn text(&self) -> String {
        self.render(false)
    }

    /// Adds another view below this one.
    pub fn append(&mut self, other: View) {
        self.0.extend(other.0);
    }

    pub(super) fn of_line(style: Style, text: impl Display) -> View {
        View(vec![Block::Line(style, harmless(text))])
    }

    /// Not wrapped: for a command, or anything else that may be copied.
    pub(super) fn line(&mut self, style: Style, text: impl Display) {
        self.0.push(Block::Line(style, harmless(text)));
    }

    /// What is to be typed goes on a line of its own, in `style`, so that it can be copied.
    pub(super) fn fix(&mut self, lead: &str, fix: &Advice, style: Style, indent: usize) {
        let mut words = fix.clone();
        let typed = words.pop_typed();
        self.item(lead, words);
        typed.inspect(|typed| self.line(style, format!("{:indent$}{typed}", "")));
    }

    /// Neither wrapped nor indented, so that it runs when it is pasted.
    pub(super) fn code(&mut self, code: &str) {
        self.0.push(Block::Code(code.lines().map(harmless).collect()));
    }

    pub(super) fn gap(&mut self) {
        self.0.push(Block::Gap);
    }

    pub(super) fn heading(&mut self, text: impl Display) {
        self.gap();
        self.wrapped(STRONG, "", text);
    }

    pub(super) fn paragraph(&mut self, text: impl Display) {
        self.item("", text);
    }

    pub(super) fn item(&mut self, lead: &str, text: impl Display) {
        self.wrapped(PLAIN, lead, text);
    }

    pub(super) fn faint(&mut self, lead: &str, text: impl Display) {
        self.wrapped(FAINT, lead, text);
    }

    /// The first line starts with `lead`, and the others line up under what follows it.
    pub(super) fn wrapped(&mut self, style: Style, lead: &str, text: impl Display) {
        self.0.push(Block::Paragraph { style, lead: harmless(lead), text: harmless(text) });
    }

    pub(super) fn table(&mut self, alignment: &'static str, rows: impl IntoIterator<Item = Row>) {
        let escaped = |(style, cells): Row| (style, cells.iter().map(harmless).collect());
        self.0.push(Block::Table { alignment, rows: rows.into_iter().map(escaped).collect() });
    }

    pub(super) fn bars(&mut self, bars: &[(Style, &str, f64)]) {
        let rows = bars.iter().map(|&(style, name, share)| {
            let figure = format!("{:>6}", percent(share));
            row(style, [&format!("{name:<28}"), &bar(share, BAR_WIDTH), &figure])
        });
        self.table("<<>", rows);
    }

    fn render(&self, in_colour: bool) -> String {
        let mut out = String::new();
        for block in &self.0 {
            let lines = match block {
                Block::Gap if out.is_empty() || out.ends_with("\n\n") => Vec::new(),
                Block::Gap => vec![(PLAIN, String::new())],
                Block::Line(style, text) => vec![(*style, text.clone())],
                Block::Code(lines) => lines.iter().map(|line| (PLAIN, line.clone())).collect(),
                Block::Paragraph { style, lead, text } => wrap(*style, lead, text),
                Block::Table { alignment, rows } => pad(alignment, rows),
            };
            for (style, line) in lines {
                let style = if in_colour { style } else { PLAIN };
                let _ = writeln!(out, "{style}{}{style:#}", line.trim_end());
            }
        }
        out
    }
}

fn wrap(style: Style, lead: &str, text: &str) -> Vec<(Style, String)> {
    let hanging = " ".repeat(display_width(lead));
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(lead)
        .subsequent_indent(&hanging)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::wrap(text, options).into_iter().map(|line| (style, line.into())).collect()
}

fn pad(alignment: &str, rows: &[Row]) -> Vec<(Style, String)> {
    let columns = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
    let widest = |column: usize| {
        let cells = rows.iter().filter_map(|(_, cells)| cells.get(column));
        cells.map(|cell| display_width(cell)).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..columns).map(widest).collect();
    let padded = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column] - display_width(cell));
        match is_right_aligned(alignment, column) {
            true => format!("  {padding}{cell}"),
            false => format!("  {cell}{padding}"),
        }
    };
    let line = |(style, cells): &Row| (*style, cells.iter().enumerate().map(padded).collect());
    rows.iter().map(line).collect()
}
