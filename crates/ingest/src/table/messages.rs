//! Turns the rows of a table into messages. Texts move; they are not copied.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;
use spamlab_common::{Setting, advice};
use spamlab_corpus::figures::several;
use spamlab_corpus::{Column, Date, Label, Message};

use super::carried::{self, FROM_MAILBOX, OTHER_READINGS};
use super::columns::{self, Roles};
use super::grid::{RawTable, TableCell, TableRow};
use super::labels::{MEANING, is_missing, label_of, warn_of_odd_labels, with_meaning};
use super::{dates, header, names, swallowed};
use crate::decode::push_lines;
use crate::error::any_label;
use crate::label_names::is_plain_label;
use crate::{Account, ReadContext, Result, mail};

pub(super) fn from_table(
    mut table: RawTable,
    cx: ReadContext,
    account: &mut Account,
) -> Result<Vec<Message>> {
    let is_known = |cell: &str| {
        let mut given = cx.options.text_columns().chain(cx.options.label_columns());
        names::is_in_any(cell, &[names::TEXT, names::LABEL, names::SUBJECT])
            || given.any(|name| name.parse::<usize>().is_err() && name.eq_ignore_ascii_case(cell))
    };
    header::take(&mut table, &is_known, account);

    let mut messages = Vec::new();
    if !table.rows.is_empty() {
        let roles = columns::roles(&table, cx, account)?;
        swallowed::check(&table, &roles, account)?;
        rejoin_spilled_texts(&mut table, &roles, account);
        let dates = roles.date.map(|column| dates::of_column(&table, column, account));
        let mut dates = dates.unwrap_or_default().into_iter();
        let mut reader = RowReader::new(&table, roles, cx, account);
        let found = table.columns_found();
        messages.reserve_exact(table.rows.len());
        for row in std::mem::take(&mut table.rows) {
            let line = row.line;
            match reader.message(row, dates.next().flatten(), &table) {
                Ok(message) => messages.push(message),
                Err(reason) => table.faults.push((line, reason.to_owned())),
            }
        }
        let labels = messages.iter().flat_map(|message| &message.label);
        warn_of_odd_labels(&table.name, labels, account);
        if messages.iter().filter(|message| message.text.is_empty()).count() * 2 > messages.len() {
            let warning = format!("most texts in {} are empty. {found}. Try ", table.name);
            account.warn(advice![warning, Setting::TextColumn]);
        }
    }
    for (line, reason) in table.faults.iter().sorted_by_key(|(line, _)| line) {
        account.skip(table.place(*line), reason);
    }
    Ok(messages)
}

/// A separator in a text that is not quoted cuts it into further cells.
fn rejoin_spilled_texts(table: &mut RawTable, roles: &Roles, account: &mut Account) {
    let Some(separator) = table.separator else { return };
    let mut rejoined = 0;
    table.rows.retain_mut(|row| {
        let width = row.filled().next_back().map_or(0, |(column, _)| column + 1);
        let surplus = width.saturating_sub(roles.width);
        if surplus == 0 {
            return true;
        }
        // If other columns follow the text, the extra separator may be in any of them.
        if roles.width - roles.text > 1 && roles.width > 2 {
            let reason = format!(
                "it has {width} cells for {} columns. Put quotes around a text that holds \
                 {separator:?}",
                roles.width
            );
            table.faults.push((row.line, reason));
            return false;
        }
        let mut text = String::new();
        let mut reached = roles.text;
        let spilled = roles.text..=roles.text + surplus;
        for piece in row.cells.extract_if(.., |cell| spilled.contains(&cell.column())) {
            text.extend(std::iter::repeat_n(separator, piece.column() - reached));
            text.push_str(&piece.text);
            reached = piece.column();
        }
        for later in row.cells.iter_mut().filter(|cell| cell.column() > roles.text) {
            later.column -= surplus as u32;
        }
        row.cells.push(TableCell::new(roles.text, text));
        rejoined += 1;
        true
    });
    if rejoined > 0 {
        account.guess(format!("{} rejoined from extra cells", several(rejoined, "text")));
    }
}

struct RowReader {
    roles: Roles,
    /// The table starts `id,label,text`, as spamlab's own do, so its cells are used unchanged.
    verbatim: bool,
    /// The column that says what the labels mean.
    meanings: Option<usize>,
    from_mailbox: Option<usize>,
    other_readings: Option<usize>,
    /// A mail program exported it from a mailbox.
    is_export: bool,
    needs_label: bool,

    /// A cache of the label for each cell value.
    labels: HashMap<String, Option<Label>>,
    /// The labels of rows that have a text. Any other may be a footer such as "Total".
    labels_with_text: HashSet<String>,
    column_names: Vec<Arc<str>>,
}

impl RowReader {
    fn new(
        table: &RawTable,
        mut roles: Roles,
        cx: ReadContext,
        account: &mut Account,
    ) -> RowReader {
        let verbatim = table.is_ours();
        roles.headers = roles.headers.filter(|_| cx.options.headers || verbatim);
        roles.id = roles.id.filter(|&column| {
            let mut ids = HashSet::with_capacity(table.rows.len());
            table.rows.iter().map(|row| row.get(column)).all(|id| !id.is_empty() && ids.insert(id))
        });
        if let (Some(column), Some(label)) = (roles.label, cx.label) {
            let differs =
                |row: &&TableRow| label_of(row.get(column)).is_some_and(|found| found != *label);
            if table.sample().iter().any(differs) {
                account.warn(advice![
                    format!(
                        "{} has labels of its own in {}, and ",
                        table.name,
                        table.describe(column)
                    ),
                    any_label(),
                    " replaced them. To keep them, give the path without a label",
                ]);
            }
        }
        let mut labels_with_text = HashSet::new();
        if let Some(label) = roles.label
            && !verbatim
            && table.rows.iter().any(|row| row.get(roles.text).is_empty())
        {
            let with_more = table.rows.iter().filter(|row| row.filled().count() >= 2);
            labels_with_text
                .extend(with_more.map(|row| row.get(label)).unique().map(str::to_lowercase));
        }
        // A label column with nothing in it leaves the labels to the file's name.
        let has_labels = roles.label.is_some_and(|column| table.values(column).next().is_some());
        RowReader {
            meanings: table.called(MEANING),
            from_mailbox: table.called(FROM_MAILBOX),
            other_readings: table.called(OTHER_READINGS),
            is_export: table.is_outlook_export(),
            needs_label: has_labels && cx.needs_labels(),

            column_names: column_names(table, roles.width),
            labels: HashMap::new(),
            labels_with_text,
            verbatim,
            roles,
        }
    }

    fn message(
        &mut self,
        mut row: TableRow,
        date: Option<Date>,
        table: &RawTable,
    ) -> Result<Message, &'static str> {
        let line = row.line;
        let verbatim = self.verbatim;
        let is_value = |cell: &str| verbatim || !is_missing(cell);
        let may_be_footer = !verbatim && row.filled().nth(1).is_none();
        if !verbatim {
            row.cells.iter_mut().for_each(|cell| tidy(&mut cell.text));
        }
        let mut take = |role: Option<usize>| {
            let cell = row.take(role?)?;
            // A whole message may be "NA" or "null", but "#NAME?" is a spreadsheet's error.
            let is_text = role == Some(self.roles.text) && self.roles.subject.is_none();
            Some(cell.text).filter(|text| {
                !text.is_empty() && (is_text && !text.starts_with('#') || is_value(text))
            })
        };
        let stated = take(self.meanings).unwrap_or_default();
        let id = take(self.roles.id).unwrap_or_else(|| table.place(line));
        let text = match (take(self.roles.subject), take(Some(self.roles.text))) {
            (Some(subject), Some(body)) => [&subject, "\n\n", &body].concat(),
            (subject, body) => subject.or(body).unwrap_or_default(),
        };
        let mut message = Message::new(id, text);
        let mark = take(self.from_mailbox).filter(|cell| !cell.eq_ignore_ascii_case("false"));
        message.is_from_mailbox = self.is_export || mark.is_some();
        if let Some(cell) = take(self.other_readings) {
            message.other_readings = carried::readings_in(&cell, &message.text)?;
        }
        if let Some(cell) = take(self.roles.label) {
            if may_be_footer
                && !self.labels_with_text.contains(&cell.to_lowercase())
                && !is_plain_label(&cell)
            {
                return Err("it has no text, and no other row has its label");
            }
            let read = |cell: &String| {
                let label = if verbatim && cell != "1.0" && cell != "0.0" {
                    Some(Label::new(cell)).filter(|label| !label.as_str().is_empty())
                } else {
                    label_of(cell)
                };
                Some(with_meaning(label?, &self.column_names[self.roles.label?], &stated))
            };
            message.label = self.labels.entry(cell).or_insert_with_key(read).clone();
        }
        if message.label.is_none() && self.needs_label {
            return Err("it has no label");
        }
        message.sender = take(self.roles.sender).and_then(|sender| {
            let is_bare = !sender.contains(char::is_uppercase) && !sender.contains(" <");
            if verbatim && is_bare { Some(sender) } else { mail::address(&sender) }
        });
        message.headers = take(self.roles.headers).unwrap_or_default();
        // A date that could not be parsed is kept as an ordinary column.
        take(self.roles.date.filter(|_| date.is_some()));
        message.date = date;
        message.columns.reserve_exact(row.cells.len());
        message.columns.extend(row.cells.into_iter().filter_map(|cell| {
            let name = self.column_names.get(cell.column())?.clone();
            is_value(&cell.text).then_some(Column { name, value: cell.text, is_json: cell.is_json })
        }));
        Ok(message)
    }
}

/// A name for every column, different from all the others.
fn column_names(table: &RawTable, width: usize) -> Vec<Arc<str>> {
    let mut used = HashSet::new();
    let name = |column| match table.name_of(column) {
        "" => format!("column {}", column + 1).into(),
        name if used.insert(name) => names::unescape(name).into(),
        name => format!("{name} {}", column + 1).into(),
    };
    (0..width.max(table.names.len())).map(name).collect()
}

/// Drops the space around it, and makes its line ends `\n`.
fn tidy(text: &mut String) {
    text.truncate(text.trim_end().len());
    text.drain(..text.len() - text.trim_start().len());
    if text.contains('\r') {
        let untidy = std::mem::take(text);
        push_lines(text, &untidy);
    }
}
