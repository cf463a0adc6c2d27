use std::sync::Arc;

use crate::{Date, Label, OtherReading};

/// One message, labelled or not yet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message {
    /// Where to find it again: its own id, or its file and place. Never part of a result.
    pub id: String,
    /// `None` until it is known.
    pub label: Option<Label>,
    /// Subject and readable body.
    pub text: String,
    /// For raw mail, the readings that differ from `text`. They count in verdicts, not in training.
    pub other_readings: Vec<OtherReading>,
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
    /// Whether it is from a mail program's mailbox, and so is somebody's private mail.
    pub is_from_mailbox: bool,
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

    /// Its text, and that of each other reading.
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.text).chain(self.other_readings.iter().map(|other| &other.text))
    }

    /// The same, for a change that every reading must have.
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let others = self.other_readings.iter_mut().map(|other| &mut other.text);
        std::iter::once(&mut self.text).chain(others)
    }

    /// All that a classifier may read of it: the text and the headers of every reading.
    pub fn texts_and_headers_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let others = self.other_readings.iter_mut();
        let others =
            others.flat_map(|other| std::iter::once(&mut other.text).chain(&mut other.headers));
        [&mut self.text, &mut self.headers].into_iter().chain(others)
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
