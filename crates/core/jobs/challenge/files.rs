//! The files of a challenge.

use serde_json::Value;
use spamlab_challenge::{Challenge, Key};
use spamlab_corpus::Label;
use spamlab_ingest::{Kind, Source, read_submission, write_csv};
use spamlab_report::terminal;

use crate::{Access, Content, Error, ErrorKind, NamedContent, Result, to_json};

const LARGEST_KEY: usize = 256 << 20;

/// The path of each file in a challenge's folder.
pub struct ChallengeFile;

impl ChallengeFile {
    /// The mail to train on.
    pub const TRAINING: &str = "learners/train.csv";
    /// The mail to label.
    pub const SEALED: &str = "learners/sealed.csv";
    /// The handout.
    pub const TASK: &str = "learners/README.txt";
    /// A first solution.
    pub const STARTER: &str = "learners/starter.ipynb";
    /// The sealed mail's labels.
    pub const ANSWERS: &str = "instructor/sealed.csv";
    /// All else that grading needs.
    pub const KEY: &str = "instructor/challenge.json";
    /// The instructor's notes.
    pub const DEBRIEF: &str = "instructor/debrief.txt";
    /// Every round so far.
    pub const LEDGER: &str = "instructor/gradings.jsonl";
    /// Each team, before and after.
    pub const PROGRESS: &str = "instructor/progress.csv";
}

/// The learners' folder, which is for handing out, and the instructor's, which is private.
pub fn challenge_files(challenge: &Challenge) -> Vec<NamedContent<'_>> {
    use Access::{Private, Shared};
    let [training, sealed] = challenge.tables();
    let answers = challenge.answers.iter().map(|(id, label)| vec![id.clone(), label.to_string()]);
    vec![
        (ChallengeFile::TRAINING.into(), table(Shared, training)),
        (ChallengeFile::SEALED.into(), table(Shared, sealed)),
        (ChallengeFile::TASK.into(), Content::of(Shared, challenge.task())),
        (ChallengeFile::STARTER.into(), Content::of(Shared, Challenge::STARTER)),
        (ChallengeFile::ANSWERS.into(), table(Private, (vec!["id", "label"], answers.collect()))),
        (ChallengeFile::KEY.into(), Content::of(Private, to_json(&challenge.key) + "\n")),
        (
            ChallengeFile::DEBRIEF.into(),
            Content::of(Private, terminal::debrief(&challenge.key.summary).text()),
        ),
    ]
}

fn table<'a>(access: Access, (header, rows): (Vec<&'a str>, Vec<Vec<String>>)) -> Content<'a> {
    Content::new(access, move |out| write_csv(out, &header, &mut rows.into_iter()))
}

/// The key, and the id and label of each sealed row that is scored.
pub(super) fn open(folder: &Source) -> Result<(Key, Vec<(String, Label)>)> {
    let file = folder.join(ChallengeFile::KEY);
    if file.kind() != Some(Kind::File) {
        let cause = format!(
            "it has no {}. Name the folder that holds learners and instructor first, and then the teams' files",
            ChallengeFile::KEY
        );
        return Err(Error::new(ErrorKind::NotFound, cause).at(folder));
    }
    let unusable = |file: &str, cause: String| {
        let advice = "Make the challenge again from the same mail, with the same seed and leaks";
        Error::input(format!("{cause}. {advice}")).at(folder.join(file))
    };
    let damaged = |cause: &dyn std::error::Error| {
        unusable(ChallengeFile::KEY, format!("it is damaged ({cause})"))
    };
    let stored: Value =
        serde_json::from_slice(&file.bytes(LARGEST_KEY)?).map_err(|cause| damaged(&cause))?;
    if stored["format_version"].as_u64() > Some(Key::FORMAT_VERSION.into()) {
        let cause = "a newer release made this challenge. Grade it with that one";
        return Err(Error::input(cause).at(file));
    }
    let key: Key = serde_json::from_value(stored).map_err(|cause| damaged(&cause))?;
    let answers = read_submission(&folder.join(ChallengeFile::ANSWERS))?.rows;
    if !key.fits(&answers) {
        return Err(unusable(
            ChallengeFile::ANSWERS,
            "its ids or labels are not this challenge's".into(),
        ));
    }
    Ok((key, answers))
}
