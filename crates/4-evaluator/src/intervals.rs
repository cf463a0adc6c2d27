//! Which method gives each measure its interval.

use std::collections::BTreeMap;

use itertools::{Itertools, izip};

use crate::outcomes::Judged;
use crate::sample::Sample;
use crate::stats::measures::{Binary, Margins};
use crate::stats::{bootstrap, curve, delta, wilson};
use crate::{Interval, MeasureSettings};

/// Resampling this many cells of a matrix takes about a second.
const MOST_CELLS_RESAMPLED: usize = 20_000;

type NamedIntervals = Vec<(&'static str, Option<Interval>)>;

const OF_ONE_CLASS: [&str; 3] = ["f_beta", "total_cost_ratio", "precision_at_prevalence"];

pub(crate) fn of_one_class(binary: Option<Binary>, options: &MeasureSettings) -> [Option<f64>; 3] {
    let Some(binary) = binary else { return [None; 3] };
    [
        binary.f_beta(options.beta),
        binary.total_cost_ratio(options.cost),
        options.prevalence.and_then(|share| binary.precision_at(share)),
    ]
}

fn complement([low, high]: Interval) -> Interval {
    [1.0 - high, 1.0 - low]
}

pub(crate) fn intervals(
    sample: &Sample,
    positive: Option<usize>,
    options: &MeasureSettings,
) -> BTreeMap<&'static str, Interval> {
    let mut all = vec![("accuracy", sample.share_right(|_| true, Judged::is_right))];
    if let Some(class) = positive {
        let is = |outcome: &Judged| outcome.actual == class;
        let called = |outcome: &Judged| outcome.predicted == class;
        let recall = sample.share_right(is, called);
        let specificity = sample.share_right(|outcome| !is(outcome), |outcome| !called(outcome));
        // F1 is 2J / (1 + J), where J is the share of hits among hits and mistakes.
        let hits = sample.share_right(|outcome| is(outcome) || called(outcome), Judged::is_right);
        all.extend([
            ("precision", sample.share_right(called, is)),
            ("recall", recall),
            ("specificity", specificity),
            ("f1", hits.map(|ends| ends.map(|share| 2.0 * share / (1.0 + share)))),
            ("spam_misclassification_rate", recall.map(complement)),
            ("ham_misclassification_rate", specificity.map(complement)),
        ]);
    }
    if options.bootstrap {
        let is_a_matrix = sample.scores.is_empty() && sample.copies.len() == sample.outcomes.len();
        let cells = sample.outcomes.iter().unique_by(|one| (one.actual, one.predicted));
        all.extend(if is_a_matrix && cells.count() > MOST_CELLS_RESAMPLED {
            of_a_large_matrix(sample, positive, options)
        } else {
            resampled(sample, positive, options)
        });
    }
    all.into_iter().filter_map(|(name, interval)| Some((name, interval?))).collect()
}

fn resampled(
    sample: &Sample,
    positive: Option<usize>,
    options: &MeasureSettings,
) -> NamedIntervals {
    let measure = |sample: &Sample, weights: &[u64]| {
        let (margins, steps) = sample.weighted(weights);
        let (roc_auc, pr_auc) = curve::areas(&steps);
        let [balanced, mcc, kappa, macro_f1] = Margins::OVERALL.map(|(_, of)| of(&margins));
        let [f_beta, cost, precision] =
            of_one_class(positive.map(|class| margins.binary(class)), options);
        [roc_auc, pr_auc, balanced, mcc, kappa, macro_f1, f_beta, cost, precision]
    };
    let values = measure(sample, &sample.copies);
    let padded = sample.padded(positive);
    let found =
        bootstrap::intervals(&padded.copies, options.seed, |weights| measure(&padded, weights));
    let overall = Margins::OVERALL.map(|(name, _)| name);
    let names = ["roc_auc", "pr_auc"].into_iter().chain(overall).chain(OF_ONE_CLASS);
    // Resampling cannot show that a large group which was right might have been wrong.
    let factors = wilson::widening(&sample.clusters(|_| true, Judged::is_right));
    let found = izip!(names, values, found).map(|(name, value, ends)| {
        (name, value.zip(ends).map(|(value, ends)| widened(name, value, ends, factors)))
    });
    let mut all = Vec::from_iter(found);
    all.push(("one_minus_roc_auc", all[0].1.map(complement)));
    all
}

/// Moves each end further from `value` by its factor, within the range of the measure.
fn widened(name: &str, value: f64, [low, high]: Interval, [down, up]: [f64; 2]) -> Interval {
    let (low, high) = (low.min(value), high.max(value));
    if name == "total_cost_ratio" {
        // A ratio is widened on a logarithmic scale.
        return [value * libm::pow(low / value, down), value * libm::pow(high / value, up)];
    }
    let least = if matches!(name, "mcc" | "kappa") { -1.0 } else { 0.0 };
    [(value - down * (value - low)).max(least), (value + up * (high - value)).min(1.0)]
}

/// One class may still have few messages. Its measures need only four cells, which are padded as
/// in [`Sample::padded`] and resampled.
fn of_a_large_matrix(
    sample: &Sample,
    positive: Option<usize>,
    options: &MeasureSettings,
) -> NamedIntervals {
    let cells: Vec<_> =
        sample.outcomes.iter().map(|cell| (cell.actual, cell.predicted, cell.count)).collect();
    let side = |class: usize| usize::from(Some(class) == positive);
    let mut four = [1; 4];
    for &(actual, predicted, count) in &cells {
        four[2 * side(actual) + side(predicted)] += count;
    }
    let found = bootstrap::intervals(&four, options.seed, |weights| {
        let margins = Margins::new(2, (0..4).map(|cell| (cell / 2, cell % 2, weights[cell])));
        of_one_class(positive.map(|_| margins.binary(1)), options)
    });
    let overall =
        Margins::OVERALL.map(|(name, of)| (name, delta::interval(sample.classes, &cells, of)));
    OF_ONE_CLASS.into_iter().zip(found).chain(overall).collect()
}
