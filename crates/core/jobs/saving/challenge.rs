use std::path::{Path, PathBuf};
use std::time::Duration;

use spamlab_challenge::{Challenge, Grading};

use crate::disk::files::read_so_far;
use crate::disk::output_folder::{Layout, OutputFolder};
use crate::{
    ChallengeFile, Error, Ledger, OutputFile, Result, Source, challenge_files, grade_sources,
};

const LAYOUT: Layout = Layout {
    name: "challenge",
    // The instructor's comes first, so that no task is ever there without its answers.
    subfolders: &["instructor", "learners"],
    is_ours: |file| {
        [
            ChallengeFile::TRAINING,
            ChallengeFile::SEALED,
            ChallengeFile::TASK,
            ChallengeFile::STARTER,
            ChallengeFile::ANSWERS,
            ChallengeFile::KEY,
            ChallengeFile::DEBRIEF,
            ChallengeFile::LEDGER,
            ChallengeFile::PROGRESS,
        ]
        .contains(&file)
    },
    // Other files would be the teams' work on the old challenge.
    tolerates_others: false,
};

/// Another grading holds the ledger for a moment only.
const PATIENCE: Duration = Duration::from_secs(60);

/// A folder that a challenge may be written to. Claim it before the work, so that a refusal comes
/// at once.
pub struct ChallengeFolder(pub(crate) OutputFolder);

impl ChallengeFolder {
    /// An earlier challenge there is replaced only with `force`, and only if nothing lies with it.
    pub fn claim(path: impl AsRef<Path>, force: bool, inputs: &[PathBuf]) -> Result<Self> {
        OutputFolder::claim(path.as_ref(), &LAYOUT, force, inputs).map(ChallengeFolder)
    }

    /// Writes all of [`challenge_files`] or none.
    pub fn write(&self, challenge: &Challenge) -> Result<()> {
        self.0.write(challenge_files(challenge))
    }
}

/// As [`grade_sources`], and records the grading and each team's progress in the challenge's `folder`.
pub fn grade(folder: &Path, files: &[PathBuf], claims: Option<&Path>) -> Result<Grading> {
    let files = files.iter().map(Source::from).collect();
    let mut grading = grade_sources(folder.into(), files, claims.map(Source::from))?;
    record(folder, &mut grading);
    Ok(grading)
}

/// Whatever cannot be written becomes one of the grading's warnings.
pub(crate) fn record(folder: &Path, grading: &mut Grading) {
    if let Err(error) = add_to_ledger(folder, grading) {
        grading.warnings.push(format!("This grading is not counted: {error}"));
    }
}

fn add_to_ledger(folder: &Path, grading: &mut Grading) -> Result<()> {
    let path = folder.join(ChallengeFile::LEDGER);
    let file = OutputFile::claim(&path, true, &[])?;
    let _lock = file.lock(PATIENCE)?;
    let read = read_so_far(&path).and_then(|earlier| Ok(Ledger::parse(&earlier)?));
    let mut ledger = read.map_err(|cause| {
        Error::input(format!("it cannot be read ({cause}). Delete it to count from nothing"))
            .at(path.display())
    })?;
    ledger.add(&mut grading.teams);
    file.write(ledger.content())?;
    let table = OutputFile::claim(folder.join(ChallengeFile::PROGRESS), true, &[]);
    if let Err(error) = table.and_then(|table| table.write(ledger.progress())) {
        grading
            .warnings
            .push(format!("The table of each team's progress is not up to date: {error}"));
    }
    Ok(())
}
