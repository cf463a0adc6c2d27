//! A terminal's view as HTML with no script, for a notebook.

use minijinja::HtmlEscape;

use super::view::Tone::*;
use super::view::{Block, Row, Tone, View, is_right_aligned};

impl View {
    /// A fragment that takes its font and its background from the page around it.
    pub fn html(&self) -> String {
        let blocks: String = self.0.iter().map(block).collect();
        // Notebooks would set what stands between two dollar signs as a formula.
        format!(
            r#"<div class="tex2jax_ignore mathjax_ignore" style="max-width:52em">{blocks}</div>"#
        )
    }
}

fn block(block: &Block) -> String {
    match block {
        Block::Gap => r#"<div style="height:.7em"></div>"#.to_owned(),
        Block::Line { tone, text } => paragraph(*tone, text, "font-family:monospace;"),
        Block::Code { lines } => format!("<pre>{}</pre>", HtmlEscape(&lines.join("\n"))),
        Block::Paragraph { tone, lead, text } => paragraph(*tone, &format!("{lead}{text}"), ""),
        Block::Table { alignment, rows } => {
            let rows: String = rows.iter().map(|row| table_row(alignment, row)).collect();
            format!(r#"<table style="margin:0;table-layout:auto">{rows}</table>"#)
        }
    }
}

fn paragraph(tone: Tone, text: &str, font: &str) -> String {
    let indent = text.len() - text.trim_start_matches(' ').len();
    let (look, text) = (look(tone), HtmlEscape(text.trim()));
    format!(
        r#"<div style="{look}{font}margin-left:{indent}ch;overflow-wrap:anywhere">{text}</div>"#
    )
}

fn table_row(alignment: &str, (tone, cells): &Row) -> String {
    let cell = |(column, text): (usize, &String)| {
        let side = if is_right_aligned(alignment, column) { "right" } else { "left" };
        let text = HtmlEscape(text.trim());
        format!(r#"<td style="text-align:{side};padding:.15em .6em">{text}</td>"#)
    };
    let cells: String = cells.iter().enumerate().map(cell).collect();
    format!(r#"<tr style="{}">{cells}</tr>"#, look(*tone))
}

/// Tints behind the page's own text colour, which read on a light theme and on a dark one.
fn look(tone: Tone) -> &'static str {
    match tone {
        Plain => "",
        Strong => "font-weight:bold;",
        Faint => "opacity:.75;",
        Honest => "background:rgba(0,160,200,.16);",
        Leaky => "background:rgba(240,170,0,.22);",
        Alarm => "background:rgba(230,50,50,.2);font-weight:bold;",
    }
}
