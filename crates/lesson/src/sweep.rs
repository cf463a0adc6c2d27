//! Exact counts at round thresholds, so that the page needs no score of any one message.

use itertools::Itertools;
use serde::Serialize;
use spamlab_classifier::Measure;
use spamlab_corpus::Label;
use spamlab_evaluator::Answers;
use ts_rs::TS;

/// How many misses one false alarm may be as bad as. The cheapest threshold for each is a cut.
pub(super) const COSTS: [f64; 10] = [0.05, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0];
const MOST_STEPS: f64 = 70.0;
/// One score in this many, at each end, lies beyond the even steps. A few very long messages
/// would otherwise squeeze all the others into one.
const TAIL: usize = 20;

/// What is called positive when the score must exceed `threshold`.
#[derive(Clone, Copy, PartialEq, Serialize, TS)]
pub(super) struct ThresholdCounts {
    threshold: f64,
    hits: usize,
    false_alarms: usize,
}

/// From a threshold that flags everything, by way of 0, to one that flags nothing.
pub(super) fn of(answers: &Answers, positive: &Label, measure: Measure) -> Vec<ThresholdCounts> {
    let is_positive = |class: usize| answers.labels()[class] == *positive;
    let scored =
        answers.list().iter().map(|answer| (answer.prediction.score, is_positive(answer.actual)));
    cuts(scored.collect(), if measure == Measure::Overlap { 1.0 } else { 0.001 })
}

fn cuts(mut scored: Vec<(f64, bool)>, finest_step: f64) -> Vec<ThresholdCounts> {
    scored.sort_by(|a, b| a.0.total_cmp(&b.0));
    let last = scored.len() - 1;
    let low = scored[last / TAIL].0.min(0.0);
    let high = scored[last - last / TAIL].0.max(0.0);
    // In thousandths, so that a threshold is exactly the number that is printed for it.
    let mut round_steps =
        (0..12).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    let wanted = 1000.0 * finest_step.max((high - low) / MOST_STEPS);
    let step = round_steps.find(|&step| step as f64 >= wanted).unwrap_or(i64::MAX);
    let steps_to = |score: f64| (1000.0 * score / step as f64).ceil() as i64;

    let mut places = vec![steps_to(scored[0].0.min(0.0)) - 1];
    places.extend(steps_to(low)..=steps_to(high));
    places.push(steps_to(scored[last].0.max(0.0)));
    places.dedup();
    let (positives, others): (Vec<_>, Vec<_>) =
        scored.iter().partition(|(_, is_positive)| *is_positive);
    let cut = |threshold: f64| {
        let above = |side: &[(f64, bool)]| {
            side.len() - side.partition_point(|&(score, _)| score <= threshold)
        };
        ThresholdCounts { threshold, hits: above(&positives), false_alarms: above(&others) }
    };
    let mut cuts =
        places.into_iter().map(|place| cut((place * step) as f64 / 1000.0)).collect_vec();
    // Ten to a step, so that the ties at 0 can be told from the next score.
    let per_unit = (10.0 / finest_step).round();
    let all = scored
        .iter()
        .map(|(score, _)| cut((score * per_unit).ceil() / per_unit + 0.0))
        .collect_vec();
    add_cheapest(&mut cuts, &all);
    cuts
}

fn add_cheapest(cuts: &mut Vec<ThresholdCounts>, all: &[ThresholdCounts]) {
    for cost in COSTS {
        let loss = |cut: &&ThresholdCounts| cost * cut.false_alarms as f64 - cut.hits as f64;
        // The first of equals is taken, so a cut is added only if it is cheaper.
        let cheapest = cuts.iter().chain(all).min_by(|a, b| loss(a).total_cmp(&loss(b))).copied();
        cuts.extend(cheapest.filter(|cut| !cuts.contains(cut)));
    }
    cuts.sort_by(|a, b| a.threshold.total_cmp(&b.threshold));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(scored: &[(f64, bool)]) -> Vec<(f64, usize, usize)> {
        let plain = |cut: ThresholdCounts| (cut.threshold, cut.hits, cut.false_alarms);
        cuts(scored.to_vec(), 1.0).into_iter().map(plain).collect()
    }

    #[test]
    fn a_score_must_exceed_the_threshold_and_a_tie_break_does() {
        assert_eq!(
            counts(&[(-1.0, false), (1e-6, false), (1.0, true), (2.0, true)]),
            [(-2.0, 2, 2), (-1.0, 2, 1), (0.0, 2, 1), (0.1, 2, 0), (1.0, 1, 0), (2.0, 0, 0)]
        );
    }

    #[test]
    fn the_cheapest_threshold_is_a_cut_even_among_the_outliers() {
        let mut scored: Vec<_> = (-40..40).map(|score| (f64::from(score), score > 0)).collect();
        scored.extend([(104.0, false), (300.0, true)]);
        assert!(counts(&scored).contains(&(104.0, 1, 0)));
    }

    #[test]
    fn outliers_get_one_step_each_way() {
        let mut scored: Vec<_> = (-20..20).map(|score| (f64::from(score), score > 0)).collect();
        scored.extend([(-900.0, false), (700.0, true)]);
        let counts = counts(&scored);
        assert_eq!(counts[..2], [(-901.0, 20, 22), (-19.0, 20, 19)]);
        assert_eq!(counts.last(), Some(&(700.0, 0, 0)));
    }
}
