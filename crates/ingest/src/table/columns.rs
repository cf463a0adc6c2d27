//! Decides which column is the text and which the label: by flag, then name, then content.

use itertools::Itertools;
use spamlab_common::{Setting, advice};
use spamlab_corpus::Label;

use super::carried;
use super::grid::{RawTable, TableRow};
use super::labels::agree;
use super::names;
use crate::dates::date_options;
use crate::error::quoted;
use crate::label_names::is_plain_label;
use crate::{Account, Error, ReadContext, Result};

pub(super) struct Roles {
    pub text: usize,
    pub label: Option<usize>,
    pub subject: Option<usize>,
    pub id: Option<usize>,
    pub sender: Option<usize>,
    pub date: Option<usize>,
    pub headers: Option<usize>,
    /// How many columns there are. Cells further right come from unquoted separators in the text.
    pub width: usize,
}

pub(super) fn roles(table: &RawTable, cx: ReadContext, account: &mut Account) -> Result<Roles> {
    let sample = ColumnSample::new(table);
    let flagged = |name: &Option<String>, setting| {
        name.as_ref().map(|name| chosen(table, name, setting)).transpose()
    };
    let trained = |name: &Option<String>| named_or_numbered(table, name.as_ref()?);
    let flagged_label = flagged(&cx.options.label_column, Setting::LabelColumn)?;
    let flagged_text = flagged(&cx.options.text_column, Setting::TextColumn)?
        .or(trained(&cx.options.trained_text_column).filter(|&text| Some(text) != flagged_label));
    let flagged_label = flagged_label
        .or(trained(&cx.options.trained_label_column).filter(|&label| Some(label) != flagged_text));
    let others = [names::SUBJECT, names::ID, names::SENDER, names::DATE, names::HEADERS]
        .map(|list| table.find(list));
    let free = |taken: &[Option<usize>]| {
        let is_taken = |column| taken.iter().chain(&others).contains(&Some(column));
        (0..sample.width)
            .filter(|&column| !is_taken(column) && !table.is_named(column, carried::KEYS))
            .collect_vec()
    };
    let text = match flagged_text {
        Some(text) => text,
        None => sample.text(&free(&[flagged_label, table.find("label")]))?,
    };
    let label = match flagged_label {
        Some(label) if label == text => {
            let column = table.describe(text);
            return Err(table.error(format!(
                "{column} cannot be both text and label. {}",
                table.columns_found()
            )));
        }
        Some(label) => Some(label),
        None => sample.label(&free(&[Some(text)]), cx)?,
    };
    let [subject, id, sender, date, headers] =
        others.map(|role| role.filter(|&column| column != text && Some(column) != label));

    for (role, guessed, obvious) in [
        ("text", cx.options.text_column.is_none().then_some(text), "text"),
        ("labels", label.filter(|_| flagged_label.is_none() && cx.label.is_none()), "label"),
        ("subject", subject, ""),
        ("senders", sender, "sender"),
    ] {
        if let Some(column) = guessed
            && guessed != table.find(obvious)
        {
            account.guess(format!("{role} from {}", table.describe(column)));
        }
    }
    let name = |column: Option<usize>| table.names.get(column?).cloned();
    account.text_column = name(Some(text));
    account.subject_column = name(subject);
    account.label_column = name(label);
    let width = sample.width.max(1 + text.max(label.unwrap_or(0)));
    let name_or_number = |column| match table.name_of(column) {
        "" => (column + 1).to_string(),
        name => name.to_owned(),
    };
    account.columns = (0..width).map(name_or_number).collect();
    Ok(Roles { text, label, subject, id, sender, date, headers, width })
}

/// The column that the user named or numbered with `setting`.
pub(crate) fn chosen(table: &RawTable, wanted: &str, setting: Setting) -> Result<usize> {
    named_or_numbered(table, wanted).ok_or_else(|| {
        let cause = format!(" {} names no column. {}", quoted(wanted), table.columns_found());
        table.no_messages(advice![setting, cause])
    })
}

fn named_or_numbered(table: &RawTable, wanted: &str) -> Option<usize> {
    let key = names::key(wanted);
    let width =
        table.rows.iter().take(100).map(TableRow::width).fold(table.names.len(), usize::max);
    table
        .called(wanted)
        .or_else(|| table.find(&key).filter(|_| !key.is_empty()))
        .or_else(|| table.names.iter().position(|name| names::unescape(name) == wanted))
        .or_else(|| wanted.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&i| i < width))
}

fn those(columns: &[usize], test: impl Fn(usize) -> bool) -> Vec<usize> {
    columns.iter().copied().filter(|&column| test(column)).collect()
}

/// What a sample of rows shows about the columns.
struct ColumnSample<'a> {
    table: &'a RawTable,
    rows: Vec<&'a TableRow>,
    width: usize,
    /// The cells of each column that are not empty.
    values: Vec<Vec<&'a str>>,
}

impl<'a> ColumnSample<'a> {
    fn new(table: &'a RawTable) -> ColumnSample<'a> {
        let rows = table.sample();
        let widest = rows.iter().map(|row| row.width()).fold(table.names.len(), usize::max);
        let mut values = vec![Vec::new(); widest];
        for (column, cell) in rows.iter().flat_map(|row| row.filled()) {
            values[column].push(cell);
        }
        // A column to the right of the header is real if nearly every row has it.
        let is_full = |values: &Vec<&str>| values.len() * 10 >= rows.len() * 9;
        let full = values.iter().rposition(is_full).map_or(0, |last| last + 1);
        let named = table.names.len();
        let is_spill =
            values.get(named).is_some_and(|values| values.iter().any(|value| value.contains(' ')));
        let width = match table.separator {
            Some(_) if named < 2 => full.max(2).min(widest),
            Some(_) if is_spill => named,
            Some(_) => full.max(named),
            None => widest,
        };
        ColumnSample { table, rows, width, values }
    }

    /// The only one of `columns` that is called `name`.
    fn called(&self, columns: &[usize], name: &str, setting: Setting) -> Result<Option<usize>> {
        let found = those(columns, |column| self.table.is_named(column, name));
        match found[..] {
            [a, b, ..] if self.values[a] != self.values[b] => {
                Err(self.ambiguous(name, a, b, setting))
            }
            _ => Ok(found.first().copied()),
        }
    }

    fn ambiguous(&self, role: &str, a: usize, b: usize, setting: Setting) -> Error {
        let table = self.table;
        let cause = format!(
            "either {} or {} could be the {role}. {}. Choose with ",
            table.describe(a.min(b)),
            table.describe(a.max(b)),
            table.columns_found()
        );
        table.error(advice![cause, setting, ", by name or number"])
    }

    /// Whether it is a table of word counts: a column for each word, which may include "text", and
    /// at most a name and a label besides.
    fn is_numbers(&self) -> bool {
        let holds_text = |column| {
            let is_named = self.table.is_named(column, names::TEXT);
            let mut words =
                self.values[column].iter().filter(|value| value.parse::<f64>().is_err());
            words.any(|value| is_named || value.split(' ').count() > 2)
        };
        self.width >= 20 && !(0..self.values.len()).any(holds_text)
    }

    fn text(&self, free: &[usize]) -> Result<usize> {
        if self.is_numbers() {
            let cause = advice![
                "its columns hold numbers, such as word counts. Use a table with the messages' text, or name its column with ",
                Setting::TextColumn
            ];
            return Err(self.table.no_messages(cause));
        }
        if let Some(text) = self.called(free, "text", Setting::TextColumn)? {
            return Ok(text);
        }
        let is_prose = |column: usize| {
            let values = &self.values[column];
            let is_words = |value: &str| {
                (value.contains(' ') || !value.is_ascii()) && date_options(value).is_none()
            };
            values.iter().filter(|value| is_words(value)).count() * 4 > values.len()
        };
        let is_addresses = |column| {
            !is_prose(column) && self.values[column].iter().any(|value| value.contains('@'))
        };
        let mut columns =
            those(free, |column| self.table.is_named(column, names::TEXT) && !is_addresses(column));
        if columns.is_empty() {
            columns = those(free, |column| is_prose(column) && !self.means_spam_or_ham(column));
        }
        if let &[a, b] = free
            && columns.is_empty()
            && self.table.names.is_empty()
        {
            let pair =
                [(a, b), (b, a)].into_iter().find(|&(_, label)| self.means_spam_or_ham(label));
            columns.extend(pair.map(|(text, _)| text));
        }
        columns.retain(|&column| self.holds_words(column));
        let size =
            |column: usize| self.values[column].iter().map(|value| value.len()).sum::<usize>();
        columns.sort_by_key(|&column| std::cmp::Reverse(size(column)));
        match columns[..] {
            [a, b, ..] if size(a) < 2 * size(b) && self.values[a] != self.values[b] => {
                Err(self.ambiguous("text", a, b, Setting::TextColumn))
            }
            [longest, ..] => Ok(longest),
            [] => self.table.find(names::SUBJECT).ok_or_else(|| {
                let found = self.table.columns_found();
                let cause = format!("no column holds text. {found}. Name it with ");
                self.table.no_messages(advice![cause, Setting::TextColumn])
            }),
        }
    }

    /// A file that describes a corpus may have a column "sms" too, of counts or of nested JSON.
    fn holds_words(&self, column: usize) -> bool {
        let cells =
            self.rows.iter().flat_map(|row| &row.cells).filter(|cell| cell.column() == column);
        let others = cells.filter(|cell| cell.is_json || cell.text.parse::<f64>().is_ok());
        others.count() * 2 <= self.values[column].len()
    }

    fn label(&self, free: &[usize], cx: ReadContext) -> Result<Option<usize>> {
        if let Some(label) = self.called(free, "label", Setting::LabelColumn)? {
            return Ok(Some(label));
        }

        // Labels in words are preferred to the numeric codes that often accompany them.
        let mut columns = those(free, |column| self.means_spam_or_ham(column));
        if !cx.needs_labels() {
            return Ok((columns.len() == 1 && cx.label.is_none()).then(|| columns[0]));
        }
        columns.extend(those(free, |column| {
            self.table.is_named(column, names::LABEL) && !self.values[column].is_empty()
        }));
        // In an export of one folder, the recipient and the importance have few values too.
        if columns.is_empty() && !self.table.is_outlook_export() {
            columns = those(free, |column| self.has_few_values(column, free.len() == 1));
            columns.sort_by_key(|&column| self.values[column][0].parse::<f64>().is_ok());
        }
        let Some(&first) = columns.first() else { return Ok(None) };
        match columns.iter().find(|&&other| !agree(self.rows.iter().copied(), first, other)) {
            Some(&other) => Err(self.ambiguous("label", first, other, Setting::LabelColumn)),
            None => Ok(Some(first)),
        }
    }

    fn means_spam_or_ham(&self, column: usize) -> bool {
        let values = &self.values[column];
        let labels = values.iter().filter(|value| value.len() <= 20).map(|value| Label::new(value));
        let labels = labels.filter(|label| label.meaning().is_some()).collect_vec();
        // A column that only ever says "normal" is a priority.
        let is_distinctive = |label: &Label| {
            is_plain_label(label.as_str()) && !["inbox", "normal"].contains(&label.as_str())
        };
        labels.len() * 4 >= values.len() * 3 && labels.iter().any(is_distinctive)
    }

    fn has_few_values(&self, column: usize, is_only_choice: bool) -> bool {
        let values = &self.values[column];
        let distinct = values.iter().map(|value| value.to_lowercase()).unique().count();
        let most = if is_only_choice { values.len() * 2 / 3 } else { values.len() / 2 };
        // A corpus may have a file for each label, and that label at the start of every line.
        let fewest = if is_only_choice && self.table.names.is_empty() { 1 } else { 2 };
        values.len() * 2 > self.rows.len()
            && (fewest..=most.max(2)).contains(&distinct)
            && values.iter().filter(|value| value.len() > 40).count() * 20 <= values.len()
    }
}
