//! A new challenge, its debrief and its leaderboard.

use spamlab_challenge::{Grading, Score, Summary, Team};

use super::page::{ALARM, FAINT, HONEST, LEAKY, PLAIN, Page, STRONG, row};
use crate::figures::{count, percent, range, several};
use crate::remarks::{self, claim_of, place_of, points_of};

const LONGEST_NAME: usize = 30;

/// What was written to `folder`. It names no leak and not the seed, since the room may be watching.
pub fn challenge(summary: &Summary, folder: &str) -> String {
    let mut page = Page::default();
    page.heading(&format!("Wrote a challenge to {folder}"));
    let training = format!(
        "{} to train on, and the task. Hand this out.",
        several(summary.training_messages, "row")
    );
    page.table(
        "<",
        &[
            row(PLAIN, ["learners", &training]),
            row(PLAIN, ["instructor", "The sealed labels, and debrief.txt. Keep this."]),
        ],
    );
    page.gap();
    page.text(&remarks::on_sealed_mail(summary));
    attempts(&mut page, summary);
    page.line(FAINT, &format!("Corpus {}.", summary.fingerprint.short()));
    page.finish()
}

/// The instructor's notes, without colours.
pub fn debrief(summary: &Summary) -> String {
    let mut page = Page::default();
    page.heading("DEBRIEF: FOR THE INSTRUCTOR ONLY");
    page.gap();
    page.text(&remarks::on_sealed_mail(summary));
    page.heading("WHAT TO EXPECT");
    attempts(&mut page, summary);
    page.text(
        "Both are real runs of the linear classifier. The careless one learns from every column, \
         and claims its score on a random fifth of train.csv. The careful one undoes the leaks, and \
         claims its score over five folds that keep near copies together. Other models will differ.",
    );
    summary.warnings.iter().for_each(|warning| page.wrapped(PLAIN, "Warning: ", warning));
    page.heading("WHAT WAS PLANTED");
    for planted in &summary.leaks {
        let leak = planted.name;
        page.heading(&format!("{} [{leak}]", leak.title()));
        page.wrapped(PLAIN, "  Here:   ", &planted.description);
        let worth = format!(
            "With this leak alone, the careless attempt {}.",
            remarks::worth(&planted.alone)
        );
        page.wrapped(PLAIN, "  Worth:  ", &worth);
        let found = format!("\"spamlab audit train.csv\" reports {}.", leak.found_as());
        page.wrapped(PLAIN, "  Found:  ", &found);
        page.wrapped(PLAIN, "  Mended: ", leak.remedy());
    }
    page.gap();
    page.text(&format!(
        "With nothing planted, the careless attempt {}. The mail's own campaigns were left in, and \
         a random split puts them on both sides.",
        remarks::worth(&summary.unplanted)
    ));
    page.heading("HOW A TEAM IS FOUND OUT");
    page.gap();
    page.text(&format!(
        "{} rows of the learners' sealed.csv repeat another with one leak added, and are not scored. \
         A team relied on a leak if that turns clearly more of its verdicts than chance would. \
         Oversampling inflates a claim and leaves no such trace, so ask how each claim was made.",
        count(summary.unscored_messages)
    ));
    page.heading("QUESTIONS FOR THE ROOM");
    page.gap();
    for question in [
        "You held out a test set. Why did it not warn you?",
        "Which of these columns is known at the moment that a mail arrives?",
        "What would have shown you the leak before you handed in?",
        "You have now seen your grade. Is this sealed mail still a fair test of your next try?",
    ] {
        page.wrapped(PLAIN, "- ", question);
    }
    page.gap();
    page.line(PLAIN, &format!("Corpus {}, seed {}.", summary.fingerprint.short(), summary.seed));
    page.lines(false)
}

/// Claimed against real accuracy, best first, and then the files that have no grade.
pub fn leaderboard(grading: &Grading) -> String {
    let Grading { teams, problems, challenge, .. } = grading;
    let mut page = Page::default();
    if !teams.is_empty() {
        let sealed = several(challenge.sealed_messages, "sealed message");
        page.heading(&format!("{} on {sealed}", several(teams.len(), "team")));
        let line = |team: &Team| {
            let style = if team.score.is_too_high() { LEAKY } else { PLAIN };
            (
                style,
                [vec![place_of(team, teams), shortened(&team.name)], figures(&team.score)].concat(),
            )
        };
        let head = row(FAINT, ["", "", "claimed", "real", "95% interval", "points"]);
        page.gap();
        page.table("><>", &Vec::from_iter([head].into_iter().chain(teams.iter().map(line))));
        page.gap();
        page.wrapped(FAINT, "", remarks::POINTS);
    }
    for team in teams {
        let remarks = remarks::on_team(team, challenge);
        if !remarks.is_empty() {
            page.heading(&team.name);
            remarks.iter().for_each(|remark| page.wrapped(PLAIN, "  ", remark));
        }
    }
    if !problems.is_empty() {
        page.gap();
        page.line(STRONG, "Not graded");
        problems.iter().for_each(|problem| page.wrapped(ALARM, "  ", &problem.message));
    }
    page.finish()
}

fn attempts(page: &mut Page, summary: &Summary) {
    let attempt =
        |style, name: &str, score| (style, [vec![name.to_owned()], figures(score)].concat());
    page.gap();
    page.table(
        "<>",
        &[
            row(FAINT, ["", "claims", "gets", "95% interval", "points"]),
            attempt(LEAKY, "a careless attempt", &summary.careless),
            attempt(HONEST, "a careful attempt", &summary.careful),
        ],
    );
    page.gap();
}

fn figures(score: &Score) -> Vec<String> {
    vec![claim_of(score), percent(score.accuracy), range(score.interval), points_of(score)]
}

fn shortened(name: &str) -> String {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_owned(),
    }
}
