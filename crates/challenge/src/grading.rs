//! Grades each team, and ranks them.

use serde::Serialize;
use spamlab_corpus::{Fingerprint, Label, Message};

use crate::reliance::Reliance;
use crate::verdicts::verdicts;
use crate::{Evidence, Exposure, Key, Leak, Round, Score, Summary};

/// What a team hands in.
pub struct Entry<'a> {
    /// The team.
    pub name: &'a str,
    /// Each row's id and prediction.
    pub rows: &'a [(String, Label)],
    /// The ids of the rows that, by its own account, its model had seen.
    pub seen: &'a [String],
    /// The accuracy that it expects.
    pub claimed: Option<f64>,
}

/// Every submission's outcome.
#[derive(Clone, Debug, Serialize)]
pub struct Grading {
    /// Best first. Those without points come last.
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
    /// Whether its model had seen the sealed mail. It then has no points.
    pub leaked: bool,
    /// How that shows.
    pub exposure: Option<Exposure>,
    /// The leaks that are shown to move its verdicts.
    pub relied_on: Vec<Leak>,
    /// One entry for each leak that can be detected from predictions.
    pub evidence: Vec<Evidence>,
    /// How often it has been graded against this sealed mail, this time included.
    pub times_graded: usize,
    /// How many of those times differed, in the predictions or in the claim.
    pub submissions: usize,
    /// Its earlier gradings, oldest first.
    pub rounds: Vec<Round>,
    /// The fingerprint of its predictions.
    pub fingerprint: Fingerprint,
    /// What was assumed about its file.
    pub notes: Vec<String>,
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
            |time: usize| all[time + 1..].iter().any(|later| all[time].is_repeated_by(later));
        self.submissions = (0..all.len()).filter(|&time| !is_repeated(time)).count();
        self.times_graded = all.len();
        self.rounds = earlier;
    }

    /// Its first submission, if it has made another since.
    pub fn before(&self) -> Option<&Round> {
        Round::first_of(&self.rounds).filter(|_| self.submissions > 1)
    }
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
    /// `answers` are the id and label of each scored row, and must [fit](Key::fits). The error says
    /// what is wrong with the entry's rows.
    pub fn grade(&self, answers: &[(String, Label)], entry: &Entry) -> Result<Team, String> {
        let mut notes = Vec::new();
        let verdicts = verdicts(self, answers, entry.rows, &mut notes)?;
        let right = answers.iter().filter(|(id, label)| verdicts[&**id] == label).count();
        let reliance = Reliance::of(&self.pairs, &verdicts, &self.summary.marked);
        let score = Score::new(entry.claimed, right, answers.len(), reliance.turned());
        let seen = answers.iter().filter(|(id, _)| entry.seen.contains(id)).count();
        let exposure = Exposure::of(self, &verdicts, &score, seen);
        let as_messages: Vec<_> = verdicts
            .iter()
            .map(|(&id, label)| Message::new("", id).labelled(label.as_str()))
            .collect();
        Ok(Team {
            name: entry.name.to_owned(),
            score: Score { points: score.points.filter(|_| exposure.is_none()), ..score },
            leaked: exposure.is_some(),
            exposure,
            relied_on: reliance.relied_on(),
            evidence: reliance.evidence,
            times_graded: 1,
            submissions: 1,
            rounds: Vec::new(),
            fingerprint: Fingerprint::of(&as_messages),
            notes,
        })
    }
}
