//! One verdict a line, as JSON Lines or CSV.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;
use spamlab_classifier::{Explanation, Prediction};
use spamlab_corpus::{Label, Message};
use spamlab_evaluator::Answers;
use spamlab_ingest::TableFormat;

use super::file::OutputFile;
use super::tame_json;
use crate::failure::usage;

#[derive(Serialize)]
pub(crate) struct Verdict<'a> {
    id: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a Label>,
    predicted: &'a Label,
    score: f64,
    /// On every line of a run that leaked: whether the model had seen this message's like.
    #[serde(skip_serializing_if = "Option::is_none")]
    leaked: Option<bool>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    no_shared_words: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) explanation: Option<&'a Explanation>,
}

impl<'a> Verdict<'a> {
    pub(crate) fn new(
        message: &'a Message,
        labels: &'a [Label],
        prediction: &Prediction,
    ) -> Verdict<'a> {
        Verdict {
            id: &message.id,
            label: message.label.as_ref(),
            predicted: &labels[prediction.class],
            score: prediction.score,
            leaked: None,
            no_shared_words: prediction.no_evidence,
            explanation: None,
        }
    }

    /// In the order of the input.
    pub(crate) fn all(answers: &'a Answers) -> Vec<Verdict<'a>> {
        let mut list: Vec<_> = answers.list().iter().collect();
        list.sort_by_key(|answer| answer.row);
        let any_leaked = list.iter().any(|answer| answer.leaked);
        let verdict = |answer: &spamlab_evaluator::Answer| Verdict {
            leaked: any_leaked.then_some(answer.leaked),
            ..Verdict::new(
                &answers.dataset().messages()[answer.row],
                answers.labels(),
                &answer.prediction,
            )
        };
        list.into_iter().map(verdict).collect()
    }

    pub(crate) fn json(&self) -> String {
        tame_json(serde_json::to_string(self).expect("every key is a string"))
    }
}

pub(crate) struct PredictionsFile(OutputFile, TableFormat);

impl PredictionsFile {
    pub(crate) fn claim(
        path: Option<&Path>,
        force: bool,
        inputs: &[PathBuf],
    ) -> Result<Option<PredictionsFile>> {
        let Some(path) = path else { return Ok(None) };
        let format = table_format(path, "--predictions")?;
        Ok(Some(PredictionsFile(OutputFile::claim(path, force, inputs)?, format)))
    }

    pub(crate) fn write(&self, verdicts: &[Verdict]) -> Result<()> {
        self.0.write(|out| match self.1 {
            TableFormat::Csv => {
                let columns =
                    if verdicts.iter().any(|verdict| verdict.leaked.is_some()) { 5 } else { 4 };
                let mut rows = verdicts.iter().map(|verdict| {
                    let label = verdict.label.map(Label::to_string).unwrap_or_default();
                    let mut row = vec![
                        verdict.id.to_owned(),
                        label,
                        verdict.predicted.to_string(),
                        verdict.score.to_string(),
                    ];
                    row.extend(verdict.leaked.map(|leaked| leaked.to_string()));
                    row
                });
                spamlab_ingest::write_csv(
                    out,
                    &["id", "label", "predicted", "score", "leaked"][..columns],
                    &mut rows,
                )
            }
            _ => verdicts.iter().try_for_each(|verdict| writeln!(out, "{}", verdict.json())),
        })
    }
}

/// The format that a file's name asks for.
pub(crate) fn table_format(path: &Path, flag: &str) -> Result<TableFormat> {
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "csv" => Ok(TableFormat::Csv),
        "jsonl" | "ndjson" => Ok(TableFormat::Jsonl),
        _ => Err(usage(format!(
            "{flag} takes a name that ends in .jsonl or .csv, not {}",
            path.display()
        ))),
    }
}
