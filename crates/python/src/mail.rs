//! The caller's mail: paths, and tables that are already in memory.

use std::ffi::OsString;
use std::mem::take;

use itertools::Itertools;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use spamlab::corpus::Column;
use spamlab::ingest::{self, write_messages};
use spamlab::{Advice, Label, Message, Source, Syntax, TableFormat};

use crate::estimator::ROW_COLUMNS;
use crate::{caller, settings};

/// Messages in the caller's order. They move into the first job that is given them.
#[pyclass]
#[derive(Default)]
pub(crate) struct Table {
    name: String,
    messages: Vec<Message>,
    guesses: Vec<Advice>,
    #[pyo3(get)]
    text_column: Option<String>,
    #[pyo3(get)]
    label_column: Option<String>,
    #[pyo3(get)]
    subject_column: Option<String>,
}

#[pymethods]
impl Table {
    #[staticmethod]
    fn of_texts(name: String, ids: Vec<String>, texts: Vec<Bound<PyString>>) -> Table {
        let message = |(id, text): (_, &Bound<PyString>)| Message::new(id, text.to_string_lossy());
        Table {
            name,
            messages: ids.into_iter().zip(&texts).map(message).collect(),
            ..Table::default()
        }
    }

    /// Reads JSON Lines as a file is read, so that columns are found by the same rules. `ids` are
    /// for rows that have none of their own.
    #[staticmethod]
    fn of_rows(
        name: String,
        ids: Vec<String>,
        lines: &[u8],
        needs_labels: bool,
        given: &Bound<PyDict>,
    ) -> PyResult<Table> {
        let source = Source::from_bytes(&name, lines.to_vec());
        caller::run(given, move |caller, options| {
            let reading = ingest::ReadSettings {
                text_column: options.text_column,
                label_column: options.label_column,
                headers: true,
                labels_optional: !needs_labels,
                // They come off later, unless the mail is for a model that kept them.
                tags: ingest::Tags::Kept,
                ..ingest::ReadSettings::default()
            };
            let ingest::Reading { mut messages, account, .. } =
                ingest::read(&[source], &reading, &|_| {})?;
            if messages.len() != ids.len() {
                return Ok(Err(left_out(&name, &ids, &account)));
            }
            account.warnings.iter().for_each(|warning| caller.warn(warning));
            let without_id =
                messages.iter_mut().zip(ids).filter(|(one, _)| one.id.starts_with(&name));
            without_id.for_each(|(message, id)| message.id = id);
            let ingest::Account { guesses, text_column, label_column, subject_column, .. } =
                account;
            Ok(Ok(Table { name, messages, guesses, text_column, label_column, subject_column }))
        })?
    }

    #[getter]
    fn labels(&self) -> Vec<Option<&str>> {
        self.messages.iter().map(|one| one.label.as_ref().map(Label::as_str)).collect()
    }

    fn has_text(&self, row: usize) -> bool {
        self.messages.get(row).is_some_and(|message| !message.text.is_empty())
    }

    fn set_labels(&mut self, names: Vec<String>, codes: Vec<usize>) {
        let labels: Vec<Label> = names.iter().map(|name| Label::new(name)).collect();
        let coded = self.messages.iter_mut().zip(codes);
        coded.for_each(|(message, code)| message.label = Some(labels[code].clone()));
    }

    /// The same messages, for a job that comes before the one that takes these.
    fn copy(&self) -> Table {
        Table { name: self.name.clone(), messages: self.messages.clone(), ..Table::default() }
    }

    /// What `by` keeps on one side, for each row.
    fn keys(&self, given: &Bound<PyDict>) -> PyResult<Vec<Option<String>>> {
        let by = settings::options(given)?.by;
        Ok(self.messages.iter().map(|message| by.key(message)).collect())
    }

    /// Notes in each message its row among the caller's, counting on from `first`.
    fn number_rows(&mut self, first: usize) {
        for (message, row) in self.messages.iter_mut().zip(first..) {
            // Not a plain number, or rows that are sorted by label would look like a shortcut.
            message.columns.extend(ROW_COLUMNS.map(|name| Column {
                name: name.into(),
                value: format!("#{row}"),
                is_json: false,
            }));
        }
    }

    /// Replaces the other columns.
    fn set_column(&mut self, name: &str, values: Vec<String>) {
        for (message, value) in self.messages.iter_mut().zip(values) {
            message.columns = vec![Column { name: name.into(), value, is_json: false }];
        }
    }
}

/// A row that is left out would shift every later one against the caller's.
fn left_out(name: &str, ids: &[String], account: &ingest::Account) -> PyErr {
    let first = account.skipped.first().and_then(|skip| {
        let line: usize = skip.place.rsplit(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        Some(format!(
            "{} cannot be used: {}",
            ids.get(line.checked_sub(1)?)?,
            skip.reason.worded(Syntax::Python)
        ))
    });
    let cause = first.unwrap_or_else(|| format!("{name} has empty rows"));
    PyValueError::new_err(format!("{cause}. Leave such rows out first, for example with dropna()"))
}

/// A table, an argument as the command takes it, or a label and a path.
#[derive(FromPyObject)]
pub(crate) enum Given<'py> {
    Table(PyRefMut<'py, Table>),
    Argument(OsString),
    Labelled(String, OsString),
}

impl Given<'_> {
    pub(crate) fn source(self) -> Source {
        match self {
            Given::Table(mut table) => {
                let guesses =
                    table.guesses.iter().map(|guess| format!("; {}", guess.worded(Syntax::Python)));
                let format = format!("a data frame{}", guesses.collect::<String>());
                Source::new(&table.name).with_messages(&format, take(&mut table.messages))
            }
            Given::Argument(argument) => spamlab::parse_source(&argument),
            Given::Labelled(label, path) => Source::new(path).labelled(&label),
        }
    }
}

pub(crate) fn sources(mail: Vec<Given>) -> Vec<Source> {
    mail.into_iter().map(Given::source).collect()
}

/// The messages as JSON Lines, in the layout of a split's files.
#[pyfunction]
pub(crate) fn read(
    mail: Vec<Given>,
    needs_labels: bool,
    given: &Bound<PyDict>,
) -> PyResult<Vec<u8>> {
    let sources = sources(mail);
    caller::run(given, move |caller, options| {
        let messages = if needs_labels {
            spamlab::inspect(sources, &options)
        } else {
            spamlab::read_unlabelled(sources, &options)
        }?;
        caller.warn_of(&messages.notes);
        let mut lines = Vec::new();
        write_messages(&mut lines, TableFormat::Jsonl, &Vec::from_iter(&messages.list))
            .expect("memory takes any write");
        Ok(lines)
    })
}

/// Each name as the library spells it.
#[pyfunction]
pub(crate) fn label_names(names: Vec<String>) -> Vec<String> {
    names.iter().map(|name| Label::new(name).to_string()).collect()
}

/// Whether one of these labels is the one that a filter would look for.
#[pyfunction]
pub(crate) fn has_positive(names: Vec<String>) -> bool {
    Label::positive_among(&names.iter().map(|name| Label::new(name)).collect_vec()).is_some()
}
