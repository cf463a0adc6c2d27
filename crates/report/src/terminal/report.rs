use spamlab_evaluator::{Fold, Report, Setup, Tally};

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
    let span = |of: fn(&Fold) -> f64, show: fn(f64) -> String| {
        let values = report.folds.iter().map(of);
        let low = show(values.clone().fold(f64::INFINITY, f64::min));
        let high = show(values.fold(f64::NEG_INFINITY, f64::max));
        if low == high { low } else { format!("from {low} to {high}") }
    };
    if report.folds.len() > 1 {
        view.paragraph(format!("Accuracy fold by fold: {}.", span(|fold| fold.accuracy, percent)));
    }
    if report.folds.iter().any(|fold| fold.threshold != 0.0) {
        view.paragraph(format!("Threshold: {}.", span(|fold| fold.threshold, score)));
    }
}

fn seen_and_unseen(view: &mut View, report: &Report) {
    if report.seen_and_unseen.is_empty() {
        return;
    }
    let right =
        |tally: Tally| share_of(tally.correct as f64 / tally.messages as f64, tally.messages);
    let rows = report.seen_and_unseen.iter().map(|(label, sides)| {
        row(Plain, [&shortened(label.as_str(), 24), &right(sides.seen), &right(sides.unseen)])
    });
    view.gap();
    view.headed_table("<>", ["right verdicts", "seen before", "unseen"], rows);
}

fn learning_curve(view: &mut View, report: &Report) {
    if report.learning_curve.is_empty() {
        return;
    }
    view.heading("Learning curve: accuracy against training size");
    let rows = report.learning_curve.iter().map(|step| {
        let [training, held_out] = [step.training_accuracy, step.held_out_accuracy];
        let size = count(step.training_messages);
        row(
            Plain,
            [&size, &bar(training, 20), &percent(training), &bar(held_out, 20), &percent(held_out)],
        )
    });
    view.headed_table(
        "><><>",
        ["trained on", "on its training data", "", "on the test messages"],
        rows,
    );
}
