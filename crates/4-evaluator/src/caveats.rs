//! What must be said beside a report's figures: its warnings, and why a measure is undefined.

use std::collections::BTreeMap;

use itertools::Itertools;
use spamlab_common::{Advice, Setting, advice};
use spamlab_corpus::figures::{count, named, percent};

use crate::outcomes::Judged;
use crate::{Code, Report, Warning};

/// Below this many independent messages, an interval is ten points wide or more.
const FEW_GROUPS: u64 = 100;
const FEW_OF_A_LABEL: u64 = 10;
const FEWEST_IN_A_LARGE_FAMILY: usize = 10;

pub(crate) fn warnings(report: &Report, outcomes: &[Judged]) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let Report { accuracy, baseline_accuracy, baseline_label, groups, .. } = report;
    if report.intervals["accuracy"][0] <= *baseline_accuracy {
        warnings.push(Code::NoBetterThanBaseline.warning(format!(
            "{} is not clearly better than the {} from always saying \"{baseline_label}\", so it \
             does not show that anything was learned. Try more mail, or another classifier.",
            percent(*accuracy),
            percent(*baseline_accuracy)
        )));
    }
    let too_few = |code: Code, seen: String| {
        let remedy = " Use more mail, or evaluate with ";
        code.warning(advice![seen, remedy, Setting::Folds.to(5), " to test on every message."])
    };
    let counts = report.per_label.iter().map(|(label, figures)| (figures.messages, label));
    if *groups < FEW_GROUPS {
        let seen = format!(
            "Too few test messages: at most {groups} are independent, so luck moves these figures a lot."
        );
        warnings.push(too_few(Code::TooFewMessages, seen));
    } else if let Some((messages @ ..FEW_OF_A_LABEL, label)) = counts.min() {
        let seen =
            format!("Too few test messages are \"{label}\" ({messages}) to measure that label.");
        warnings.push(too_few(Code::TooFewOfLabel, seen));
    }
    warnings.extend(one_large_family(outcomes));
    warnings
}

/// Said if the largest group weighs as much in Kish's effective size as all the others together.
fn one_large_family(outcomes: &[Judged]) -> Option<Warning> {
    let sizes = outcomes.iter().counts_by(|outcome| outcome.group);
    let largest = *sizes.values().max()?;
    let squares: f64 = sizes.values().map(|&size| (size as f64).powi(2)).sum();
    (largest >= FEWEST_IN_A_LARGE_FAMILY && 2.0 * (largest as f64).powi(2) >= squares).then(|| {
        Code::OneLargeFamily.warning(format!(
            "The intervals are wide because {} of the {} test messages are one family or group, \
             which counts as one piece of evidence.",
            count(largest),
            count(outcomes.len()),
        ))
    })
}

pub(crate) fn why_undefined(report: &Report, has_scores: bool) -> BTreeMap<&'static str, Advice> {
    let about_positive = |reason: &str| match &report.positive {
        Some(label) => reason.replace("{}", &named(label)).into(),
        None => advice!["there is no positive label; name one with ", Setting::Positive],
    };
    let (never_called, none_is, all_are) =
        ("nothing was called {}", "no message is {}", "every message is {}");
    let neither = "nothing is {} or was called so";
    let no_cost = "no mistake was made, so nothing was lost";
    let one_sided = if report.recall.is_none() { none_is } else { all_are };
    let unranked = if has_scores { one_sided } else { "the predictions have no scores" };
    let restated = match (&report.positive, report.prevalence, report.precision) {
        (Some(_), None, _) => advice!["no ", Setting::Prevalence, " was given"],
        (.., None) => about_positive(never_called),
        _ => about_positive(one_sided),
    };
    let reasons = [
        ("precision", report.precision, about_positive(never_called)),
        ("recall", report.recall, about_positive(none_is)),
        ("specificity", report.specificity, about_positive(all_are)),
        ("f1", report.f1, about_positive(neither)),
        ("f_beta", report.f_beta, about_positive(neither)),
        ("mcc", report.mcc, "every message has, or was given, the same label".into()),
        ("kappa", report.kappa, "every message has and was given the same label".into()),
        ("roc_auc", report.roc_auc, about_positive(unranked)),
        ("one_minus_roc_auc", report.roc_auc, about_positive(unranked)),
        ("pr_auc", report.pr_auc, about_positive(unranked)),
        ("ham_misclassification_rate", report.specificity, about_positive(all_are)),
        ("spam_misclassification_rate", report.recall, about_positive(none_is)),
        ("total_cost_ratio", report.total_cost_ratio, about_positive(no_cost)),
        ("precision_at_prevalence", report.precision_at_prevalence, restated),
    ];
    let undefined = reasons.into_iter().filter(|(_, value, _)| value.is_none());
    undefined.map(|(name, _, reason)| (name, reason)).collect()
}
