//! Grades each team, and ranks them.

use itertools::Itertools;
use serde::Serialize;
use spamlab_corpus::{Fingerprint, Label, Message};

use crate::reliance::Reliance;
use crate::rounds::team_key;
use crate::suspects::leak_called;
use crate::verdicts::verdicts;
use crate::{Evidence, Key, Leak, Line, Round, Score, Summary};

/// A team's own edits to the mail can make a near copy or two.
const FEWEST_SEEN: usize = 3;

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
    /// The round that it is graded in.
    pub round: usize,
}

/// How it shows that a model had seen the sealed mail.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "sign", rename_all = "snake_case")]
pub enum Exposure {
    /// Its own `leaked` column says so.
    Reported {
        /// Of how many scored messages.
        messages: usize,
    },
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
    /// The round that they were graded in, from 1.
    pub round: usize,
    /// How many of the scored messages have the marked label.
    pub marked_messages: usize,
    /// Every grading so far, oldest first, with these.
    #[serde(skip)]
    pub history: Vec<Round>,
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
    /// The leaks that its line says it used, or that are shown to move the verdicts in its file.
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
    /// How many sealed messages of the marked label it caught.
    pub caught: usize,
    /// The checksum of its line, if it did not hand in a file.
    pub line: Option<u32>,
    /// Its line's [`Statement::answers`](crate::Statement::answers).
    pub answers: [Vec<bool>; 2],
    #[serde(skip)]
    round: usize,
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
            number: self.round,
            caught: Some(self.caught),
            line: self.line,
            answers: self.answers.clone(),
            deleted: false,
        }
    }

    /// Tells the team of its `earlier` gradings, oldest first. The same predictions keep their claim.
    pub fn recall(&mut self, earlier: Vec<Round>) {
        let is_same = |round: &&Round| round.fingerprint == self.fingerprint && !self.leaked;
        if let (None, Some(same)) = (self.score.claimed, earlier.iter().rfind(is_same)) {
            self.score = self.score.claiming(same.claimed);
        }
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
    pub fn new(key: &Key, answers: &[(String, Label)], round: usize) -> Grading {
        Grading {
            teams: Vec::new(),
            problems: Vec::new(),
            warnings: Vec::new(),
            challenge: key.summary.clone(),
            round,
            marked_messages: answers
                .iter()
                .filter(|(_, label)| *label == key.summary.marked)
                .count(),
            history: Vec::new(),
        }
    }

    /// Adds a team, or records why its file could not be graded.
    pub fn add(&mut self, name: &str, file: &str, outcome: Result<Team, String>) {
        match outcome {
            Ok(team) => self.teams.push(team),
            Err(message) => {
                self.problems.push(Problem { name: name.into(), file: file.into(), message })
            }
        }
    }

    /// Ranks the teams, once their gradings are in the `history`.
    pub fn finish(&mut self, history: Vec<Round>) {
        self.history = history;
        self.teams.sort_by(|a, b| {
            let by_accuracy = b.score.accuracy.total_cmp(&a.score.accuracy);
            a.round().rank(&b.round()).then(by_accuracy).then_with(|| a.name.cmp(&b.name))
        });
    }

    /// Each team's latest entry up to `round`, best first. Its points follow today's rules.
    pub fn board(&self, round: usize) -> Vec<(Round, Score)> {
        let entries = self.history.iter().filter(|entry| entry.number <= round);
        let latest = entries
            .sorted_by_key(|entry| entry.number)
            .rev()
            .unique_by(|entry| team_key(&entry.name));
        let scored = |entry: &Round| {
            let messages = self.challenge.sealed_messages;
            let right = (entry.accuracy?.clamp(0.0, 1.0) * messages as f64).round() as usize;
            let score = Score::new(entry.claimed, right, messages, 0.0);
            Some((Round { points: score.points.filter(|_| !entry.leaked), ..entry.clone() }, score))
        };
        let board = latest.filter_map(scored);
        board.sorted_by(|(a, _), (b, _)| a.rank(b).then_with(|| a.name.cmp(&b.name))).collect()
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
        let exposure = (seen >= FEWEST_SEEN).then_some(Exposure::Reported { messages: seen });
        let marked = answers.iter().filter(|(_, label)| *label == self.summary.marked);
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
            caught: marked.filter(|(id, label)| verdicts[&**id] == label).count(),
            line: None,
            answers: Default::default(),
            round: entry.round,
        })
    }

    /// As [`Key::grade`]. A line says which leaks its filter used, so they need not be detected.
    pub fn grade_line(
        &self,
        answers: &[(String, Label)],
        name: &str,
        line: &Line,
    ) -> Result<Team, String> {
        let rows = line.rows(&self.sealed_ids(answers), &self.summary.labels);
        let rows = &rows.ok_or_else(|| format!("the line of \"{name}\" is for another challenge. Give the team this one's class page"))?;
        let entry = Entry {
            name,
            rows,
            seen: &[],
            claimed: Some(line.claimed),
            round: line.statement.round,
        };
        let is_mended =
            |leak| line.statement.left_out.iter().any(|name| leak_called(name) == Some(leak));
        let planted = self.summary.leaks.iter().map(|planted| planted.name);
        let relied_on = planted.filter(|&leak| !is_mended(leak)).collect();
        Ok(Team {
            relied_on,
            line: Some(line.checksum),
            answers: line.statement.answers.clone(),
            ..self.grade(answers, &entry)?
        })
    }
}
