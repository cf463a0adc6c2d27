//! The record of every grading. Each one tells a team something about the sealed mail.

use std::fs;
use std::io::ErrorKind::NotFound;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use spamlab_challenge::Team;
use spamlab_corpus::Fingerprint;

use super::teams::is_same;
use crate::{Access, Error, ErrorKind, OutputFile, Result, to_json_line};

/// Another grading holds the file for a moment only.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Serialize, Deserialize)]
struct Entry {
    name: String,
    fingerprint: Fingerprint,
    claimed: Option<f64>,
}

/// Adds this grading to the file, and tells each team how many it has had.
pub(super) fn count(path: &Path, teams: &mut [Team]) -> Result<()> {
    let file = OutputFile::claim(path, true, &[])?;
    let _lock = file.lock(PATIENCE)?;
    let mut entries = read(path)?;
    for team in teams {
        let (name, claimed) = (team.name.clone(), team.score.claimed);
        entries.push(Entry { name, fingerprint: team.fingerprint, claimed });
        let own = entries.iter().filter(|entry| is_same(&entry.name, &team.name));
        let own = Vec::from_iter(own.map(|entry| (entry.fingerprint, entry.claimed)));
        team.times_graded = own.len();
        // A claim that was only handed in late makes no new submission.
        let was_claimed =
            |predictions| own.iter().any(|one| one.0 == predictions && one.1.is_some());
        let whole = Vec::from_iter(own.iter().filter(|one| one.1.is_some() || !was_claimed(one.0)));
        team.submissions =
            (0..whole.len()).filter(|&time| !whole[..time].contains(&whole[time])).count();
    }
    file.write(Access::Private, |out| {
        entries.iter().try_for_each(|entry| writeln!(out, "{}", to_json_line(entry)))
    })
}

fn read(path: &Path) -> Result<Vec<Entry>> {
    let unreadable = |cause: &dyn std::error::Error| {
        let cause = format!("it cannot be read ({cause}). Delete it to count from nothing");
        Error::new(ErrorKind::Input, cause).at(path.display())
    };
    let bytes = match fs::read(path) {
        Err(cause) if cause.kind() == NotFound => Vec::new(),
        read => read.map_err(|cause| unreadable(&cause))?,
    };
    let entries = serde_json::Deserializer::from_slice(&bytes).into_iter();
    entries.map(|entry| entry.map_err(|cause| unreadable(&cause))).collect()
}
