//! A watched script's findings, its scores beside the redone ones, and the fix.

use serde_json::Value;
use spamlab_leakage::Severity;
use spamlab_leakage::script::{Reason, Status};

use super::view::{ALARM, FAINT, HONEST, LEAKY, PLAIN, Row, STRONG, View, row};
use crate::figures::{percent_if_defined, several};
use crate::watched::{Finding, Score, Watched};

/// The findings come first, and the leaks first among them.
pub fn watched(Watched { scores, findings }: &Watched) -> View {
    let mut view = View::default();
    if scores.is_empty() && findings.is_empty() {
        view.paragraph(
            "Nothing was checked: no model with fit and predict was asked about a set of messages in the main process and thread.",
        );
        return view;
    }
    let mut findings = Vec::from_iter(findings);
    findings.sort_by_key(|finding| finding.cause.kind());
    findings.iter().for_each(|one| finding(&mut view, one));
    scores.iter().for_each(|one| score(&mut view, one));
    view.gap();
    explain_scores(&mut view, scores);
    if let Some(first) = findings.iter().find(|finding| finding.cause.kind() != Severity::Note) {
        fix(&mut view, first);
    }
    view
}

fn finding(view: &mut View, Finding { cause, place, .. }: &Finding) {
    let (style, lead) = match cause.kind() {
        Severity::Leak => (ALARM, "LEAKED  "),
        Severity::Risk => (LEAKY, "RISK    "),
        Severity::Note => (PLAIN, "NOTE    "),
    };
    let indent = " ".repeat(lead.len());
    view.gap();
    view.wrapped(style, lead, format!("{place}: {}", cause.message()));
    view.line(FAINT, format!("{indent}  {}", place.source));
    view.item(&indent, format!("{} [{}]", cause.why(), cause.code()));
}

fn score(view: &mut View, score: &Score) {
    let Score { place, model, messages, claimed, redone, .. } = score;
    let status = match score.status {
        _ if score.reason == Some(Reason::HasTestScore) => "its training mail",
        Status::Leaked => "leaked",
        Status::Unchecked => "unchecked",
        Status::HeldOut if risks(claimed).next().is_some() => "doubtful",
        Status::HeldOut => "held out",
    };
    view.heading(format!("{model} on {}, {place}: {status}", several(messages, "message")));
    let own =
        if place.cell.is_some() { "as the notebook scores it" } else { "as the script scores it" };
    let (style, ours) = match score.status {
        Status::Leaked => (LEAKY, "the same steps, in order"),
        _ => (PLAIN, "the same steps, redone"),
    };
    let reports = [(style, own, claimed), (HONEST, ours, redone)];
    let reports = Vec::from_iter(reports.into_iter().filter(|(_, _, report)| !report.is_null()));
    if let Some((_, _, last)) = reports.last() {
        let label = label_to_show(last);
        let mut rows = vec![heading(label.unwrap_or_default())];
        rows.extend(reports.iter().map(|(style, name, report)| {
            let of_label = &report["per_label"][label.unwrap_or_default()];
            let [accuracy, precision, recall] =
                [&report["accuracy"], &of_label["precision"], &of_label["recall"]]
                    .map(|share| percent_if_defined(share.as_f64()));
            row(*style, [name, &accuracy, &precision, &recall])
        }));
        if label.is_none() {
            rows.iter_mut().for_each(|(_, cells)| cells.truncate(2));
        }
        view.table("<>", rows);
    }
    // Another tool's model cannot be asked again, so the redone report's risks say more.
    for risk in risks(if risks(redone).next().is_some() { redone } else { claimed }) {
        let [headline, message] =
            ["headline", "message"].map(|key| risk[key].as_str().unwrap_or_default());
        view.wrapped(LEAKY, "  DOUBTFUL: ", format!("{headline}. {message}"));
    }
    if claimed.is_null() && score.status != Status::Unchecked {
        view.faint(
            "  ",
            "Its own score is not shown: its verdicts or the true labels were not seen.",
        );
    }
    match (&score.reason, score.status) {
        (None | Some(Reason::HasTestScore), _) => {}
        (Some(reason), Status::Unchecked) => view.item("  ", reason),
        (Some(reason), _) => view.faint("  ", format!("Not redone. {reason}")),
    }
}

/// Scripts often call spam 0 and ham 1, so a clearly rarer label is shown in place of 1.
fn label_to_show(report: &Value) -> Option<&str> {
    let positive = report["positive"].as_str()?;
    let is_rare = |(_, own): &(&String, &Value)| {
        own["messages"].as_f64() < report["messages"].as_f64().map(|all| 0.4 * all)
    };
    let rare = report["per_label"].as_object()?.iter().find(is_rare).filter(|_| positive == "1");
    Some(rare.map_or(positive, |(label, _)| label))
}

fn heading(label: &str) -> Row {
    let recall =
        if label == "spam" { "recall".to_owned() } else { format!("recall of \"{label}\"") };
    row(FAINT, ["", "accuracy", "precision", &recall])
}

fn risks(report: &Value) -> impl Iterator<Item = &Value> {
    report["risks"].as_array().into_iter().flatten()
}

fn explain_scores(view: &mut View, scores: &[Score]) {
    if scores.iter().any(|score| score.status == Status::HeldOut) {
        view.faint("", "\"Held out\" means that no copies cross that split, and that no step that was seen learned from the test labels.");
    }
    let mut omissions = Vec::new();
    for omission in scores.iter().flat_map(|score| &score.not_redone).map(ToString::to_string) {
        if !omissions.contains(&omission) {
            omissions.push(omission);
        }
    }
    if !omissions.is_empty() {
        view.faint("", format!(
            "The same steps are scored on new splits of all the mail, with near copies kept on one side and each step fitted on training mail only. Not redone: {}.",
            omissions.join("; ")
        ));
    }
}

fn fix(view: &mut View, finding: &Finding) {
    view.gap();
    let Some(code) = &finding.mended else { return view.item("Fix: ", finding.fix()) };
    view.line(STRONG, "Fix: run this in place of your own split and score.");
    view.code(code);
}
