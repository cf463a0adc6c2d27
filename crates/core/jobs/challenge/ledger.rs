//! The record of every grading, and the instructor's table of who learned.

use itertools::Itertools;
use spamlab_challenge::{Leak, Round, Team};
use spamlab_ingest::write_csv;

use super::teams::is_same;
use crate::{Access, Content, to_json_line};

const HEADER: [&str; 12] = [
    "name",
    "times_graded",
    "claimed_before",
    "accuracy_before",
    "points_before",
    "relied_on_before",
    "claimed",
    "accuracy",
    "points",
    "relied_on",
    "stopped_relying_on",
    "leaked",
];

/// Every round of every team in one challenge, oldest first.
pub struct Ledger(Vec<Round>);

impl Ledger {
    /// From the text of [`Ledger::content`]. An empty text is a new ledger.
    pub fn parse(text: &str) -> serde_json::Result<Ledger> {
        serde_json::Deserializer::from_str(text).into_iter().collect::<Result<_, _>>().map(Ledger)
    }

    /// Tells each team of its earlier rounds, and adds this one.
    pub fn add(&mut self, teams: &mut [Team]) {
        for team in teams {
            team.recall(self.rounds_of(&team.name));
            self.0.push(team.round());
        }
    }

    /// A line of JSON for each round.
    pub fn content(&self) -> Content<'static> {
        Content::of(
            Access::Private,
            String::from_iter(self.0.iter().map(|one| to_json_line(one) + "\n")),
        )
    }

    /// A CSV table with a row for each team: its first submission beside its last.
    pub fn progress(&self) -> Content<'static> {
        let row = |(place, round): (usize, &Round)| {
            let is_last =
                !self.0[place + 1..].iter().any(|later| is_same(&later.name, &round.name));
            let rounds = is_last.then(|| self.rounds_of(&round.name))?;
            let first = Round::first_of(&rounds)?;
            let mut cells = vec![round.name.clone(), rounds.len().to_string()];
            cells.extend([first, round].into_iter().flat_map(figures));
            cells.extend([listed(&first.mended_by(round)), round.leaked.to_string()]);
            Some(cells)
        };
        let mut rows = self.0.iter().enumerate().filter_map(row).collect_vec();
        rows.sort();
        Content::new(Access::Private, move |out| write_csv(out, &HEADER, &mut rows.into_iter()))
    }

    fn rounds_of(&self, team: &str) -> Vec<Round> {
        self.0.iter().filter(|round| is_same(&round.name, team)).cloned().collect()
    }
}

/// In points out of 100, as the leaderboard has them.
fn figures(round: &Round) -> [String; 4] {
    let [claimed, accuracy, points] = [round.claimed, round.accuracy, round.points]
        .map(|share| share.map(|share| format!("{:.1}", 100.0 * share)).unwrap_or_default());
    [claimed, accuracy, points, listed(&round.relied_on)]
}

fn listed(leaks: &[Leak]) -> String {
    leaks.iter().join(" ")
}
