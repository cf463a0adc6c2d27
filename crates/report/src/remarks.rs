//! What is said about a challenge's teams and leaks, in the terminal and on the page alike.

use spamlab_challenge::{Evidence, Leak, Score, Summary, Team};

use crate::figures::{count, named, percent, points, several};

pub(crate) const POINTS: &str = "Points start from the real accuracy. A claim outside that accuracy's 95% \
interval loses as many points as it is outside, whether it is too high or too low.";

pub(crate) fn points_of(score: &Score) -> String {
    score.points.map_or_else(|| "none".into(), |points| percent(points).replace('%', ""))
}

pub(crate) fn claim_of(score: &Score) -> String {
    score.claimed.map_or_else(|| "none".into(), percent)
}

/// Equal points share a place. A team without a claim has none.
pub(crate) fn place_of(team: &Team, teams: &[Team]) -> String {
    let ahead = teams.iter().filter(|other| other.score.points > team.score.points).count();
    team.score.points.map(|_| (ahead + 1).to_string()).unwrap_or_default()
}

pub(crate) fn on_team(team: &Team, challenge: &Summary) -> Vec<String> {
    let Team { score, relied_on, evidence, notes, .. } = team;
    let mut remarks = Vec::new();
    let gap = |high, low| points(high, low).replace('+', "");
    match score.claimed {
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
        remarks.push("None of the planted leaks shows in its predictions. Copies across its own split would leave no trace in them: ask how it made its claim.".into());
    }
    remarks.extend(regrading(team));
    remarks.extend(notes.iter().cloned());
    remarks
}

fn reliance(evidence: &Evidence, challenge: &Summary) -> String {
    let change = match evidence.leak {
        Leak::FilterTag => "with the tag added",
        Leak::LaterColumn => "with the column filled in",
        _ => "under a low id",
    };
    format!(
        "It relied on {}: shown {} again {change}, it changed {} to {}.",
        evidence.leak,
        several(evidence.pairs, "message"),
        count(evidence.followed),
        named(&challenge.marked)
    )
}

fn regrading(team: &Team) -> Option<String> {
    let times = format!("Graded {} against this sealed mail", several(team.times_graded, "time"));
    match (team.times_graded, team.submissions) {
        (1, _) => None,
        (_, 1) => Some(format!(
            "{times}, with nothing changed. A change made after seeing a grade would be a leak too."
        )),
        (_, submissions) => Some(format!(
            "{times}, with {submissions} different submissions. That too is a leak: what a grade showed can shape the next try."
        )),
    }
}

/// What the careless attempt claims and gets, with one leak or with none.
pub(crate) fn worth(score: &Score) -> String {
    format!("claims {} and gets {}", claim_of(score), percent(score.accuracy))
}

pub(crate) fn on_sealed_mail(challenge: &Summary) -> String {
    let which = match &challenge.sealed_from {
        Some(day) => format!("from {day} on, later than all the training mail"),
        None => "drawn at random, since this mail's dates cannot give a later set with its mix of labels".into(),
    };
    format!(
        "The {} are {which}. None has a near copy in training. Always giving their commonest label scores {}.",
        several(challenge.sealed_messages, "sealed message"),
        percent(challenge.baseline_accuracy)
    )
}
