//! A team's gradings over time. Each one tells it something about the sealed mail.

use serde::{Deserialize, Serialize};
use spamlab_corpus::Fingerprint;

use crate::Leak;

/// One grading of one team. It is stored, and release 0.1.0 kept only the first three fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// The team.
    pub name: String,
    /// The fingerprint of its predictions.
    pub fingerprint: Fingerprint,
    /// The accuracy that it expected, if it said.
    pub claimed: Option<f64>,
    /// The accuracy that it got.
    pub accuracy: Option<f64>,
    /// Its points, if it had any.
    pub points: Option<f64>,
    /// The leaks that were shown to move its verdicts.
    #[serde(default)]
    pub relied_on: Vec<Leak>,
    /// Whether its model had seen the sealed mail.
    #[serde(default)]
    pub leaked: bool,
}

impl Round {
    /// The leaks that it relied on in this round, and no longer in `later`.
    pub fn mended_by(&self, later: &Round) -> Vec<Leak> {
        self.relied_on.iter().copied().filter(|leak| !later.relied_on.contains(leak)).collect()
    }

    /// The first submission among a team's `rounds`, as it was last graded: its claim may have come late.
    pub fn first_of(rounds: &[Round]) -> Option<&Round> {
        let first = rounds.first()?;
        rounds.iter().take_while(|round| first.is_repeated_by(round)).last()
    }

    pub(crate) fn is_repeated_by(&self, later: &Round) -> bool {
        self.fingerprint == later.fingerprint
            && (self.claimed.is_none() || self.claimed == later.claimed)
    }
}
