//! The files of a challenge.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use spamlab_challenge::{Challenge, Key};
use spamlab_corpus::Label;
use spamlab_ingest::{read_submission, write_csv};
use spamlab_report::terminal;

use crate::output::folder::{Content, Layout, OutputFolder};
use crate::{Access, Error, ErrorKind, Result, to_json};

const LAYOUT: Layout = Layout {
    name: "challenge",
    // The instructor's comes first, so that no task is ever there without its answers.
    subfolders: &["instructor", "learners"],
    is_ours: |file| {
        [TRAINING, SEALED, TASK, STARTER, ANSWERS, KEY, DEBRIEF, LEDGER].contains(&file)
    },
    // They would be the teams' work on the old one.
    tolerates_others: false,
};
const TRAINING: &str = "learners/train.csv";
const SEALED: &str = "learners/sealed.csv";
const TASK: &str = "learners/README.txt";
const STARTER: &str = "learners/starter.ipynb";
const ANSWERS: &str = "instructor/sealed.csv";
const KEY: &str = "instructor/challenge.json";
const DEBRIEF: &str = "instructor/debrief.txt";
pub(super) const LEDGER: &str = "instructor/gradings.jsonl";

/// A folder that a challenge may be written to. Claim it before the work, so that a refusal comes
/// at once.
pub struct ChallengeFolder(OutputFolder);

impl ChallengeFolder {
    /// An earlier challenge there is replaced only with `force`, and only if nothing lies with it.
    pub fn claim(path: impl AsRef<Path>, force: bool, inputs: &[PathBuf]) -> Result<Self> {
        OutputFolder::claim(path.as_ref(), &LAYOUT, force, inputs).map(ChallengeFolder)
    }

    /// Writes the learners' folder, which is for handing out, and the instructor's, which is private.
    pub fn write(&self, challenge: &Challenge) -> Result<()> {
        let [training, sealed] = challenge.tables();
        let answers =
            challenge.answers.iter().map(|(id, label)| vec![id.clone(), label.to_string()]);
        self.0.write(vec![
            (TRAINING.into(), Access::Shared, table(training)),
            (SEALED.into(), Access::Shared, table(sealed)),
            (TASK.into(), Access::Shared, text(challenge.task())),
            (STARTER.into(), Access::Shared, text(Challenge::STARTER.into())),
            (ANSWERS.into(), Access::Private, table((vec!["id", "label"], answers.collect()))),
            (KEY.into(), Access::Private, text(to_json(&challenge.key) + "\n")),
            (DEBRIEF.into(), Access::Private, text(terminal::debrief(&challenge.key.summary))),
        ])
    }
}

fn table<'a>((header, rows): (Vec<&'a str>, Vec<Vec<String>>)) -> Content<'a> {
    Box::new(move |out| write_csv(out, &header, &mut rows.into_iter()))
}

fn text<'a>(text: String) -> Content<'a> {
    Box::new(move |out| out.write_all(text.as_bytes()))
}

/// The key, and the id and label of each sealed row that is scored.
pub(super) fn open(folder: &Path) -> Result<(Key, Vec<(String, Label)>)> {
    let path = folder.join(KEY);
    if !path.is_file() {
        let cause = format!(
            "it has no {KEY}. Name the folder that holds learners and instructor first, and then the teams' files"
        );
        return Err(Error::new(ErrorKind::NotFound, cause).at(folder.display()));
    }
    let unusable = |file: &str, cause: String| {
        let advice = "Make the challenge again from the same mail, with the same seed and leaks";
        Error::new(ErrorKind::Input, format!("{cause}. {advice}")).at(folder.join(file).display())
    };
    let damaged = |cause: &dyn std::error::Error| unusable(KEY, format!("it is damaged ({cause})"));
    let stored = fs::read(&path).map_err(|cause| damaged(&cause))?;
    let stored: Value = serde_json::from_slice(&stored).map_err(|cause| damaged(&cause))?;
    if stored["format_version"].as_u64() > Some(Key::FORMAT_VERSION.into()) {
        let cause = "a newer release made this challenge. Grade it with that one";
        return Err(Error::new(ErrorKind::Input, cause).at(path.display()));
    }
    let key: Key = serde_json::from_value(stored).map_err(|cause| damaged(&cause))?;
    let answers = read_submission(&folder.join(ANSWERS))?.rows;
    if !key.fits(&answers) {
        return Err(unusable(ANSWERS, "its ids or labels are not this challenge's".into()));
    }
    Ok((key, answers))
}
