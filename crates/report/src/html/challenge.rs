//! A challenge's outcome, for the projector. Notes for the instructor stay in the terminal.

use serde_json::{Value, json};
use spamlab_challenge::{Grading, Leak, Planted, Round, Score, Team};
use spamlab_evaluator::Setup;

use super::PageSettings;
use super::document::Document;
use crate::figures::several;
use crate::remarks::{self, in_points};
use crate::terminal::harmless;

/// The claims, then the real scores, then each leak and what it was worth.
pub fn challenge(grading: &Grading, options: &PageSettings) -> String {
    let Grading { teams, problems, challenge, .. } = grading;
    let team = |team: &Team| {
        json!({
            "name": harmless(&team.name),
            "place": remarks::place_of(team, teams),
            "score": score(&team.score),
            "exposure": team.exposure.map(remarks::exposure),
            "before": team.before().map(|before| round(before, team)),
        })
    };
    let leak = |planted: &Planted| {
        let has_relied = |team: &&Team| {
            team.rounds
                .iter()
                .chain([&team.round()])
                .any(|one| one.relied_on.contains(&planted.name))
        };
        let misled = teams.iter().filter(has_relied);
        json!({
            "title": planted.name.title(),
            "description": harmless(&planted.description),
            "remedy": planted.name.remedy(),
            "leaves_trace": planted.name != Leak::Oversampling,
            "found_as": planted.name.found_as(),
            "score": score(&planted.alone),
            "teams": all_harmless(misled.map(|team| team.name.clone())),
        })
    };
    let data = json!({
        "teams": Vec::from_iter(teams.iter().map(team)),
        "problems": all_harmless(problems.iter().map(|problem| problem.name.clone())),
        "leaks": Vec::from_iter(challenge.leaks.iter().map(leak)),
        "unplanted": score(&challenge.unplanted),
        "careless": score(&challenge.careless),
        "careful": score(&challenge.careful),
    });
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
    Document {
        assets: &super::assets::CHALLENGE,
        title: "The challenge".into(),
        slots,
        data,
        setup,
    }
    .finish(options)
}

fn score(score: &Score) -> Value {
    json!({
        "claimed": score.claimed,
        "accuracy": score.accuracy,
        "interval": score.interval,
        "miss": score.miss(),
        "turned": score.turned,
        "points": in_points(score.points),
        "is_missed": score.is_too_high() || score.is_too_low(),
    })
}

fn round(before: &Round, team: &Team) -> Value {
    json!({
        "claimed": before.claimed,
        "accuracy": before.accuracy,
        "points": in_points(before.points),
        "mended": Vec::from_iter(before.mended_by(&team.round()).into_iter().map(Leak::title)),
    })
}

fn all_harmless(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    texts.into_iter().map(harmless).collect()
}
