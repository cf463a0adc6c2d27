//! The lines that say what was scored, and how.

use spamlab_common::{Setting, advice};
use spamlab_evaluator::{Report, Risk, Setup};
use spamlab_splitter::By;

use super::view::{ALARM, LEAKY, PLAIN, View};
use crate::figures::{count, several};
use crate::wording::{self, NO_COPIES, UNCHECKED};

/// `whose` goes before the figures of a risk.
pub(super) fn header(view: &mut View, subject: &str, whose: &str, report: &Report, setup: &Setup) {
    let is_held_out = report.leaked == Some(false) && report.risks.is_empty();
    let kind = if is_held_out { "held-out message" } else { "message" };
    let doubt = if report.risks.is_empty() || report.leaked == Some(true) {
        ""
    } else {
        ": a doubtful score"
    };
    let messages = several(report.messages, kind);
    view.heading(format!("{subject} on {messages}{}{doubt}", wording::training(report, setup)));
    // A leak is surer than any risk, so it is named first.
    if report.leaked != Some(true) {
        risks(view, whose, report);
    }
    if let Some(by) = &setup.by {
        view.paragraph(format!("Split by {by}: {}", by.question()));
    }
    match report.leaked_messages {
        Some(repeats) if setup.online || report.has_only_repeats() => {
            view.paragraph(format!("{} of them repeat earlier mail.", count(repeats)))
        }
        Some(0) if setup.by == Some(By::Random) => view.paragraph(NO_COPIES),
        Some(leaked @ 1..) => {
            let text = format!("{} of these have a copy or near copy in training.", count(leaked));
            view.wrapped(ALARM, "LEAKED: ", &text);
        }
        _ => {}
    }
    if report.leaked == Some(true) {
        risks(view, whose, report);
    }
    other_similarity(view, setup.similarity);
    let left_out = wording::left_out(setup.by.as_ref(), setup.lacking, setup.dropped_copies);
    left_out.iter().for_each(|sentence| view.paragraph(sentence));
}

pub(super) fn risks(view: &mut View, whose: &str, report: &Report) {
    for Risk { code, headline, message, fix, .. } in &report.risks {
        view.wrapped(LEAKY, "DOUBTFUL: ", format!("{whose}{headline} [{code}]"));
        view.item("  ", message);
        view.fix("  ", fix, PLAIN, 4);
    }
}

pub(super) fn other_similarity(view: &mut View, similarity: Option<f64>) {
    if let Some(note) = wording::other_similarity(similarity) {
        view.wrapped(LEAKY, "", &note);
    }
}

pub(super) fn footer(view: &mut View, report: &Report, setup: &Setup) {
    let mut notes = vec![match &report.positive {
        Some(positive) => format!("Positive label: {positive}."),
        None => advice!["No positive label; name one with ", Setting::Positive, "."].to_string(),
    }];
    notes.push(match (report.leaked, report.folds.len()) {
        (None, _) => UNCHECKED.into(),
        _ if setup.similarity.is_none() => "Intervals count every row as independent.".into(),
        (_, 0) => "Intervals describe this run, and count near copies once.".into(),
        (_, 1) => "Intervals describe this trained model and count near copies once; retraining moves the score further.".into(),
        _ => "Intervals describe these trained models, and count near copies once.".into(),
    });
    if let Some(fingerprint) = setup.fingerprint {
        let names = wording::fingerprints(fingerprint, setup.split_fingerprint);
        notes.push(format!("{names}, seed {}.", setup.seed));
    }
    notes.extend(setup.predictions_fingerprint.map(|own| format!("Predictions {}.", own.short())));
    view.gap();
    view.faint("", notes.join(" "));
}
