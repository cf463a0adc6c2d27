//! What each kind of report page holds.

use serde_json::{Value, json};
use spamlab_common::Step;
use spamlab_evaluator::{Comparison, Difference, Report, Risk, Setup, Standing, Warning};
use spamlab_leakage::{Audit, Finding, Leaks, MarkedPair, Specimen};

use super::leak_status::LeakStatus;
use super::{PageSettings, ReportPage, Verdicts};
use crate::figures::{percent, several};
use crate::measures;
use crate::wording::{
    Wording, band_name, least_trusted, left_out, mail_of, outcome, training, what_clean_lacks,
};

const MOST_CASES: usize = 1000;
const EXCERPT_LENGTH: usize = 240;

/// One classifier's scores. Without `verdicts` there are no messages to browse.
pub fn report(
    report: &Report,
    setup: &Setup,
    verdicts: Option<Verdicts>,
    options: &PageSettings,
) -> ReportPage {
    let name = setup.classifier.as_deref().filter(|_| !hides_names(setup, options));
    let name = name.unwrap_or("Predictions");
    let headline = |risk: &Risk| {
        risk.redacted_headline.as_ref().filter(|_| options.redact).unwrap_or(&risk.headline).clone()
    };
    let heading = format!(
        "{name} scores {}",
        report.risks.first().map_or_else(|| percent(report.accuracy), headline)
    );
    let data =
        json!({ "kind": "scores", "scores": scores(name, report, verdicts, MOST_CASES, options) });
    ReportPage::new(
        heading,
        &described(report, setup),
        LeakStatus::of(report, setup),
        data,
        setup,
        options,
    )
}

/// Several classifiers. `verdicts` are matched to them by name.
pub fn comparison(
    comparison: &Comparison,
    setup: &Setup,
    verdicts: &[(&str, Verdicts)],
    options: &PageSettings,
) -> ReportPage {
    let classifiers = &comparison.classifiers;
    let Standing { name, report, .. } =
        least_trusted(comparison).expect("a comparison has classifiers");
    let shown = |name: &str| match classifiers.iter().position(|one| one.name == name) {
        Some(place) if hides_names(setup, options) => format!("Predictions {}", place + 1),
        _ => name.to_owned(),
    };
    let one = |Standing { name, report, .. }: &Standing, has_cases: bool| {
        let own =
            verdicts.iter().find(|(known, _)| has_cases && known == name).map(|&(_, own)| own);
        scores(&shown(name), report, own, MOST_CASES / classifiers.len(), options)
    };
    let difference = |pair: &Difference| {
        json!({
            "first": shown(&pair.first),
            "second": shown(&pair.second),
            "better": pair.better.as_deref().map(shown),
            "messages_right_alone": pair.messages_right_alone,
            "groups": pair.only_first_right + pair.only_second_right,
            "corrected_p": pair.corrected_p,
        })
    };
    let table = |Comparison { classifiers, cheats, differences, .. }: &Comparison, has_cases| {
        json!({
            "classifiers": Vec::from_iter(classifiers.iter().map(|own| one(own, has_cases))),
            "cheats": Vec::from_iter(cheats.iter().map(|own| one(own, false))),
            "differences": Vec::from_iter(differences.iter().map(difference)),
        })
    };
    let clean = comparison.clean.as_ref().map(|clean| table(clean, false));
    let data = json!({ "kind": "comparison", "all": table(comparison, true), "clean": clean });
    let mut status = LeakStatus::of(report, setup);
    if comparison.clean.is_some() {
        status.reason = format!("{}: {}", shown(name), status.reason);
    }
    let heading = outcome(comparison, shown);
    let compared = several(classifiers.len(), "classifier");
    let description = format!("{compared} compared. {}", described(report, setup));
    ReportPage::new(heading, &description, status, data, setup, options)
}

/// Another tool's predictions are named by their file's path, which redaction must hide.
fn hides_names(setup: &Setup, options: &PageSettings) -> bool {
    options.redact && setup.predictions_fingerprint.is_some()
}

/// An audit that was made with `seed`.
pub fn audit(audit: &Audit, seed: u64, options: &PageSettings) -> ReportPage {
    let finding = |finding: &Finding| {
        let (mut fix, mut shown) = (finding.fix.clone(), json!(finding));
        if options.redact {
            fix.step_mut().into_iter().for_each(Step::redact);
            shown["fix"] = json!(fix);
            shown["examples"] = json!([]);
            shown["message"] = json!((!finding.quotes_mail).then_some(&finding.message));
        }
        shown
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
        "{}. Near copies have a similarity of {} or more, or differ only in numbers or in the subject. \
         An audit can show a leak, but never prove that there is none.",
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
    ReportPage::new(heading, &description, LeakStatus::of_audit(audit), data, &setup, options)
}

/// Each leak, made on purpose and then done properly.
pub fn leaks(leaks: &Leaks, options: &PageSettings) -> ReportPage {
    let inflating = leaks.leaks.iter().filter(|one| one.inflates()).count();
    let heading = match &leaks.leaks[..] {
        [only] => only.design.title.to_owned(),
        all => {
            let run = all.iter().filter(|one| one.skipped.is_none()).count();
            format!("{inflating} of the {run} leaks that could be tried inflated the score")
        }
    };
    let others = if leaks.lacks_neighbours {
        " Those on ties and on word statistics use nearest neighbours instead."
    } else {
        ""
    };
    let description = format!(
        "Measured on {}, with the classifier {}.{others}",
        mail_of(leaks),
        leaks.classifier
    );
    let setup = Setup {
        seed: leaks.seed,
        similarity: Some(leaks.similarity),
        fingerprint: Some(leaks.fingerprint),
        ..Setup::default()
    };
    let data = json!({ "kind": "leaks", "leaks": leaks.leaks });
    ReportPage::new(heading, &description, LeakStatus::of_experiments(), data, &setup, options)
}

fn scores(
    name: &str,
    report: &Report,
    verdicts: Option<Verdicts>,
    most_cases: usize,
    options: &PageSettings,
) -> Value {
    let mut report = report.clone();
    for warning in &mut report.warnings {
        if let (Warning::OneLongNeighbour { id, .. }, true) = (warning, options.redact) {
            *id = "id redacted".to_owned();
        }
    }
    for risk in report.risks.iter_mut().filter(|_| options.redact) {
        let Some(headline) = risk.redacted_headline.take() else { continue };
        risk.headline = headline;
        risk.message = "What was seen is redacted, since it quotes the mail.".to_owned();
        risk.fix = "If new mail will not have it, train and test without it.".into();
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

/// Says what was scored, and how.
fn described(report: &Report, setup: &Setup) -> String {
    let messages = several(report.messages, "message");
    let mut sentences = vec![format!("On {messages}{}.", training(report, setup))];
    sentences.extend(setup.by.as_ref().map(|by| format!("Split by {by}: {}", by.question())));
    sentences.extend(left_out(setup.by.as_ref(), setup.lacking, setup.dropped_copies));
    sentences.extend(report.positive.as_ref().map(|label| format!("Positive label: {label}.")));
    sentences.join(" ")
}
