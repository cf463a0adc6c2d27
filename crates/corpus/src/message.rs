use std::sync::Arc;

use crate::{Date, Label};

/// One message, labelled or not yet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message {
    /// Where to find it again: its own id, or its file and place. Never part of a result.
    pub id: String,
    /// `None` until it is known.
    pub label: Option<Label>,
    /// Subject and readable body.
    pub text: String,
    /// The other headers as `Name: value` lines; empty unless they were asked for.
    pub headers: String,
    /// In the same form, headers that no classifier may see, since they could reveal the label.
    pub withheld_headers: String,
    /// In lower case: the address alone, where there is one.
    pub sender: Option<String>,
    /// When it arrived, or else when it was sent.
    pub date: Option<Date>,
    /// The other columns of the table that it came from.
    pub columns: Vec<Column>,
}

/// A message's value in one of the table's other columns.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Column {
    /// The column's name, as the table spells it.
    pub name: Arc<str>,
    /// The cell's content.
    pub value: String,
    /// The value is JSON other than a string (a number, a list), to be written back unquoted.
    pub is_json: bool,
}

impl Message {
    /// With no label, and nothing else known.
    pub fn new(id: impl Into<String>, text: impl Into<String>) -> Message {
        Message { id: id.into(), text: text.into(), ..Message::default() }
    }

    /// The same message with this label.
    #[must_use]
    pub fn labelled(self, label: &str) -> Message {
        Message { label: Some(Label::new(label)), ..self }
    }

    /// The value of another column, whatever the case of its name.
    pub fn column(&self, name: &str) -> Option<&str> {
        let name = name.trim().to_lowercase();
        let column = self.columns.iter().find(|column| column.name.to_lowercase() == name)?;
        Some(&column.value)
    }

    /// Every header line, withheld or not.
    pub fn header_lines(&self) -> impl Iterator<Item = &str> {
        self.headers.lines().chain(self.withheld_headers.lines())
    }

    /// The start of the text on one line, at most `length` characters and an ellipsis.
    pub fn excerpt(&self, length: usize) -> String {
        let words = self.text.split_whitespace();
        let mut flat = words.flat_map(|word| std::iter::once(' ').chain(word.chars())).skip(1);
        let mut excerpt: String = flat.by_ref().take(length).collect();
        if let Some(next) = flat.next() {
            // Whole words read better, unless that loses much.
            let last_space =
                excerpt.rfind(' ').filter(|&at| next != ' ' && excerpt.len() - at < 16);
            excerpt.truncate(last_space.unwrap_or(excerpt.len()));
            excerpt.push('…');
        }
        excerpt
    }
}
