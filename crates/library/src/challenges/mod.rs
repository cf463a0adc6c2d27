//! A challenge on disk: its folder, and the grading of the teams' files against it.

mod folder;
mod ledger;
mod teams;

use std::path::{Path, PathBuf};

pub use folder::ChallengeFolder;
use spamlab_challenge::Grading;
use spamlab_ingest::{read_claims, read_submission};

use crate::Result;

/// Grades each of `files`, or of a folder's files, against the challenge in `folder`, and records
/// there that it did. `claims` is a table of `name` and `claimed`. A file that cannot be graded is
/// listed among the problems, and stops no other.
pub fn grade(folder: &Path, files: &[PathBuf], claims: Option<&Path>) -> Result<Grading> {
    let (key, answers) = folder::open(folder)?;
    let teams = teams::named(files, claims);
    let claims = claims.map(read_claims).transpose()?.unwrap_or_default();
    let mut grading = Grading::new(&key);
    for (name, file) in &teams {
        let place = file.display().to_string();
        let graded = || {
            let submission = read_submission(file).map_err(|error| error.to_string())?;
            let listed = teams::claim_of(name, &claims)?;
            let team = key.grade(&answers, name, &submission.rows, listed.or(submission.claimed));
            let mut team = team.map_err(|cause| format!("{place}: {cause}"))?;
            let column = submission
                .other_column
                .map(|column| format!("Read the predictions from {column}."));
            team.notes.extend(column);
            if listed.zip(submission.claimed).is_some_and(|(listed, own)| listed != own) {
                team.notes.push("The list of claims overrules the claim in its file.".into());
            }
            Ok(team)
        };
        grading.add(name, &place, graded());
    }
    for (name, _) in &claims {
        if !teams.iter().any(|(team, _)| teams::is_same(team, name)) {
            grading.warnings.push(format!("\"{name}\" has a claim, but no file has that name."));
        }
    }
    if let Err(error) = ledger::count(&folder.join(folder::LEDGER), &mut grading.teams) {
        grading.warnings.push(format!("This grading is not counted: {error}"));
    }
    Ok(grading)
}
