//! The record of every grading. Each one tells a team something about the sealed mail.

use serde::{Deserialize, Serialize};
use spamlab_challenge::Team;
use spamlab_corpus::Fingerprint;

use super::teams::is_same;
use crate::{Access, Content, to_json_line};

#[derive(Serialize, Deserialize)]
struct Entry {
    name: String,
    fingerprint: Fingerprint,
    claimed: Option<f64>,
}

/// Tells each team how many gradings it has had, and returns the `earlier` ledger with this one.
pub fn count_grading(earlier: &str, teams: &mut [Team]) -> serde_json::Result<Content<'static>> {
    let mut entries: Vec<Entry> =
        serde_json::Deserializer::from_str(earlier).into_iter().collect::<Result<_, _>>()?;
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
    let lines = String::from_iter(entries.iter().map(|entry| to_json_line(entry) + "\n"));
    Ok(Content::of(Access::Private, lines))
}
