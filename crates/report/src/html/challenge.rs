//! A challenge's outcome, for the projector. Notes for the instructor stay in the terminal.

use itertools::Itertools;
use serde::Serialize;
use spamlab_challenge::{Example, Grading, Leak, Planted, Round, is_same_team};
use spamlab_evaluator::Setup;
use ts_rs::TS;

use super::PageSettings;
use crate::figures::{count, several};
use crate::remarks::{self, in_points};
use crate::terminal::harmless;

/// What the reveal's scripts draw.
#[derive(Serialize, TS)]
pub struct ChallengePage {
    round: usize,
    /// Best first.
    teams: Vec<ChallengeTeam>,
    problems: Vec<String>,
    marked_messages: usize,
    leaks: Vec<ChallengeLeak>,
}

#[derive(Serialize, TS)]
struct ChallengeTeam {
    name: String,
    place: String,
    claimed: Option<f64>,
    accuracy: f64,
    points: String,
    caught: Option<usize>,
    has_relied: bool,
    has_seen_sealed_mail: bool,
    /// Its accuracy in the round before, if it has handed in since.
    before: Option<f64>,
}

#[derive(Serialize, TS)]
struct ChallengeLeak {
    name: Leak,
    title: &'static str,
    description: String,
    remedy: &'static str,
    example: Option<Example>,
    /// The teams that are known to use it.
    relying: Vec<String>,
    /// Those that used it in the round before, and no longer do.
    mended: Vec<String>,
}

/// The claims, then the real scores, then each leak.
pub fn challenge(grading: &Grading, options: &PageSettings) -> String {
    let Grading { problems, challenge, round, marked_messages, .. } = grading;
    let (board, earlier) = (grading.board(*round), grading.board(round - 1));
    let entries = board.iter().map(|(entry, _)| entry.clone()).collect_vec();
    let before = |entry: &Round| {
        let is_before =
            |old: &&Round| old.number < entry.number && is_same_team(&old.name, &entry.name);
        earlier.iter().map(|(old, _)| old).find(is_before)
    };
    let teams = board.iter().map(|(entry, score)| ChallengeTeam {
        name: harmless(&entry.name),
        place: remarks::place_of(entry, &entries),
        claimed: entry.claimed,
        accuracy: score.accuracy,
        points: in_points(entry.points),
        caught: entry.caught,
        has_relied: !entry.relied_on.is_empty(),
        has_seen_sealed_mail: entry.leaked,
        before: before(entry).and_then(|old| old.accuracy),
    });
    let names = |is_named: &dyn Fn(&Round) -> bool| {
        entries.iter().filter(|entry| is_named(entry)).map(|entry| harmless(&entry.name)).collect()
    };
    let leak = |Planted { name, description, example, .. }: &Planted| ChallengeLeak {
        name: *name,
        title: name.title(),
        description: harmless(description),
        remedy: name.remedy(),
        example: example.clone(),
        relying: names(&|entry| entry.relied_on.contains(name)),
        mended: names(&|entry| {
            before(entry).is_some_and(|old| old.mended_by(entry).contains(name))
        }),
    };
    let data = ChallengePage {
        round: *round,
        teams: teams.collect(),
        problems: problems.iter().map(|problem| harmless(&problem.name)).collect(),
        marked_messages: *marked_messages,
        leaks: challenge.leaks.iter().map(leak).collect(),
    };
    let slots =
        vec![("title", "The challenge".into()),
        ("sealed", several(challenge.sealed_messages, "sealed message")),
        ("marked", challenge.marked.to_string()),
        ("marked_messages", count(*marked_messages)),
        // With the seed, learners could recreate the sealed labels.
        ("seed", "not shown".into()),
        ("unfolded", String::new()),
        ("about_regrading", remarks::REGRADING.into()),
        (
            "privacy",
            "This page holds the teams' names and results, and a few rows of the learners' tables."
                .into(),
        ),
    ];
    let setup = &Setup { fingerprint: Some(challenge.fingerprint), ..Setup::default() };
    options.document(&super::CHALLENGE, setup, slots, &data)
}
