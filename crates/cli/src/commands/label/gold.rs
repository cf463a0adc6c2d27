//! The gold standard on disk: one labelled message a line, in the order answered.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use spamlab_corpus::{Label, Message};

use crate::output::file::OutputFile;

pub(super) struct Gold {
    file: OutputFile,
    /// Each answer's place in the sample, and its line. An earlier run's lines are kept as they are.
    lines: Vec<(usize, String)>,
}

#[derive(Deserialize)]
struct Line {
    text: String,
    #[serde(rename = "label")]
    _label: String,
}

impl Gold {
    /// Starts a file, or resumes one whose every message is in `sample`.
    pub(super) fn open(path: &Path, sample: &[Message], inputs: &[PathBuf]) -> Result<Gold> {
        let mut gold = Gold { file: OutputFile::claim(path, true, inputs)?, lines: Vec::new() };
        let content = match std::fs::read_to_string(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            content => content.with_context(|| {
                format!("cannot resume {}. Choose another output", path.display())
            })?,
        };
        for (line, number) in content.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
            let at = format!("{}:{number}", path.display());
            let Line { text, .. } = serde_json::from_str(line).ok().with_context(|| {
                format!("{at} is not a labelled message, so this is no gold standard to resume. Choose another output")
            })?;
            let place = (0..sample.len()).find(|&place| sample[place].text == text && !gold.has(place)).with_context(|| {
                format!("{at} is not in this sample. To resume, give the same mail, --seed and --sample as before; otherwise choose another output")
            })?;
            gold.lines.push((place, line.to_owned()));
        }
        Ok(gold)
    }

    pub(super) fn count(&self) -> usize {
        self.lines.len()
    }

    pub(super) fn answered(&self) -> Vec<usize> {
        self.lines.iter().map(|&(place, _)| place).collect()
    }

    pub(super) fn has(&self, place: usize) -> bool {
        self.lines.iter().any(|&(own, _)| own == place)
    }

    pub(super) fn record(&mut self, place: usize, message: &Message, label: &Label) -> Result<()> {
        self.lines.push((
            place,
            spamlab_ingest::message_json(&message.clone().labelled(label.as_str()), None),
        ));
        self.save()
    }

    pub(super) fn retract(&mut self, place: usize) -> Result<()> {
        if !self.has(place) {
            return Ok(());
        }
        self.lines.retain(|&(own, _)| own != place);
        self.save()
    }

    /// Rewritten whole, since an append can be cut in the middle of a line.
    fn save(&self) -> Result<()> {
        self.file.write(|out| self.lines.iter().try_for_each(|(_, line)| writeln!(out, "{line}")))
    }
}
