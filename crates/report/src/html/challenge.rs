//! A challenge's outcome, for the projector. Notes for the instructor stay in the terminal.

use serde::Serialize;
use spamlab_challenge::{Grading, Leak, Planted, Round, Score, Team};
use spamlab_evaluator::Setup;
use ts_rs::TS;

use super::PageSettings;
use super::document::Document;
use crate::figures::several;
use crate::remarks::{self, in_points};
use crate::terminal::harmless;

/// What the reveal's scripts draw.
#[derive(Serialize, TS)]
pub struct ChallengePage {
    teams: Vec<ChallengeTeam>,
    problems: Vec<String>,
    leaks: Vec<ChallengeLeak>,
    unplanted: ChallengeScore,
    careless: ChallengeScore,
    careful: ChallengeScore,
}

#[derive(Serialize, TS)]
struct ChallengeTeam {
    name: String,
    place: String,
    score: ChallengeScore,
    exposure: Option<String>,
    before: Option<EarlierRound>,
}

#[derive(Serialize, TS)]
struct ChallengeLeak {
    title: &'static str,
    description: String,
    remedy: &'static str,
    leaves_trace: bool,
    found_as: &'static str,
    score: ChallengeScore,
    teams: Vec<String>,
}

#[derive(Serialize, TS)]
struct ChallengeScore {
    claimed: Option<f64>,
    accuracy: f64,
    interval: [f64; 2],
    miss: Option<f64>,
    turned: f64,
    points: String,
    is_missed: bool,
}

#[derive(Serialize, TS)]
struct EarlierRound {
    claimed: Option<f64>,
    accuracy: Option<f64>,
    points: String,
    mended: Vec<&'static str>,
}

/// The claims, then the real scores, then each leak and what it added.
pub fn challenge(grading: &Grading, options: &PageSettings) -> String {
    let Grading { teams, problems, challenge, .. } = grading;
    let team = |team: &Team| ChallengeTeam {
        name: harmless(&team.name),
        place: remarks::place_of(team, teams),
        score: score(&team.score),
        exposure: team.exposure.map(remarks::exposure),
        before: team.before().map(|before| EarlierRound {
            claimed: before.claimed,
            accuracy: before.accuracy,
            points: in_points(before.points),
            mended: before.mended_by(&team.round()).into_iter().map(Leak::title).collect(),
        }),
    };
    let leak = |Planted { name, description, alone, .. }: &Planted| {
        let relied = |round: &Round| round.relied_on.contains(name);
        let misled =
            teams.iter().filter(|team| relied(&team.round()) || team.rounds.iter().any(relied));
        ChallengeLeak {
            title: name.title(),
            description: harmless(description),
            remedy: name.remedy(),
            leaves_trace: *name != Leak::Oversampling,
            found_as: name.found_as(),
            score: score(alone),
            teams: misled.map(|team| harmless(&team.name)).collect(),
        }
    };
    let data = ChallengePage {
        teams: teams.iter().map(team).collect(),
        problems: problems.iter().map(|problem| harmless(&problem.name)).collect(),
        leaks: challenge.leaks.iter().map(leak).collect(),
        unplanted: score(&challenge.unplanted),
        careless: score(&challenge.careless),
        careful: score(&challenge.careful),
    };
    let slots = vec![
        ("sealed", several(challenge.sealed_messages, "sealed message")),
        ("about_sealed", remarks::on_sealed_mail(challenge)),
        // With the seed, learners could recreate the sealed labels.
        ("seed", "not shown".into()),
        ("about_points", remarks::POINTS.into()),
        ("about_regrading", remarks::REGRADING.into()),
        ("privacy", "This page holds the teams' names and results, and no mail. Writing it again counts as another grading.".into()),
    ];
    let setup = &Setup { fingerprint: Some(challenge.fingerprint), ..Setup::default() };
    Document { assets: &super::CHALLENGE, title: "The challenge".into(), slots, setup }
        .finish(&data, options)
}

fn score(score: &Score) -> ChallengeScore {
    ChallengeScore {
        claimed: score.claimed,
        accuracy: score.accuracy,
        interval: score.interval,
        miss: score.miss(),
        turned: score.turned,
        points: in_points(score.points),
        is_missed: score.is_too_high() || score.is_too_low(),
    }
}
