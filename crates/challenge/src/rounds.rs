//! A team's gradings over time. Each one tells it something about the sealed mail.

use serde::{Deserialize, Serialize};
use spamlab_corpus::Fingerprint;

use crate::{Leak, Team};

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
        rounds.iter().take_while(|one| first.is_repeated_by(one)).last()
    }

    fn is_repeated_by(&self, later: &Round) -> bool {
        self.fingerprint == later.fingerprint
            && self.claimed.is_none_or(|own| Some(own) == later.claimed)
    }
}

impl Team {
    /// This grading.
    pub fn round(&self) -> Round {
        Round {
            name: self.name.clone(),
            fingerprint: self.fingerprint,
            claimed: self.score.claimed,
            accuracy: Some(self.score.accuracy),
            points: self.score.points,
            relied_on: self.relied_on.clone(),
            leaked: self.leaked,
        }
    }

    /// Tells the team of its `earlier` gradings, oldest first.
    pub fn recall(&mut self, earlier: Vec<Round>) {
        let all = [&earlier[..], &[self.round()]].concat();
        let is_repeated =
            |time: usize| all[time + 1..].iter().any(|one| all[time].is_repeated_by(one));
        self.submissions = (0..all.len()).filter(|&time| !is_repeated(time)).count();
        (self.times_graded, self.rounds) = (all.len(), earlier);
    }

    /// Its first submission, if it has made another since.
    pub fn before(&self) -> Option<&Round> {
        Round::first_of(&self.rounds).filter(|_| self.submissions > 1)
    }
}
