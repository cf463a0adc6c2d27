//! The files of a challenge.

use serde_json::Value;
use spamlab_challenge::{Challenge, Key};
use spamlab_corpus::Label;
use spamlab_ingest::{Kind, Source, read_submission, write_csv};
use spamlab_report::terminal;

use crate::{Access, Content, Error, ErrorKind, NamedContent, Result, to_json};

const LARGEST_KEY: usize = 256 << 20;
pub(crate) const TRAINING: &str = "learners/train.csv";
pub(crate) const SEALED: &str = "learners/sealed.csv";
pub(crate) const TASK: &str = "learners/README.txt";
pub(crate) const STARTER: &str = "learners/starter.ipynb";
pub(crate) const ANSWERS: &str = "instructor/sealed.csv";
pub(crate) const KEY: &str = "instructor/challenge.json";
pub(crate) const DEBRIEF: &str = "instructor/debrief.txt";

/// The learners' folder, which is for handing out, and the instructor's, which is private.
pub fn challenge_files(challenge: &Challenge) -> Vec<NamedContent<'_>> {
    use Access::{Private, Shared};
    let [training, sealed] = challenge.tables();
    let answers = challenge.answers.iter().map(|(id, label)| vec![id.clone(), label.to_string()]);
    vec![
        (TRAINING.into(), table(Shared, training)),
        (SEALED.into(), table(Shared, sealed)),
        (TASK.into(), Content::of(Shared, challenge.task())),
        (STARTER.into(), Content::of(Shared, Challenge::STARTER)),
        (ANSWERS.into(), table(Private, (vec!["id", "label"], answers.collect()))),
        (KEY.into(), Content::of(Private, to_json(&challenge.key) + "\n")),
        (DEBRIEF.into(), Content::of(Private, terminal::debrief(&challenge.key.summary).text())),
    ]
}

fn table<'a>(access: Access, (header, rows): (Vec<&'a str>, Vec<Vec<String>>)) -> Content<'a> {
    Content::new(access, move |out| write_csv(out, &header, &mut rows.into_iter()))
}

/// The key, and the id and label of each sealed row that is scored.
pub(super) fn open(folder: &Source) -> Result<(Key, Vec<(String, Label)>)> {
    let file = folder.join(KEY);
    if file.kind() != Some(Kind::File) {
        let cause = format!(
            "it has no {KEY}. Name the folder that holds learners and instructor first, and then the teams' files"
        );
        return Err(Error::new(ErrorKind::NotFound, cause).at(folder));
    }
    let unusable = |file: &str, cause: String| {
        let advice = "Make the challenge again from the same mail, with the same seed and leaks";
        Error::input(format!("{cause}. {advice}")).at(folder.join(file))
    };
    let damaged = |cause: &dyn std::error::Error| unusable(KEY, format!("it is damaged ({cause})"));
    let stored: Value =
        serde_json::from_slice(&file.bytes(LARGEST_KEY)?).map_err(|cause| damaged(&cause))?;
    if stored["format_version"].as_u64() > Some(Key::FORMAT_VERSION.into()) {
        let cause = "a newer release made this challenge. Grade it with that one";
        return Err(Error::input(cause).at(file));
    }
    let key: Key = serde_json::from_value(stored).map_err(|cause| damaged(&cause))?;
    let answers = read_submission(&folder.join(ANSWERS))?.rows;
    if !key.fits(&answers) {
        return Err(unusable(ANSWERS, "its ids or labels are not this challenge's".into()));
    }
    Ok((key, answers))
}
