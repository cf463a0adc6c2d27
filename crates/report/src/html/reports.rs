//! The pages of `--html`. What a reader must not miss is in the markup, and needs no script.

use serde_json::{Value, json};
use spamlab_advice::Advise;
use spamlab_evaluator::{Comparison, Report, Standing, Warning};
use spamlab_leakage::{Audit, Finding, MarkedPair, Specimen};
use spamlab_splitter::By;

use super::document::Document;
use super::leak_status::LeakStatus;
use super::{Options, Verdicts, assets, without_path};
use crate::figures::{count, percent, several};
use crate::wording::{Wording, band_name, most_leaked, outcome, what_clean_lacks};
use crate::{Setup, measures};

const MOST_CASES: usize = 1000;
const EXCERPT_LENGTH: usize = 240;
/// Findings whose `message` holds only counts, labels and dates. Any other is dropped on redaction.
const UNQUOTING_FINDINGS: [&str; 12] = [
    "oversampling",
    "doubtful-labels",
    "copies-across-split",
    "exact-copies",
    "near-copies",
    "conflicting-labels",
    "senders-across-split",
    "recurring-senders",
    "training-on-the-future",
    "labels-from-different-periods",
    "label-shares-differ",
    "too-few-messages",
];

/// One classifier's scores. Without `verdicts` there are no messages to browse.
pub fn report(
    report: &Report,
    setup: &Setup,
    verdicts: Option<Verdicts>,
    options: &Options,
) -> String {
    let name = setup
        .classifier
        .as_deref()
        .filter(|_| !hides_names(setup, options))
        .unwrap_or("Predictions");
    let heading = format!("{name} scores {}", percent(report.accuracy));
    let data =
        json!({ "kind": "scores", "scores": scores(name, report, verdicts, MOST_CASES, options) });
    page(heading, &described(report, setup), LeakStatus::of(report, setup), data, setup, options)
}

/// Several classifiers. `verdicts` go by their names.
pub fn comparison(
    comparison: &Comparison,
    setup: &Setup,
    verdicts: &[(&str, Verdicts)],
    options: &Options,
) -> String {
    let Comparison { classifiers, cheats, differences, .. } = comparison;
    let Some(report) = most_leaked(comparison) else { return String::new() };
    let shown = |name: &str| match classifiers.iter().position(|one| one.name == name) {
        Some(place) if hides_names(setup, options) => format!("Predictions {}", place + 1),
        _ => name.to_owned(),
    };
    let one = |Standing { name, report, .. }: &Standing| {
        let own = verdicts.iter().find(|(known, _)| known == name).map(|&(_, own)| own);
        scores(&shown(name), report, own, MOST_CASES / classifiers.len(), options)
    };
    let differences = differences.iter().map(|pair| {
        json!({
            "first": shown(&pair.first),
            "second": shown(&pair.second),
            "better": pair.better.as_deref().map(shown),
            "is_divided": pair.is_divided(),
            "only_first_right": pair.only_first_right,
            "only_second_right": pair.only_second_right,
            "corrected_p": pair.corrected_p,
        })
    });
    let data = json!({
        "kind": "comparison",
        "classifiers": Vec::from_iter(classifiers.iter().map(one)),
        "cheats": Vec::from_iter(cheats.iter().map(one)),
        "differences": Vec::from_iter(differences),
    });
    let heading = outcome(comparison, shown);
    let description = format!(
        "{} compared. {}",
        several(classifiers.len(), "classifier"),
        described(report, setup)
    );
    let status = LeakStatus::of(report, setup);
    page(heading, &description, status, data, setup, options)
}

/// Another tool's predictions go by the path of their file.
fn hides_names(setup: &Setup, options: &Options) -> bool {
    options.redact && setup.predictions_fingerprint.is_some()
}

/// An audit that was made with `seed`.
pub fn audit(audit: &Audit, seed: u64, options: &Options) -> String {
    let finding = |finding: &Finding| {
        let may_quote = !options.redact;
        let has_message = may_quote || UNQUOTING_FINDINGS.contains(&finding.code);
        let mut fix = finding.advice();
        if let Some(step) = fix.step_mut().filter(|_| options.redact) {
            step.mail.iter_mut().for_each(|source| *source = without_path(source));
        }
        json!({
            "code": finding.code,
            "kind": finding.kind,
            "title": finding.title,
            "count": finding.count,
            "why": finding.why,
            "price": finding.price,
            "fix": fix.to_string(),
            "message": has_message.then_some(&finding.message),
            "examples": if may_quote { &finding.examples[..] } else { &[] },
        })
    };
    let pair = |MarkedPair { similarity, messages, .. }: &MarkedPair| {
        let side = |(one, pieces): &(Specimen, Vec<String>)| json!({ "id": one.id, "label": one.label, "pieces": pieces });
        json!({ "similarity": similarity, "messages": messages.each_ref().map(side) })
    };
    let data = json!({
        "kind": "audit",
        "leaked_per_label": audit.leaked_per_label,
        "pairs": Vec::from_iter(audit.pairs.iter().filter(|_| !options.redact).map(pair)),
        "messages": audit.messages,
        "groups": audit.groups,
        "near_copy_pairs": audit.near_copy_pairs,
        "leaked_messages": audit.leaked_messages,
        "findings": Vec::from_iter(audit.findings.iter().map(finding)),
    });
    let heading = format!("The audit has {}", several(audit.findings.len(), "finding"));
    let description = format!(
        "{}, of which any two with a similarity of {} or more are near copies. An audit can show a \
         leak, but never prove that there is none.",
        several(audit.messages, "message"),
        audit.similarity
    );
    let setup = Setup {
        seed,
        similarity: Some(audit.similarity),
        fingerprint: Some(audit.fingerprint),
        split_fingerprint: audit.split_fingerprint,
        ..Setup::default()
    };
    page(heading, &description, LeakStatus::of_audit(audit), data, &setup, options)
}

fn page(
    heading: String,
    description: &str,
    status: LeakStatus,
    data: Value,
    setup: &Setup,
    options: &Options,
) -> String {
    let title = if status.is_leaked() { format!("LEAKED: {heading}") } else { heading.clone() };
    let slots = vec![
        ("heading", heading),
        ("description", description.to_owned()),
        ("status", status.style.to_owned()),
        ("status_word", status.word.to_owned()),
        ("status_reason", status.reason),
    ];
    let Setup { seed, fingerprint, split_fingerprint, predictions_fingerprint, similarity, .. } =
        *setup;
    let assets = &assets::REPORT;
    Document {
        assets,
        title,
        slots,
        data,
        seed: Some(seed),
        fingerprint,
        split_fingerprint,
        predictions_fingerprint,
        similarity,
    }
    .finish(options)
}

fn scores(
    name: &str,
    report: &Report,
    verdicts: Option<Verdicts>,
    most_cases: usize,
    options: &Options,
) -> Value {
    let mut report = report.clone();
    for warning in &mut report.warnings {
        if let (Warning::OneLongNeighbour { id, .. }, true) = (warning, options.redact) {
            *id = "id redacted".to_owned();
        }
    }
    let excerpt_length = (!options.redact).then_some(EXCERPT_LENGTH);
    json!({
        "name": name,
        "measures": measures::of(&report),
        "wording": report.positive.as_ref().map(Wording::of),
        "clean_lacks": report.review.as_ref().map(|_| what_clean_lacks(&report)),
        "band_names": Vec::from_iter(report.review.iter().flat_map(|own| &own.by_similarity).map(band_name)),
        "report": report,
        "cases": verdicts.map(|verdicts| verdicts.cases(most_cases, excerpt_length)),
    })
}

/// What the scores are scores of.
fn described(report: &Report, setup: &Setup) -> String {
    let how = match &report.folds[..] {
        _ if setup.online => ", each classified and then learned, in date order".to_owned(),
        [] => String::new(),
        [only] => format!(", after training on {}", count(only.training_messages)),
        folds => format!(", over {} folds", folds.len()),
    };
    let mut sentences = vec![format!("On {}{how}.", several(report.messages, "message"))];
    sentences.extend(setup.by.as_ref().map(|by| format!("Split by {by}: {}", by.question())));
    let (lacking, dropped) =
        (several(setup.lacking, "message"), several(setup.dropped_copies, "message"));
    sentences.extend(match &setup.by {
        _ if setup.lacking == 0 => None,
        None | Some(By::Time) => Some(format!("Excluded: {lacking} with no plausible date.")),
        Some(by) => Some(format!("Placed by near copies alone: {lacking} with no {by}.")),
    });
    sentences.extend(
        (setup.dropped_copies > 0)
            .then(|| format!("Excluded: {dropped} with a near copy in training.")),
    );
    sentences.extend(report.positive.as_ref().map(|label| format!("Positive label: {label}.")));
    sentences.join(" ")
}
