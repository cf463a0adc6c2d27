use spamlab_evaluator::{Report, Tally};

use super::page::{FAINT, PLAIN, Page, bar, row};
use super::{matrix, measures, review, setup};
use crate::Setup;
use crate::figures::{count, percent, score};
use crate::wording::{share_of, shortened};

/// What to show beyond the default screen.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Detail {
    /// Every measure.
    pub all: bool,
    /// F-beta.
    pub f_beta: bool,
    /// The total cost ratio.
    pub cost: bool,
}

impl Detail {
    /// Whether a measure that is shown only on request was requested.
    pub(super) fn asks_for(self, key: &str) -> bool {
        self.all || self.f_beta && key == "f_beta" || self.cost && key == "total_cost_ratio"
    }
}

/// The confusion matrix and the measures, below what they are scores of.
pub fn report(report: &Report, setup: &Setup, detail: Detail) -> String {
    page(report, setup, detail).finish()
}

pub(super) fn page(report: &Report, setup: &Setup, detail: Detail) -> Page {
    let mut page = Page::default();
    setup::header(&mut page, setup.classifier.as_deref().unwrap_or("Predictions"), report, setup);
    matrix::matrix(&mut page, report);
    measures::measures(&mut page, report, detail);
    measures::per_label(&mut page, report);
    folds(&mut page, report);
    seen_and_unseen(&mut page, report);
    review::review(&mut page, report);
    if detail.all {
        measures::trade_off(&mut page, report);
    }
    learning_curve(&mut page, report);
    setup::footer(&mut page, report, setup);
    page
}

fn folds(page: &mut Page, report: &Report) {
    page.gap();
    let span = |values: Vec<f64>, show: fn(f64) -> String| {
        let low = show(values.iter().copied().fold(f64::INFINITY, f64::min));
        let high = show(values.iter().copied().fold(f64::NEG_INFINITY, f64::max));
        if low == high { low } else { format!("from {low} to {high}") }
    };
    if report.folds.len() > 1 {
        let accuracies = report.folds.iter().map(|fold| fold.accuracy).collect();
        page.text(&format!("Accuracy fold by fold: {}.", span(accuracies, percent)));
    }
    if report.folds.iter().any(|fold| fold.threshold != 0.0) {
        page.text(&format!(
            "Threshold: {}.",
            span(report.folds.iter().map(|fold| fold.threshold).collect(), score)
        ));
    }
}

fn seen_and_unseen(page: &mut Page, report: &Report) {
    if report.seen_and_unseen.is_empty() {
        return;
    }
    let right =
        |tally: Tally| share_of(tally.correct as f64 / tally.messages as f64, tally.messages);
    let mut rows = vec![row(FAINT, ["right verdicts", "seen before", "unseen"])];
    for (label, sides) in &report.seen_and_unseen {
        rows.push(row(
            PLAIN,
            [&shortened(label.as_str(), 24), &right(sides.seen), &right(sides.unseen)],
        ));
    }
    page.gap();
    page.table("<>", &rows);
}

fn learning_curve(page: &mut Page, report: &Report) {
    if report.learning_curve.is_empty() {
        return;
    }
    page.heading("Learning curve: accuracy against training size");
    let mut rows =
        vec![row(FAINT, ["trained on", "on its training data", "", "on the test messages"])];
    for step in &report.learning_curve {
        let (training, held_out) = (step.training_accuracy, step.held_out_accuracy);
        let size = count(step.training_messages);
        rows.push(row(
            PLAIN,
            [&size, &bar(training, 20), &percent(training), &bar(held_out, 20), &percent(held_out)],
        ));
    }
    page.table("><><>", &rows);
}
