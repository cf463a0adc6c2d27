//! Every pair of near copies, as JSON Lines or CSV.

use std::path::{Path, PathBuf};

use anyhow::Result;
use spamlab_ingest::TableFormat;
use spamlab_leakage::Subject;

use super::file::OutputFile;
use super::predictions::table_format;
use super::tame_json;

const COLUMNS: [&str; 6] =
    ["first", "second", "first_label", "second_label", "similarity", "across_split"];

pub(crate) struct PairsFile(OutputFile, TableFormat);

impl PairsFile {
    pub(crate) fn claim(
        path: Option<&Path>,
        force: bool,
        inputs: &[PathBuf],
    ) -> Result<Option<PairsFile>> {
        let Some(path) = path else { return Ok(None) };
        let format = table_format(path, "--pairs")?;
        Ok(Some(PairsFile(OutputFile::claim(path, force, inputs)?, format)))
    }

    /// Across a split, the first of a pair is the training message.
    pub(crate) fn write(&self, subject: Subject) -> Result<()> {
        let (dataset, test_rows) = match subject {
            Subject::Corpus(dataset) => (dataset, &[][..]),
            Subject::Split(split) => (split.test.dataset(), split.test.rows()),
        };
        let mut in_test = vec![false; dataset.messages().len()];
        test_rows.iter().for_each(|&row| in_test[row] = true);
        let pairs = dataset.pairs();
        let rows = pairs.iter().map(|(a, b)| {
            let (a, b) = if (in_test[a], a) < (in_test[b], b) { (a, b) } else { (b, a) };
            let id = |row: usize| dataset.messages()[row].id.as_str();
            let label = |row: usize| dataset.labels()[dataset.corpus().classes()[row]].as_str();
            ([id(a), id(b), label(a), label(b)], dataset.similarity(a, b), in_test[a] != in_test[b])
        });
        self.0.write(|out| match self.1 {
            TableFormat::Csv => {
                let mut rows = rows.map(|(names, similarity, across)| {
                    names
                        .map(str::to_owned)
                        .into_iter()
                        .chain([similarity.to_string(), across.to_string()])
                        .collect()
                });
                spamlab_ingest::write_csv(out, &COLUMNS, &mut rows)
            }
            _ => rows.into_iter().try_for_each(|(names, similarity, across)| {
                let values = names
                    .map(serde_json::Value::from)
                    .into_iter()
                    .chain([similarity.into(), across.into()]);
                let line: serde_json::Value = COLUMNS.into_iter().zip(values).collect();
                writeln!(out, "{}", tame_json(line.to_string()))
            }),
        })
    }
}
