//! Looks for leaks, and lists the near copies.

use std::path::Path;

use serde_json::Value;
use spamlab_advice::Task;
use spamlab_evaluator::Recipe;
use spamlab_ingest::{TableFormat, write_csv};
use spamlab_leakage::{Audit, Subject};

use crate::{Mail, Options, OutputFile, Result, to_json_line};

const PAIR_COLUMNS: [&str; 6] =
    ["first", "second", "first_label", "second_label", "similarity", "across_split"];

/// Finds the leaks in a corpus, or across a given split. Copies are priced with
/// [`Options::classifier`], and each fix keeps the options that the mail was read with.
///
/// It searches headers too. Unless the mail was read with [`Options::keep_headers`], it is read
/// again for them.
pub fn audit(mail: &Mail, options: &Options) -> Result<Audit> {
    let with_headers = mail.with_headers()?;
    let mail = with_headers.as_ref().unwrap_or(mail);
    let subject = mail.given_split().map_or(Subject::Corpus(mail.dataset()), Subject::Split);
    let request = mail.step(Task::Audit).with(options.training_choices());
    let exists = |name: &str| Path::new(name).symlink_metadata().is_ok();
    Ok(Audit::run(subject, &Recipe::new(options.classifier), options.seed, &request, &exists))
}

/// Writes every pair of near copies. Across a split, the first of a pair is the training message.
pub fn write_pairs(mail: &Mail, to: &OutputFile, format: TableFormat) -> Result<()> {
    let dataset = mail.dataset();
    let mut in_test = vec![false; dataset.messages().len()];
    for &row in mail.given_split().iter().flat_map(|split| split.test.rows()) {
        in_test[row] = true;
    }
    let pairs = dataset.pairs();
    let mut rows = pairs.iter().map(|(a, b)| {
        let (a, b) = if (in_test[a], a) < (in_test[b], b) { (a, b) } else { (b, a) };
        let id = |row: usize| dataset.messages()[row].id.as_str();
        let label = |row: usize| dataset.labels()[dataset.corpus().classes()[row]].as_str();
        ([id(a), id(b), label(a), label(b)], dataset.similarity(a, b), in_test[a] != in_test[b])
    });
    to.write(|out| match format {
        TableFormat::Csv => {
            let mut rows = rows.map(|(names, similarity, across)| {
                let figures = [similarity.to_string(), across.to_string()];
                names.map(str::to_owned).into_iter().chain(figures).collect()
            });
            write_csv(out, &PAIR_COLUMNS, &mut rows)
        }
        TableFormat::Jsonl => rows.try_for_each(|(names, similarity, across)| {
            let values =
                names.map(Value::from).into_iter().chain([similarity.into(), across.into()]);
            let line: Value = PAIR_COLUMNS.into_iter().zip(values).collect();
            writeln!(out, "{}", to_json_line(&line))
        }),
    })
}
