//! The tables of measures.

use spamlab_common::{Setting, Syntax, advice};
use spamlab_evaluator::Report;

use super::view::Tone::*;
use super::view::{View, row};
use crate::figures::{count, percent, percent_if_defined};
use crate::measures::{self, MeasureRow, Rank};
use crate::wording::shortened;

const MOST_LABELS: usize = 40;

/// What to show beyond the default screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Detail {
    /// Every measure.
    pub all: bool,
    /// F-beta.
    pub f_beta: bool,
    /// The total cost ratio.
    pub cost: bool,
    /// How settings are typed.
    pub syntax: Syntax,
}

impl Detail {
    /// Whether a measure that is shown only on request was requested.
    pub(super) fn asks_for(self, key: &str) -> bool {
        self.all || self.f_beta && key == "f_beta" || self.cost && key == "total_cost_ratio"
    }
}

pub(super) fn measures(view: &mut View, report: &Report, detail: Detail) {
    let is_shown = |measure: &MeasureRow| match measure.rank {
        Rank::Absent => false,
        Rank::OnRequest => detail.asks_for(measure.key),
        Rank::Headline | Rank::Usual => true,
    };
    let line = |MeasureRow { key, title, value, interval, note, .. }| {
        let style = if key == "accuracy" { Strong } else { Plain };
        (style, vec![title, value, interval.unwrap_or_default(), note.to_string()])
    };
    view.gap();
    view.headed_table(
        "<>><",
        ["", "", "95% interval"],
        measures::of(report).into_iter().filter(is_shown).map(line),
    );
}

pub(super) fn per_label(view: &mut View, report: &Report, syntax: Syntax) {
    let line = |name: &str, messages: String, figures: [Option<f64>; 3]| {
        let [precision, recall, f1] = figures.map(percent_if_defined);
        row(Plain, [&shortened(name, 24), &messages, &precision, &recall, &f1])
    };
    let mut rows = vec![row(Faint, ["label", "messages", "precision", "recall", "F1"])];
    for (label, one) in report.per_label.iter().take(MOST_LABELS) {
        rows.push(line(label.as_str(), count(one.messages), [one.precision, one.recall, one.f1]));
    }
    let mean = report.averages;
    rows.push(line("macro average", String::new(), [mean.precision, mean.recall, mean.f1]));
    view.gap();
    view.table("<>", rows);
    if report.per_label.len() > MOST_LABELS {
        view.faint("  ", advice!["The other labels are in ", Setting::Json, "."].worded(syntax));
    }
    if report.per_label.values().any(|one| one.precision.is_none() || one.recall.is_none()) {
        let reason = "Precision is undefined for a label never predicted, and recall for one that \
                      never occurs. The average counts such a precision as 0, and leaves out such a recall.";
        view.faint("  ", reason);
    }
}

/// A few points of the curves: what other thresholds would have given.
pub(super) fn trade_off(view: &mut View, report: &Report, syntax: Syntax) {
    let best_under =
        |limit: &f64| report.curve.iter().rfind(|point| point.false_positive_rate <= *limit);
    let mut points: Vec<_> =
        [0.0, 0.001, 0.01, 0.05, 0.1, 0.25].iter().filter_map(best_under).collect();
    points.dedup();
    if points.is_empty() {
        return;
    }
    let heading = "Other thresholds, in hindsight (to choose one, use ";
    view.heading(advice![heading, Setting::MaxFalsePositiveRate, ")"].worded(syntax));
    let rows = points.iter().map(|point| {
        let [rate, recall, precision] =
            [point.false_positive_rate, point.recall, point.precision].map(percent);
        row(Plain, [&crate::figures::score(point.score), &rate, &recall, &precision])
    });
    view.headed_table(">", ["from score", "false positive rate", "recall", "precision"], rows);
}
