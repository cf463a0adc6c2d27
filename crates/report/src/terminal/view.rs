//! Lays out a view. All its text passes through [`harmless`] here, so no view can forget to.

use std::fmt::{self, Display};

use anstyle::{AnsiColor, Style};
use serde::{Deserialize, Serialize};
use spamlab_common::Advice;
use textwrap::core::display_width;
use ts_rs::TS;

use self::Tone::*;
use crate::figures::percent;

const WIDTH: usize = 80;
const BAR_WIDTH: usize = 30;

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

/// A result, laid out. `Display` gives it with ANSI colours, for the caller to keep or strip. The
/// lab draws its JSON.
#[derive(Clone, Default, Serialize, TS)]
pub struct View(pub(super) Vec<Block>);

/// One part of a [`View`].
#[derive(Clone, Deserialize, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the methods of `View` say what each is")]
pub enum Block {
    Gap,
    Line {
        tone: Tone,
        text: String,
    },
    Paragraph {
        tone: Tone,
        lead: String,
        text: String,
    },
    /// Neither wrapped nor indented, so that it runs when it is pasted.
    Code {
        lines: Vec<String>,
    },
    Table {
        alignment: String,
        rows: Vec<Row>,
    },
}

/// How some text stands out.
#[derive(Clone, Copy, Deserialize, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Plain,
    Strong,
    Faint,
    Honest,
    Leaky,
    Alarm,
}

impl Tone {
    fn style(self) -> Style {
        match self {
            Plain => Style::new(),
            Strong => Style::new().bold(),
            Faint => Style::new().dimmed(),
            Honest => AnsiColor::Cyan.on_default(),
            Leaky => AnsiColor::Yellow.on_default(),
            Alarm => AnsiColor::Red.on_default().bold(),
        }
    }
}

/// A table's row and its tone.
pub(super) type Row = (Tone, Vec<String>);

pub(super) fn row<const N: usize>(tone: Tone, cells: [&str; N]) -> Row {
    (tone, cells.map(str::to_owned).to_vec())
}

/// `alignment` has `<` or `>` for each column; its last character serves any further ones.
pub(super) fn is_right_aligned(alignment: &str, column: usize) -> bool {
    alignment.as_bytes()[column.min(alignment.len() - 1)] == b'>'
}

impl Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (tone, line) in self.lines() {
            let style = tone.style();
            writeln!(f, "{style}{}{style:#}", line.trim_end())?;
        }
        Ok(())
    }
}

impl View {
    /// The text without colours.
    pub fn text(&self) -> String {
        self.lines().iter().flat_map(|(_, line)| [line.trim_end(), "\n"]).collect()
    }

    /// Adds another view below this one.
    pub fn append(&mut self, other: View) {
        self.0.extend(other.0);
    }

    /// Adds a block, with all its text made harmless.
    pub fn push(&mut self, mut block: Block) {
        let texts = match &mut block {
            Block::Gap => Vec::new(),
            Block::Line { text, .. } => vec![text],
            Block::Paragraph { lead, text, .. } => vec![lead, text],
            Block::Code { lines } => lines.iter_mut().collect(),
            Block::Table { rows, .. } => rows.iter_mut().flat_map(|(_, cells)| cells).collect(),
        };
        texts.into_iter().for_each(|text| *text = harmless(&text));
        self.0.push(block);
    }

    pub(super) fn of_line(tone: Tone, text: impl Display) -> View {
        let mut view = View::default();
        view.line(tone, text);
        view
    }

    /// Not wrapped: for a command, or anything else that may be copied.
    pub(super) fn line(&mut self, tone: Tone, text: impl Display) {
        self.push(Block::Line { tone, text: text.to_string() });
    }

    /// What is to be typed goes on a line of its own, in `tone`, so that it can be copied.
    pub(super) fn fix(&mut self, lead: &str, fix: &Advice, tone: Tone, indent: usize) {
        let mut words = fix.clone();
        let typed = words.pop_typed();
        self.item(lead, words);
        typed.inspect(|typed| self.line(tone, format!("{:indent$}{typed}", "")));
    }

    pub(super) fn gap(&mut self) {
        self.0.push(Block::Gap);
    }

    pub(super) fn heading(&mut self, text: impl Display) {
        self.gap();
        self.wrapped(Strong, "", text);
    }

    pub(super) fn paragraph(&mut self, text: impl Display) {
        self.item("", text);
    }

    pub(super) fn item(&mut self, lead: &str, text: impl Display) {
        self.wrapped(Plain, lead, text);
    }

    pub(super) fn faint(&mut self, lead: &str, text: impl Display) {
        self.wrapped(Faint, lead, text);
    }

    /// The first line starts with `lead`, and the others line up under what follows it.
    pub(super) fn wrapped(&mut self, tone: Tone, lead: &str, text: impl Display) {
        self.push(Block::Paragraph { tone, lead: lead.into(), text: text.to_string() });
    }

    pub(super) fn table(&mut self, alignment: &'static str, rows: impl IntoIterator<Item = Row>) {
        self.push(Block::Table { alignment: alignment.into(), rows: rows.into_iter().collect() });
    }

    /// A table under a faint row of `headings`.
    pub(super) fn headed_table<const N: usize>(
        &mut self,
        alignment: &'static str,
        headings: [&str; N],
        rows: impl IntoIterator<Item = Row>,
    ) {
        self.table(alignment, std::iter::once(row(Faint, headings)).chain(rows));
    }

    pub(super) fn bars(&mut self, bars: &[(Tone, &str, f64)]) {
        let rows = bars.iter().map(|&(tone, name, share)| {
            let figure = format!("{:>6}", percent(share));
            row(tone, [&format!("{name:<28}"), &bar(share, BAR_WIDTH), &figure])
        });
        self.table("<<>", rows);
    }

    fn lines(&self) -> Vec<(Tone, String)> {
        let mut all: Vec<(Tone, String)> = Vec::new();
        for block in &self.0 {
            all.extend(match block {
                Block::Gap if all.last().is_none_or(|(_, line)| line.is_empty()) => Vec::new(),
                Block::Gap => vec![(Plain, String::new())],
                Block::Line { tone, text } => vec![(*tone, text.clone())],
                Block::Code { lines } => lines.iter().map(|line| (Plain, line.clone())).collect(),
                Block::Paragraph { tone, lead, text } => wrap(*tone, lead, text),
                Block::Table { alignment, rows } => pad(alignment, rows),
            });
        }
        all
    }
}

fn wrap(tone: Tone, lead: &str, text: &str) -> Vec<(Tone, String)> {
    let hanging = " ".repeat(display_width(lead));
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(lead)
        .subsequent_indent(&hanging)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::wrap(text, options).into_iter().map(|line| (tone, line.into())).collect()
}

fn pad(alignment: &str, rows: &[Row]) -> Vec<(Tone, String)> {
    let columns = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
    let widest = |column: usize| {
        let cells = rows.iter().filter_map(|(_, cells)| cells.get(column));
        cells.map(|cell| display_width(cell)).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..columns).map(widest).collect();
    let padded = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column] - display_width(cell));
        if is_right_aligned(alignment, column) {
            format!("  {padding}{cell}")
        } else {
            format!("  {cell}{padding}")
        }
    };
    let line = |(tone, cells): &Row| (*tone, cells.iter().enumerate().map(padded).collect());
    rows.iter().map(line).collect()
}
