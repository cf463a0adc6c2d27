//! Looks for leaks, and lists the near copies and each message's status.

use std::io::{self, Write};
use std::path::Path;

use serde_json::Value;
use spamlab_common::{Choice, Setting, Task};
use spamlab_evaluator::{Recipe, nearest_in_training};
use spamlab_ingest::{TableFormat, write_csv};
use spamlab_leakage::Audit;
use spamlab_splitter::Dataset;

use super::host;
use crate::{Content, Mail, Options, Result, to_json_line};

const PAIR_COLUMNS: [&str; 6] =
    ["first", "second", "first_label", "second_label", "similarity", "across_split"];

/// Finds the leaks in a corpus, or across a given split. Copies are priced with
/// [`Options::classifier`], and each fix keeps the options that the mail was read with.
///
/// It searches headers too, and checks across the sides if the files were those of a split. Unless
/// the mail was read with [`crate::Purpose::Auditing`], it is read again for that.
pub fn audit(mail: &Mail, options: &Options) -> Result<Audit> {
    let read_again = mail.for_audit()?;
    let mail = read_again.as_ref().unwrap_or(mail);
    let is_for_training = |choice: &Choice| {
        matches!(choice.setting, Setting::Seed | Setting::Classifier | Setting::Neighbours)
    };
    let request =
        mail.step(Task::Audit).with(options.choices().into_iter().filter(is_for_training));
    // The tables that go with this audit are not written yet.
    let exists = |name: &str| {
        let mut tables =
            [Setting::Pairs, Setting::Rows].into_iter().filter_map(|flag| options.typed(flag));
        host::files().kind(Path::new(name)).is_some()
            || tables.any(|table| Path::new(table).ends_with(name))
    };
    Ok(Audit::run(
        mail.dataset(),
        mail.given_split(),
        &Recipe::new(options.classifier),
        options.seed,
        options.check_labels,
        &request,
        &exists,
    ))
}

/// A table of every pair of near copies. Across a split, the first of a pair is the training message.
pub fn pairs(mail: &Mail, format: TableFormat) -> Content<'_> {
    Content::new(mail.access(), move |out| {
        let dataset = mail.dataset();
        // The training side comes first in the dataset.
        let training = mail.given_split().map_or(0, |split| split.train.len());
        let pairs = dataset.pairs();
        let rows = pairs.iter().map(|(a, b)| {
            let (a, b) = (a.min(b), a.max(b));
            vec![
                id(dataset, a),
                id(dataset, b),
                label(dataset, a),
                label(dataset, b),
                dataset.similarity(a, b).into(),
                (a < training && b >= training).into(),
            ]
        });
        write_table(out, &PAIR_COLUMNS, rows, format)
    })
}

/// A table with one row a message, in the order of the input: its group of near copies, across a split
/// its side and its nearest training message, its doubt if `audit` checked the labels, and its family.
pub fn rows(mail: &Mail, audit: &Audit, format: TableFormat) -> Result<Content<'static>> {
    let dataset = mail.dataset();
    let mut columns = vec!["id", "label", "group"];
    let mut rows: Vec<Vec<Value>> = (0..dataset.messages().len())
        .map(|row| vec![id(dataset, row), label(dataset, row), dataset.groups().of(row).into()])
        .collect();
    if let Some(split) = mail.given_split() {
        columns.extend(["side", "leaked", "nearest", "similarity"]);
        for &row in split.train.rows() {
            rows[row].extend(["train".into(), false.into(), Value::Null, Value::Null]);
        }
        let copies = split.test.copies_in(split.train.seen());
        for ((&row, copy), nearest) in
            split.test.rows().iter().zip(&*copies).zip(nearest_in_training(split)?)
        {
            let (nearest, similarity) =
                nearest.map_or((Value::Null, 0.0), |one| (id(dataset, one.0), one.1));
            rows[row].extend(["test".into(), copy.is_some().into(), nearest, similarity.into()]);
        }
    }
    let has_doubts = !audit.doubts.is_empty();
    columns.extend(has_doubts.then_some("doubt"));
    columns.push("family");
    for (row, cells) in rows.iter_mut().enumerate() {
        cells.extend(has_doubts.then(|| audit.doubts.get(row).copied().into()));
        cells.push(dataset.families().of(row).into());
    }
    Ok(Content::new(mail.access(), move |out| write_table(out, &columns, rows.into_iter(), format)))
}

fn id(dataset: &Dataset, row: usize) -> Value {
    dataset.messages()[row].id.as_str().into()
}

fn label(dataset: &Dataset, row: usize) -> Value {
    dataset.labels()[dataset.corpus().classes()[row]].as_str().into()
}

fn write_table(
    out: &mut dyn Write,
    columns: &[&str],
    mut rows: impl Iterator<Item = Vec<Value>>,
    format: TableFormat,
) -> io::Result<()> {
    let cell = |value: Value| match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        other => other.to_string(),
    };
    match format {
        TableFormat::Csv => {
            write_csv(out, columns, &mut rows.map(|row| row.into_iter().map(cell).collect()))
        }
        TableFormat::Jsonl => rows.try_for_each(|row| {
            let line: Value = columns.iter().copied().zip(row).collect();
            writeln!(out, "{}", to_json_line(&line))
        }),
    }
}
