//! The lines that say what a score is a score of.

use spamlab_advice::{Setting, advice};
use spamlab_evaluator::Report;
use spamlab_splitter::By;

use super::page::{ALARM, FAINT, LEAKY, Page};
use crate::Setup;
use crate::figures::{count, several};
use crate::wording::{self, UNCHECKED};

pub(super) fn header(page: &mut Page, subject: &str, report: &Report, setup: &Setup) {
    let kind = if report.leaked == Some(false) { "held-out message" } else { "message" };
    let messages = several(report.messages, kind);
    let how = match &report.folds[..] {
        _ if setup.online => ", each classified and then learned, in date order".to_owned(),
        [] => String::new(),
        [only] => format!(", trained on {}", count(only.training_messages)),
        folds => format!(", over {} folds", folds.len()),
    };
    page.heading(&format!("{subject} on {messages}{how}"));
    if let Some(by) = &setup.by {
        page.text(&format!("Split by {by}: {}", by.question()));
    }
    match report.leaked_messages {
        Some(repeats) if setup.online || report.has_only_repeats() => {
            page.text(&format!("{} of them repeat earlier mail.", count(repeats)))
        }
        Some(0) if setup.by == Some(By::Random) => {
            page.text("No test message has a near copy in training.")
        }
        Some(leaked @ 1..) => {
            let text = format!("{} of these have a copy or near copy in training.", count(leaked));
            page.wrapped(ALARM, "LEAKED: ", &text);
        }
        _ => {}
    }
    other_similarity(page, setup.similarity);
    left_out(
        page,
        setup.by.as_ref().or(setup.online.then_some(&By::Time)),
        setup.lacking,
        setup.dropped_copies,
    );
}

pub(super) fn other_similarity(page: &mut Page, similarity: Option<f64>) {
    if let Some(note) = wording::other_similarity(similarity) {
        page.wrapped(LEAKY, "", &note);
    }
}

/// Accounts for the messages that a split could not treat like the rest.
pub(super) fn left_out(page: &mut Page, by: Option<&By>, lacking: usize, dropped_copies: usize) {
    let messages = several(lacking, "message");
    match by {
        _ if lacking == 0 => {}
        Some(By::Time) => page.text(&format!("Excluded: {messages} with no plausible date.")),
        Some(By::Column(name)) => {
            page.text(&format!("Placed by near copies alone: {messages} with no \"{name}\"."))
        }
        _ => page.text(&format!("Placed by near copies alone: {messages} with no sender.")),
    }
    if dropped_copies > 0 {
        page.text(&format!(
            "Excluded: {} with a near copy in training.",
            several(dropped_copies, "message")
        ));
    }
}

pub(super) fn footer(page: &mut Page, report: &Report, setup: &Setup) {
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
        let split = setup
            .split_fingerprint
            .map(|split| format!(", split {}", split.short()))
            .unwrap_or_default();
        notes.push(format!("Corpus {}{split}, seed {}.", fingerprint.short(), setup.seed));
    }
    notes.extend(setup.predictions_fingerprint.map(|own| format!("Predictions {}.", own.short())));
    page.gap();
    page.wrapped(FAINT, "", &notes.join(" "));
}
