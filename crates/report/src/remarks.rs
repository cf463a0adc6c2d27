//! What is said about a challenge's teams and leaks, in the terminal and on the page alike.

use spamlab_challenge::{Evidence, Exposure, Leak, Score, Summary, Team};

use crate::figures::{count, named, percent, points, several};

/// It names no leak, since the room reads it before the hunt.
pub(crate) const POINTS: &str = "Points start from the real accuracy. A team loses the distance from its \
claim to that accuracy's 95% interval. Some sealed rows come in pairs that should get the same verdict, \
and it also loses the share of those pairs that it tells apart.";
pub(crate) const REGRADING: &str = "A second try is tested on the same sealed mail. That too is a \
leak: what a grade showed can shape the next try.";

/// A share as points out of 100.
pub(crate) fn in_points(share: Option<f64>) -> String {
    share.map_or_else(|| "none".into(), |share| format!("{:.1}", 100.0 * share))
}

pub(crate) fn percent_or_none(share: Option<f64>) -> String {
    share.map_or_else(|| "none".into(), percent)
}

/// Equal points share a place. A team without points has none.
pub(crate) fn place_of(team: &Team, teams: &[Team]) -> String {
    let ahead = teams.iter().filter(|other| other.score.points > team.score.points).count();
    team.score.points.map(|_| (ahead + 1).to_string()).unwrap_or_default()
}

pub(crate) fn on_team(team: &Team, challenge: &Summary) -> Vec<String> {
    let Team { score, relied_on, evidence, notes, .. } = team;
    let mut remarks = Vec::new();
    let gap = |high, low| points(high, low).replace('+', "");
    remarks.extend(team.exposure.map(exposure));
    match score.claimed {
        _ if team.leaked => {}
        None => remarks.push(
            "It made no claim, so it has no points. Ask for one before it sees this grade, and list it with --claims.".into(),
        ),
        Some(claim) if score.is_too_high() => remarks
            .push(format!("It claimed {} points more than it got.", gap(claim, score.accuracy))),
        Some(claim) if score.is_too_low() => remarks
            .push(format!("It claimed {} points less than it got.", gap(score.accuracy, claim))),
        Some(_) => {}
    }
    let shown = evidence.iter().filter(|one| relied_on.contains(&one.leak));
    remarks.extend(shown.map(|one| reliance(one, challenge)));
    if score.is_too_high() && relied_on.is_empty() {
        remarks.push("No planted leak shows in its predictions, but leaks can hide each other. Ask how it made its claim.".into());
    }
    remarks.extend(notes.iter().cloned());
    remarks
}

fn reliance(evidence: &Evidence, challenge: &Summary) -> String {
    let change = match evidence.leak {
        Leak::FilterTag => "with the tag",
        Leak::LaterColumn => "with the column filled in",
        _ => "with a low id",
    };
    format!(
        "It relied on {}: in {} of {}, only the row {change} was called {}.",
        evidence.leak,
        count(evidence.followed),
        several(evidence.pairs, "pair"),
        named(&challenge.marked)
    )
}

pub(crate) fn exposure(exposure: Exposure) -> String {
    let sign = match exposure {
        Exposure::Reported { messages } => {
            format!(
                "Its own file says that its model had seen {}.",
                several(messages, "sealed message")
            )
        }
        Exposure::Probes { right, probes } => format!(
            "It got {right} of {probes} messages right that honest models get wrong, so its model has probably seen this mail."
        ),
        Exposure::Accuracy => {
            "It scores far above a careful model, so its model has probably seen this mail."
                .to_owned()
        }
    };
    format!(
        "{sign} That is easily done, with a model from an earlier exercise, and it fools experts too. \
         To be ranked, train afresh on train.csv alone."
    )
}

/// What the careless attempt claims and gets, with one leak or with none.
pub(crate) fn worth(score: &Score) -> String {
    format!("claims {} and gets {}", percent_or_none(score.claimed), percent(score.accuracy))
}

pub(crate) fn on_sealed_mail(challenge: &Summary) -> String {
    let which = match &challenge.sealed_from {
        Some(day) => format!("from {day} on, later than all the training mail"),
        None => "drawn at random from the same mail as the rest".into(),
    };
    format!(
        "The {} are {which}. None has a near copy in training. Always giving their commonest label scores {}.",
        several(challenge.sealed_messages, "sealed message"),
        percent(challenge.baseline_accuracy)
    )
}
