//! A new challenge, its debrief and its leaderboard.

use itertools::Itertools;
use spamlab_challenge::{Grading, Score, Summary, Team};

use super::view::Tone::*;
use super::view::{View, row};
use crate::figures::{count, percent, range, several};
use crate::remarks::{self, in_points, percent_or_none, place_of};
use crate::wording::shortened;

const LONGEST_NAME: usize = 25;

/// What was written to `folder`. It names no leak and not the seed, since learners may be watching.
pub fn challenge(summary: &Summary, folder: &str) -> View {
    let mut view = View::default();
    view.heading(format!("Wrote a challenge to {folder}"));
    let training = format!(
        "{} to train on, and the task. Hand this out.",
        several(summary.training_messages, "row")
    );
    let instructor = "The sealed labels, and debrief.txt. Keep this.";
    view.table("<", [row(Plain, ["learners", &training]), row(Plain, ["instructor", instructor])]);
    view.gap();
    view.paragraph(remarks::on_sealed_mail(summary));
    if !summary.leaks.is_empty() {
        attempts(&mut view, summary);
    }
    view.line(Faint, format!("Corpus {}.", summary.fingerprint.short()));
    view
}

/// The instructor's notes.
pub fn debrief(summary: &Summary) -> View {
    let mut view = View::default();
    view.heading("DEBRIEF: FOR THE INSTRUCTOR ONLY");
    view.gap();
    view.paragraph(remarks::on_sealed_mail(summary));
    view.line(Plain, format!("Corpus {}, seed {}.", summary.fingerprint.short(), summary.seed));
    if summary.leaks.is_empty() {
        view.paragraph(format!(
            "Nothing was planted. The linear classifier {}.",
            remarks::worth(&summary.careful)
        ));
        return view;
    }
    view.heading("WHAT TO EXPECT");
    attempts(&mut view, summary);
    view.paragraph(
        "Both are real runs of the linear classifier. The careless one learns from everything in \
         train.csv, and the careful one undoes the leaks. Each claims its score on random folds. Other models will differ.",
    );
    summary.warnings.iter().for_each(|warning| view.item("Warning: ", warning));
    view.heading("WHAT WAS PLANTED");
    for planted in &summary.leaks {
        let leak = planted.name;
        view.heading(format!("{} [{leak}]", leak.title()));
        view.item("  Here:   ", &planted.description);
        let effect = remarks::worth(&planted.alone);
        view.item("  Effect: ", format!("With this leak alone, the careless attempt {effect}."));
        let found = format!("\"spamlab audit train.csv\" reports {}.", leak.found_as());
        view.item("  Found:  ", &found);
        view.item("  Fix:    ", leak.remedy());
    }
    view.gap();
    view.paragraph(format!(
        "With nothing planted, the careless attempt {}.",
        remarks::worth(&summary.unplanted)
    ));
    view.heading("HOW GRADING SHOWS THAT A TEAM USED A LEAK");
    view.gap();
    view.paragraph(format!(
        "A line from the class page says what its filter used. For a file, {} rows of sealed.csv are \
         not scored: each is paired with a row that lacks one leak, and a verdict that changes shows \
         that leak. Oversampling leaves no trace in a file, so ask how each claim was made.",
        count(summary.unscored_messages)
    ));
    view.heading("QUESTIONS FOR THE CLASS");
    view.gap();
    for question in [
        "You held out a test set. Why did it not warn you?",
        "Which of these columns is known at the moment that a mail arrives?",
        "What would have shown you the leak before you handed in?",
        "You have now seen your grade. Is this sealed mail still a fair test of your next try?",
    ] {
        view.item("- ", question);
    }
    view
}

/// For the instructor: claimed against real accuracy, best first, and then the files that have no grade.
pub fn leaderboard(grading: &Grading) -> View {
    let Grading { teams, problems, challenge, .. } = grading;
    let mut view = View::default();
    if !teams.is_empty() {
        let sealed = several(challenge.sealed_messages, "sealed message");
        view.heading(format!(
            "Round {}: {} on {sealed}",
            grading.round,
            several(teams.len(), "team")
        ));
        let entries = teams.iter().map(Team::round).collect_vec();
        let line = |team: &Team| {
            let style = if team.score.is_too_high() { Leaky } else { Plain };
            let name = vec![place_of(&team.round(), &entries), shortened(&team.name, LONGEST_NAME)];
            (style, [name, figures(&team.score)].concat())
        };
        view.gap();
        view.headed_table(
            "><>",
            ["", "", "claimed", "real", "95% interval", "points"],
            teams.iter().map(line),
        );
        view.gap();
        view.faint("", remarks::POINTS);
        if !challenge.leaks.is_empty() {
            view.faint("", remarks::RANKING);
        }
    }
    progress(&mut view, teams);
    for team in teams {
        let remarks = remarks::on_team(team, challenge);
        if !remarks.is_empty() {
            view.heading(&team.name);
            remarks.iter().for_each(|remark| view.item("  ", remark));
        }
    }
    if !problems.is_empty() {
        view.gap();
        view.line(Strong, "Not graded");
        problems.iter().for_each(|problem| view.wrapped(Alarm, "  ", &problem.message));
    }
    view
}

/// Each team that has tried again, before and after.
fn progress(view: &mut View, teams: &[Team]) {
    let line = |team: &Team| {
        let (before, now) = (team.before()?, team.round());
        let change =
            |show: fn(Option<f64>) -> String, old, new| format!("{} → {}", show(old), show(new));
        let cells = vec![
            shortened(&team.name, LONGEST_NAME),
            change(percent_or_none, before.claimed, now.claimed),
            change(percent_or_none, before.accuracy, now.accuracy),
            change(in_points, before.points, now.points),
        ];
        let mended = before.mended_by(&now).iter().join(", ");
        let mended =
            (!mended.is_empty()).then(|| format!("{} stopped relying on {mended}.", team.name));
        Some(((Plain, cells), mended))
    };
    let (rows, mended): (Vec<_>, Vec<_>) = teams.iter().filter_map(line).unzip();
    if !rows.is_empty() {
        view.heading("Before and after");
        view.headed_table("<>", ["", "claimed", "real", "points"], rows);
        view.gap();
        mended.iter().flatten().for_each(|sentence| view.item("  ", sentence));
        view.faint("", remarks::REGRADING);
    }
    if let Some(most @ 2..) = teams.iter().map(|team| team.times_graded).max() {
        view.faint(
            "",
            format!(
                "Graded {} so far. instructor/progress.csv has every team, before and after.",
                several(most, "time")
            ),
        );
    }
}

fn attempts(view: &mut View, summary: &Summary) {
    let attempt =
        |style, name: &str, score| (style, [vec![name.to_owned()], figures(score)].concat());
    view.gap();
    view.headed_table(
        "<>",
        ["", "claims", "gets", "95% interval", "points"],
        [
            attempt(Leaky, "a careless attempt", &summary.careless),
            attempt(Honest, "a careful attempt", &summary.careful),
        ],
    );
    view.gap();
}

fn figures(score: &Score) -> Vec<String> {
    vec![
        percent_or_none(score.claimed),
        percent(score.accuracy),
        range(score.interval),
        in_points(score.points),
    ]
}
