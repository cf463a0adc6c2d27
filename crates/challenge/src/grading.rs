//! The leaderboard, and the evidence that a team relied on a leak.

use serde::Serialize;
use spamlab_corpus::{Fingerprint, Label, Message};

use crate::verdicts::{Verdicts, verdicts};
use crate::{Key, Leak, Score, Summary};

/// McNemar's chi-squared. Verdicts that change at random reach it less than once in 100 times.
const CRITICAL_VALUE: usize = 7;

/// Every submission's outcome.
#[derive(Clone, Debug, Serialize)]
pub struct Grading {
    /// Best first. Those without a claim come last.
    pub teams: Vec<Team>,
    /// The submissions that could not be graded.
    pub problems: Vec<Problem>,
    /// Warnings about the grading as a whole.
    pub warnings: Vec<String>,
    /// The challenge that they were graded on.
    pub challenge: Summary,
}

/// One graded submission.
#[derive(Clone, Debug, Serialize)]
pub struct Team {
    /// As the team gave it, so it is untrusted text.
    pub name: String,
    /// What it claimed and got.
    #[serde(flatten)]
    pub score: Score,
    /// The leaks that are shown to move its verdicts.
    pub relied_on: Vec<Leak>,
    /// One entry for each leak that can be detected from predictions.
    pub evidence: Vec<Evidence>,
    /// How often it has been graded against this sealed mail, this time included.
    pub times_graded: usize,
    /// How many of those times differed, in the predictions or in the claim.
    pub submissions: usize,
    /// The fingerprint of its predictions.
    pub fingerprint: Fingerprint,
    /// What was assumed about its file.
    pub notes: Vec<String>,
}

/// A team's verdicts on pairs of sealed rows that differ in one leak alone.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Evidence {
    /// Which leak.
    pub leak: Leak,
    /// How many pairs the team predicted.
    pub pairs: usize,
    /// In how many the leak turned its verdict to the label that the leak marks.
    pub followed: usize,
    /// In how many the verdict turned the other way.
    pub opposed: usize,
}

/// Why a submission has no grade.
#[derive(Clone, Debug, Serialize)]
pub struct Problem {
    /// The team.
    pub name: String,
    /// Its file.
    pub file: String,
    /// The cause, and what to try.
    pub message: String,
}

impl Grading {
    /// With no submission yet.
    pub fn new(key: &Key) -> Grading {
        Grading {
            teams: Vec::new(),
            problems: Vec::new(),
            warnings: Vec::new(),
            challenge: key.summary.clone(),
        }
    }

    /// Adds a team to the ranking, or records why its file could not be graded.
    pub fn add(&mut self, name: &str, file: &str, outcome: Result<Team, String>) {
        match outcome {
            Ok(team) => self.teams.push(team),
            Err(message) => {
                self.problems.push(Problem { name: name.into(), file: file.into(), message })
            }
        }
        let points = |team: &Team| team.score.points.unwrap_or(f64::NEG_INFINITY);
        self.teams.sort_by(|a, b| {
            let by_accuracy = b.score.accuracy.total_cmp(&a.score.accuracy);
            points(b).total_cmp(&points(a)).then(by_accuracy).then_with(|| a.name.cmp(&b.name))
        });
    }
}

impl Key {
    /// Grades `rows` against `answers`, which must [fit](Key::fits). Each is an id and a label. The
    /// error says what is wrong with the rows.
    pub fn grade(
        &self,
        answers: &[(String, Label)],
        name: &str,
        rows: &[(String, Label)],
        claimed: Option<f64>,
    ) -> Result<Team, String> {
        let mut notes = Vec::new();
        let verdicts = verdicts(self, answers, rows, &mut notes)?;
        let right = answers.iter().filter(|(id, label)| verdicts[&**id] == label).count();
        let evidence =
            Vec::from_iter(Leak::ALL.iter().filter_map(|&leak| self.evidence(leak, &verdicts)));
        let as_message =
            |(id, label): (&&str, &&Label)| Message::new("", *id).labelled(label.as_str());
        Ok(Team {
            name: name.to_owned(),
            score: Score::new(claimed, right, answers.len()),
            relied_on: evidence
                .iter()
                .filter(|one| one.is_significant())
                .map(|one| one.leak)
                .collect(),
            evidence,
            times_graded: 1,
            submissions: 1,
            fingerprint: Fingerprint::of(&Vec::from_iter(verdicts.iter().map(as_message))),
            notes,
        })
    }

    fn evidence(&self, leak: Leak, verdicts: &Verdicts) -> Option<Evidence> {
        let says_marked = |id: &str| verdicts.get(id).map(|&said| *said == self.summary.marked);
        let mut evidence = Evidence { leak, pairs: 0, followed: 0, opposed: 0 };
        for pair in self.pairs.iter().filter(|pair| pair.leak == leak) {
            if let Some((without, with)) = says_marked(&pair.without).zip(says_marked(&pair.with)) {
                evidence.pairs += 1;
                evidence.followed += usize::from(with && !without);
                evidence.opposed += usize::from(without && !with);
            }
        }
        (evidence.pairs > 0).then_some(evidence)
    }
}

impl Evidence {
    fn is_significant(&self) -> bool {
        let lead = self.followed.saturating_sub(self.opposed);
        lead > 0 && lead * lead >= CRITICAL_VALUE * (self.followed + self.opposed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_changes_or_changes_both_ways_are_not_significant() {
        let is_significant = |(followed, opposed)| {
            Evidence { leak: Leak::FilterTag, pairs: 60, followed, opposed }.is_significant()
        };
        assert_eq!([(0, 0), (6, 0), (20, 12), (0, 30)].map(is_significant), [false; 4]);
        assert_eq!([(7, 0), (20, 3)].map(is_significant), [true; 2]);
    }
}
