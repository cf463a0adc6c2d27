//! A challenge's outcome, for the projector.

use serde_json::{Value, json};
use spamlab_challenge::{Grading, Planted, Score, Team};
use spamlab_evaluator::Setup;

use super::document::Document;
use super::{PageSettings, assets};
use crate::figures::several;
use crate::remarks;
use crate::terminal::harmless;

/// The claims, then the real scores, then each leak and what it was worth.
pub fn challenge(grading: &Grading, options: &PageSettings) -> String {
    let Grading { teams, problems, challenge, .. } = grading;
    let team = |team: &Team| {
        json!({
            "name": harmless(&team.name),
            "place": remarks::place_of(team, teams),
            "score": score(&team.score),
            "remarks": all_harmless(remarks::on_team(team, challenge)),
        })
    };
    let leak = |planted: &Planted| {
        let misled = teams.iter().filter(|team| team.relied_on.contains(&planted.name));
        json!({
            "title": planted.name.title(),
            "description": harmless(&planted.description),
            "remedy": planted.name.remedy(),
            "found_as": planted.name.found_as(),
            "score": score(&planted.alone),
            "teams": all_harmless(misled.map(|team| team.name.clone())),
        })
    };
    let data = json!({
        "teams": Vec::from_iter(teams.iter().map(team)),
        "problems": all_harmless(problems.iter().map(|problem| problem.message.clone())),
        "leaks": Vec::from_iter(challenge.leaks.iter().map(leak)),
        "unplanted": score(&challenge.unplanted),
        "careful": score(&challenge.careful),
    });
    let slots = vec![
        ("sealed", several(challenge.sealed_messages, "sealed message")),
        ("about_sealed", remarks::on_sealed_mail(challenge)),
        // With the seed, learners could recreate the sealed labels.
        ("seed", "not shown".into()),
        ("about_points", remarks::POINTS.into()),
        ("privacy", "This page holds the teams' names and the leaks, and no mail. Each grading is counted, so writing it again raises the count.".into()),
    ];
    let setup = &Setup { fingerprint: Some(challenge.fingerprint), ..Setup::default() };
    Document { assets: &assets::CHALLENGE, title: "The challenge".into(), slots, data, setup }
        .finish(options)
}

fn score(score: &Score) -> Value {
    json!({
        "claimed": score.claimed,
        "accuracy": score.accuracy,
        "interval": score.interval,
        "points": remarks::points_of(score),
        "is_missed": score.is_too_high() || score.is_too_low(),
    })
}

fn all_harmless(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    texts.into_iter().map(harmless).collect()
}
