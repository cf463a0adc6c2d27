//! What is said about a challenge's teams and leaks, in the terminal and on the page alike.

use spamlab_challenge::{Evidence, Exposure, Leak, Round, Score, Summary, Team};

use crate::figures::{count, named, percent, points, several};

pub(crate) const POINTS: &str = "Points are the accuracy, less the distance from the claim to that \
accuracy's 95% interval.";
pub(crate) const RANKING: &str =
    "A team that relied on a leak ranks below every team that did not.";
const TOO_GOOD: &str = "It scores far above a careful filter. That may be a better model, or one that \
has seen this mail. Ask how it was trained.";
pub(crate) const REGRADING: &str = "A second try is tested on the same sealed mail. That too is a \
leak: what a grade showed can shape the next try.";

/// A share as points out of 100.
pub(crate) fn in_points(share: Option<f64>) -> String {
    share.map_or_else(|| "none".into(), |share| format!("{:.1}", 100.0 * share))
}

pub(crate) fn percent_or_none(share: Option<f64>) -> String {
    share.map_or_else(|| "none".into(), percent)
}

/// Equal teams share a place. A team without points has none.
pub(crate) fn place_of(entry: &Round, all: &[Round]) -> String {
    let ahead = all.iter().filter(|other| other.rank(entry).is_lt()).count();
    entry.points.map(|_| (ahead + 1).to_string()).unwrap_or_default()
}

pub(crate) fn on_team(team: &Team, challenge: &Summary) -> Vec<String> {
    let Team { score, relied_on, evidence, notes, .. } = team;
    let mut remarks = Vec::new();

    remarks.extend(team.exposure.map(exposure));
    remarks.extend((!team.leaked && challenge.seems_too_good(score)).then(|| TOO_GOOD.to_owned()));
    match score.claimed {
        _ if team.leaked => {}
        None => remarks.push(
            "It made no claim, so it has no points. Ask for one before it sees this grade, and list it with --claims.".into(),
        ),
        Some(claim) if score.is_too_high() || score.is_too_low() => {
            let gap = points(claim, score.accuracy).replace(['+', '-'], "");
            let side = if score.is_too_high() { "more" } else { "less" };
            remarks.push(format!("It claimed {gap} points {side} than it got."));
        }
        Some(_) => {}
    }
    remarks.extend(relied_on.iter().map(|leak| {
        let shown = evidence.iter().find(|one| one.leak == *leak && team.line.is_none());
        shown.map_or(format!("It relied on {leak}."), |shown| reliance(shown, challenge))
    }));
    if score.is_too_high() && relied_on.is_empty() && !challenge.leaks.is_empty() {
        remarks.push("No planted leak shows in its predictions, but leaks can hide each other. Ask how it made its claim.".into());
    }
    remarks.extend(notes.iter().cloned());
    remarks
}

fn reliance(evidence: &Evidence, challenge: &Summary) -> String {
    let change = match evidence.leak {
        Leak::FilterTag => "with the marker",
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

fn exposure(Exposure::Reported { messages }: Exposure) -> String {
    format!(
        "Its own file says that its model had seen {}. That is easily done, with a model from an \
         earlier exercise. To be ranked, it must train afresh on train.csv alone.",
        several(messages, "sealed message")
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
