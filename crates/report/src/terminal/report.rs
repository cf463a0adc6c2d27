use spamlab_evaluator::{Report, Setup, Tally};

use super::view::Tone::*;
use super::view::{View, bar, row};
use super::{Detail, matrix, measures, review, setup};
use crate::figures::{count, percent, score};
use crate::wording::{share_of, shortened};

/// The confusion matrix and the measures, below a header that says what was scored.
pub fn report(report: &Report, setup: &Setup, detail: Detail) -> View {
    let mut view = View::default();
    setup::header(
        &mut view,
        setup.classifier.as_deref().unwrap_or("Predictions"),
        "",
        report,
        setup,
    );
    matrix::matrix(&mut view, report, detail);
    measures::measures(&mut view, report, detail);
    if detail.all {
        measures::per_label(&mut view, report, detail.syntax);
    }
    folds(&mut view, report);
    seen_and_unseen(&mut view, report);
    review::review(&mut view, report);
    if detail.all {
        measures::trade_off(&mut view, report, detail.syntax);
    }
    learning_curve(&mut view, report);
    setup::footer(&mut view, report, setup, detail);
    view
}

fn folds(view: &mut View, report: &Report) {
    view.gap();
    let span = |values: Vec<f64>, show: fn(f64) -> String| {
        let low = show(values.iter().copied().fold(f64::INFINITY, f64::min));
        let high = show(values.iter().copied().fold(f64::NEG_INFINITY, f64::max));
        if low == high { low } else { format!("from {low} to {high}") }
    };
    if report.folds.len() > 1 {
        let accuracies = report.folds.iter().map(|fold| fold.accuracy).collect();
        view.paragraph(format!("Accuracy fold by fold: {}.", span(accuracies, percent)));
    }
    if report.folds.iter().any(|fold| fold.threshold != 0.0) {
        let thresholds = report.folds.iter().map(|fold| fold.threshold).collect();
        view.paragraph(format!("Threshold: {}.", span(thresholds, score)));
    }
}

fn seen_and_unseen(view: &mut View, report: &Report) {
    if report.seen_and_unseen.is_empty() {
        return;
    }
    let right =
        |tally: Tally| share_of(tally.correct as f64 / tally.messages as f64, tally.messages);
    let mut rows = vec![row(Faint, ["right verdicts", "seen before", "unseen"])];
    for (label, sides) in &report.seen_and_unseen {
        let name = shortened(label.as_str(), 24);
        rows.push(row(Plain, [&name, &right(sides.seen), &right(sides.unseen)]));
    }
    view.gap();
    view.table("<>", rows);
}

fn learning_curve(view: &mut View, report: &Report) {
    if report.learning_curve.is_empty() {
        return;
    }
    view.heading("Learning curve: accuracy against training size");
    let mut rows =
        vec![row(Faint, ["trained on", "on its training data", "", "on the test messages"])];
    for step in &report.learning_curve {
        let (training, held_out) = (step.training_accuracy, step.held_out_accuracy);
        let size = count(step.training_messages);
        rows.push(row(
            Plain,
            [&size, &bar(training, 20), &percent(training), &bar(held_out, 20), &percent(held_out)],
        ));
    }
    view.table("><><>", rows);
}
