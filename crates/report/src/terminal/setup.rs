//! The lines that say what was scored, and how.

use spamlab_common::{Setting, Syntax, advice};
use spamlab_evaluator::{Report, Risk, Setup, Standing};
use spamlab_splitter::By;

use super::Detail;
use super::view::Tone::*;
use super::view::View;
use crate::figures::{count, several};
use crate::wording::{self, NO_COPIES, UNCHECKED};

/// `whose` goes before the figures of a risk.
pub(super) fn header(view: &mut View, subject: &str, whose: &str, report: &Report, setup: &Setup) {
    let Report { standing, messages, leaked_messages, .. } = *report;
    // No test on one corpus can tell how a model does on other mail.
    let held_out = if standing == Standing::HeldOut { " held out from this corpus" } else { "" };
    let doubt = if standing == Standing::Doubtful { ": a doubtful score" } else { "" };
    view.heading(format!(
        "{subject} on {}{held_out}{}{doubt}",
        several(messages, "message"),
        wording::training(report, setup)
    ));
    // A leak is surer than any risk, so it is named first.
    if !standing.has_copies() {
        risks(view, whose, report);
    }
    for sentence in wording::splitting(setup.by.as_ref(), setup.lacking, setup.dropped_copies) {
        view.paragraph(sentence);
    }
    let copies = count(leaked_messages.unwrap_or(0));
    if setup.online || standing == Standing::Repeats {
        view.paragraph(format!("{copies} of them repeat earlier mail."));
    } else if standing == Standing::Leaked {
        view.wrapped(
            Alarm,
            "LEAKED: ",
            format!("{copies} of these have a copy or near copy in training."),
        );
    } else if setup.by == Some(By::Random) {
        view.paragraph(NO_COPIES);
    }
    if standing.has_copies() {
        risks(view, whose, report);
    }
    other_similarity(view, setup.similarity);
}

pub(super) fn risks(view: &mut View, whose: &str, report: &Report) {
    for Risk { code, headline, message, pair, fix, .. } in &report.risks {
        view.wrapped(Leaky, "DOUBTFUL: ", format!("{whose}{headline} [{code}]"));
        view.item("  ", message);
        for (side, text) in ["    training: ", "    test:     "].into_iter().zip(pair) {
            view.faint(side, text);
        }
        view.fix("  ", fix, Plain, 4);
    }
}

pub(super) fn other_similarity(view: &mut View, similarity: Option<f64>) {
    if let Some(note) = wording::other_similarity(similarity) {
        view.wrapped(Leaky, "", &note);
    }
}

pub(super) fn footer(view: &mut View, report: &Report, setup: &Setup, detail: Detail) {
    let Detail { all, syntax, .. } = detail;
    let mut notes = Vec::new();
    if report.standing == Standing::Unchecked {
        notes.push(UNCHECKED.into());
    } else if setup.similarity.is_none() {
        notes.push("The intervals count every row as independent.".into());
    } else if all {
        let unit = match setup.by {
            Some(By::Sender) => "each sender and each family",
            Some(By::Column(_)) => "each value of the column and each family",
            _ => "each family",
        };
        notes.push(format!(
            "The intervals count {unit} once. Training on other mail would move the score further."
        ));
    }
    if all {
        notes.push(match &report.positive {
            Some(positive) => format!("Positive label: {positive}."),
            None => {
                advice!["No positive label; name one with ", Setting::Positive, "."].worded(syntax)
            }
        });
    } else if syntax != Syntax::Python {
        notes.push("Add --all for more measures.".into());
    }
    if let Some(fingerprint) = setup.fingerprint {
        let names = wording::fingerprints(fingerprint, setup.split_fingerprint);
        notes.push(format!("{names}, seed {}.", setup.seed));
    }
    notes.extend(setup.predictions_fingerprint.map(|own| format!("Predictions {}.", own.short())));
    view.gap();
    view.faint("", notes.join(" "));
}
