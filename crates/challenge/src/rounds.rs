//! A team's gradings over time. Each one tells it something about the sealed mail.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use spamlab_corpus::{Fingerprint, Label};

use crate::Leak;

/// One grading of one team. It is stored, so a field is added only with a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// The team.
    pub name: String,
    /// The fingerprint of its predictions.
    pub fingerprint: Fingerprint,
    /// The accuracy that it expected, if it said.
    pub claimed: Option<f64>,
    /// The accuracy that it got. Release 0.1.0 did not keep it.
    pub accuracy: Option<f64>,
    /// Its points, if it had any.
    pub points: Option<f64>,
    /// The leaks that its filter used.
    #[serde(default)]
    pub relied_on: Vec<Leak>,
    /// Whether its model had seen the sealed mail.
    #[serde(default)]
    pub leaked: bool,
    /// The round that the instructor had begun, from 1. It is 0 if an earlier release stored it.
    #[serde(default, rename = "round")]
    pub number: usize,
    /// How many sealed messages of the marked label it caught.
    pub caught: Option<usize>,
    /// The checksum of the line that it handed in, if it was not a file.
    pub line: Option<u32>,
    /// Its line's [`Statement::answers`](crate::Statement::answers).
    #[serde(default)]
    pub answers: [Vec<bool>; 2],
    /// Whether it only records that the instructor deleted the team's entry for that round.
    #[serde(default)]
    pub deleted: bool,
}

impl Round {
    /// The leaks that it relied on in this round, and no longer in `later`.
    pub fn mended_by(&self, later: &Round) -> Vec<Leak> {
        self.relied_on.iter().copied().filter(|leak| !later.relied_on.contains(leak)).collect()
    }

    /// A team's entry for the first of its rounds. If it played only one, its first submission as
    /// that was last graded, since its claim may have come late.
    pub fn first_of(rounds: &[Round]) -> Option<&Round> {
        let first = rounds.first()?;
        if rounds.iter().any(|later| later.number != first.number) {
            return rounds.iter().rfind(|round| round.number == first.number);
        }
        rounds.iter().take_while(|round| first.is_repeated_by(round)).last()
    }

    /// Whether `later` has the same predictions, and adds at most a claim.
    pub fn is_repeated_by(&self, later: &Round) -> bool {
        self.fingerprint == later.fingerprint
            && (self.claimed.is_none() || self.claimed == later.claimed)
    }

    /// The better one is less. A team that relied on a leak ranks below every team that did not.
    pub fn rank(&self, other: &Round) -> Ordering {
        let merit = |round: &Round| round.points.map(|points| (round.relied_on.is_empty(), points));
        merit(other).partial_cmp(&merit(self)).unwrap_or(Ordering::Equal)
    }
}

/// `Red Pandas` is `red-pandas`, and an accent is the same whether it is one character or two.
pub fn is_same_team(one: &str, other: &str) -> bool {
    team_key(one) == team_key(other)
}

pub(crate) fn team_key(name: &str) -> String {
    Label::new(name).as_str().replace([' ', '-', '_'], "")
}
