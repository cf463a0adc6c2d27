//! The tables of measures. One that can be cheated alone is always beside its partner.

use spamlab_evaluator::{Interval, Report};

use super::Detail;
use super::page::{FAINT, PLAIN, Page, Row, STRONG, row, shortened};
use crate::figures::{count, percent, percent_if_defined, range};

const MOST_LABELS: usize = 40;

struct Table<'a> {
    report: &'a Report,
    rows: Vec<Row>,
}

impl Table<'_> {
    fn share(&mut self, name: &str, key: &str, value: Option<f64>, meaning: &str) {
        self.add(name, key, value.map(percent), range, meaning);
    }

    fn number(&mut self, name: &str, key: &str, value: Option<f64>, meaning: &str) {
        let ends = |[low, high]: Interval| format!("{low:.3}–{high:.3}");
        self.add(name, key, value.map(|value| format!("{value:.3}")), ends, meaning);
    }

    fn add(
        &mut self,
        name: &str,
        key: &str,
        value: Option<String>,
        ends: fn(Interval) -> String,
        meaning: &str,
    ) {
        let interval = self.report.intervals.get(key).copied().map(ends).unwrap_or_default();
        let meaning = self.report.undefined.get(key).map_or(meaning, String::as_str);
        let style = if key == "accuracy" { STRONG } else { PLAIN };
        self.rows
            .push(row(style, [name, value.as_deref().unwrap_or("undefined"), &interval, meaning]));
    }
}

pub(super) fn measures(page: &mut Page, report: &Report, detail: Detail) {
    let mut table = Table { report, rows: vec![row(FAINT, ["", "", "95% interval"])] };
    table.share("accuracy", "accuracy", Some(report.accuracy), "of all verdicts were right");
    let baseline = format!("from always saying {}", shortened(report.baseline_label.as_str(), 18));
    table.share("baseline", "baseline_accuracy", Some(report.baseline_accuracy), &baseline);
    match &report.positive {
        Some(positive) => about_positive(&mut table, &shortened(positive.as_str(), 18), detail),
        None => {
            table.share("macro F1", "macro_f1", report.averages.f1, "every label counting equally")
        }
    }
    if detail.all {
        table.share(
            "balanced accuracy",
            "balanced_accuracy",
            report.balanced_accuracy,
            "mean recall over the labels",
        );
        table.number("MCC", "mcc", report.mcc, "1 is perfect, 0 is guessing");
        table.number("kappa", "kappa", report.kappa, "agreement beyond chance");
    }
    page.gap();
    page.table("<>><", &table.rows);
}

fn about_positive(table: &mut Table, positive: &str, detail: Detail) {
    let report = table.report;
    table.share(
        "precision",
        "precision",
        report.precision,
        &format!("of those called {positive} were {positive}"),
    );
    if let Some(prevalence) = report.prevalence {
        let meaning = format!("if {} of mail is {positive}", percent(prevalence));
        table.share(
            "  restated",
            "precision_at_prevalence",
            report.precision_at_prevalence,
            &meaning,
        );
    }
    table.share(
        "recall (sensitivity)",
        "recall",
        report.recall,
        &format!("of the {positive} was caught"),
    );
    table.share("specificity", "specificity", report.specificity, "of the rest was let through");
    table.share("F1", "f1", report.f1, "precision and recall in one");
    if detail.all || detail.f_beta {
        let meaning = format!("recall weighs {} times precision", report.beta);
        table.share(&format!("F{}", report.beta), "f_beta", report.f_beta, &meaning);
    }
    if detail.all || detail.cost {
        let meaning = format!("above 1 beats no filter; cost {}", report.cost);
        table.number("total cost ratio", "total_cost_ratio", report.total_cost_ratio, &meaning);
    }
    if detail.all {
        let (ham, spam) = (report.ham_misclassification_rate, report.spam_misclassification_rate);
        table.share(
            "hm%",
            "ham_misclassification_rate",
            ham,
            &format!("of the rest was called {positive}"),
        );
        table.share(
            "sm%",
            "spam_misclassification_rate",
            spam,
            &format!("of the {positive} was missed"),
        );
        table.number("ROC area", "roc_auc", report.roc_auc, "0.5 is guessing");
        let fine = |[low, high]: Interval| format!("{:.2}–{:.2}%", 100.0 * low, 100.0 * high);
        let above_curve = report.one_minus_roc_auc.map(|area| format!("{:.3}%", 100.0 * area));
        table.add(
            "1-ROCA%",
            "one_minus_roc_auc",
            above_curve,
            fine,
            "of pairs are in the wrong order",
        );
        table.number("PR area", "pr_auc", report.pr_auc, "precision, averaged over recall");
    }
}

pub(super) fn per_label(page: &mut Page, report: &Report) {
    let line = |name: &str, messages: String, figures: [Option<f64>; 3]| {
        let [precision, recall, f1] = figures.map(percent_if_defined);
        row(PLAIN, [&shortened(name, 24), &messages, &precision, &recall, &f1])
    };
    let mut rows = vec![row(FAINT, ["label", "messages", "precision", "recall", "F1"])];
    for (label, one) in report.per_label.iter().take(MOST_LABELS) {
        rows.push(line(label.as_str(), count(one.messages), [one.precision, one.recall, one.f1]));
    }
    let mean = report.averages;
    rows.push(line("macro average", String::new(), [mean.precision, mean.recall, mean.f1]));
    page.gap();
    page.table("<>", &rows);
    if report.per_label.len() > MOST_LABELS {
        page.wrapped(FAINT, "  ", "The other labels are in --json.");
    }
    if report.per_label.values().any(|one| one.precision.is_none() || one.recall.is_none()) {
        let reason = "Precision is undefined for a label never predicted, and recall for one that \
                      never occurs. Averages leave those out.";
        page.wrapped(FAINT, "  ", reason);
    }
}

/// A few points of the curves: what other thresholds would have given.
pub(super) fn trade_off(page: &mut Page, report: &Report) {
    let best_under =
        |limit: &f64| report.curve.iter().rfind(|point| point.false_positive_rate <= *limit);
    let mut points: Vec<_> =
        [0.0, 0.001, 0.01, 0.05, 0.1, 0.25].iter().filter_map(best_under).collect();
    points.dedup();
    if points.is_empty() {
        return;
    }
    page.heading("Other thresholds, in hindsight (to choose one, use --max-false-positive-rate)");
    let mut rows = vec![row(FAINT, ["from score", "false positive rate", "recall", "precision"])];
    for point in points {
        let [rate, recall, precision] =
            [point.false_positive_rate, point.recall, point.precision].map(percent);
        rows.push(row(PLAIN, [&crate::figures::score(point.score), &rate, &recall, &precision]));
    }
    page.table(">", &rows);
}
