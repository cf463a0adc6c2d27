//! What must be said beside a report's figures: its warnings, and why a measure is undefined.

use std::collections::BTreeMap;

use spamlab_common::{Setting, advice};
use spamlab_corpus::figures::named;

use crate::{Report, Warning};

/// Below this many independent messages, an interval is ten points wide or more.
const FEW_GROUPS: u64 = 100;
const FEW_OF_A_LABEL: u64 = 10;

pub(crate) fn warnings(report: &Report) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let (accuracy, baseline) = (report.accuracy, report.baseline_accuracy);
    if report.intervals["accuracy"][0] <= baseline {
        warnings.push(Warning::NoBetterThanBaseline {
            accuracy,
            baseline,
            label: report.baseline_label.clone(),
        });
    }
    let scarcest = report.per_label.iter().min_by_key(|(_, figures)| figures.messages);
    if report.groups < FEW_GROUPS {
        warnings.push(Warning::TooFewMessages { groups: report.groups });
    } else if let Some((label, figures)) =
        scarcest.filter(|(_, figures)| figures.messages < FEW_OF_A_LABEL)
    {
        warnings.push(Warning::TooFewOfLabel { label: label.clone(), messages: figures.messages });
    }
    warnings
}

pub(crate) fn why_undefined(report: &Report, has_scores: bool) -> BTreeMap<&'static str, String> {
    let about_positive = |reason: &str| match &report.positive {
        Some(label) => reason.replace("{}", &named(label)),
        None => {
            advice!["there is no positive label; name one with ", Setting::Positive].to_string()
        }
    };
    let (never_called, none_is, all_are) =
        ("nothing was called {}", "no message is {}", "every message is {}");
    let neither = "nothing is {} or was called so";
    let no_cost = "no mistake was made, so nothing was lost";
    let one_sided = if report.recall.is_none() { none_is } else { all_are };
    let unranked = if has_scores { one_sided } else { "the predictions have no scores" };
    let no_prevalence = advice!["no ", Setting::Prevalence, " was given"].to_string();
    let restated = match (report.prevalence, report.precision) {
        (None, _) => &no_prevalence,
        (_, None) => never_called,
        _ => one_sided,
    };
    let reasons = [
        ("precision", report.precision, about_positive(never_called)),
        ("recall", report.recall, about_positive(none_is)),
        ("specificity", report.specificity, about_positive(all_are)),
        ("f1", report.f1, about_positive(neither)),
        ("f_beta", report.f_beta, about_positive(neither)),
        ("mcc", report.mcc, "every message has, or was given, the same label".to_owned()),
        ("kappa", report.kappa, "every message has and was given the same label".to_owned()),
        ("roc_auc", report.roc_auc, about_positive(unranked)),
        ("one_minus_roc_auc", report.roc_auc, about_positive(unranked)),
        ("pr_auc", report.pr_auc, about_positive(unranked)),
        ("ham_misclassification_rate", report.specificity, about_positive(all_are)),
        ("spam_misclassification_rate", report.recall, about_positive(none_is)),
        ("total_cost_ratio", report.total_cost_ratio, about_positive(no_cost)),
        ("precision_at_prevalence", report.precision_at_prevalence, about_positive(restated)),
    ];
    let undefined = reasons.into_iter().filter(|(_, value, _)| value.is_none());
    undefined.map(|(name, _, reason)| (name, reason)).collect()
}
