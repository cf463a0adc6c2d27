//! Exact counts at round thresholds, so that the page needs no score of any one message.

use serde::Serialize;
use spamlab_classifier::Measure;
use spamlab_corpus::Label;
use spamlab_evaluator::Answers;

const MOST_STEPS: f64 = 70.0;
/// One score in this many, at each end, lies beyond the even steps. A few very long messages
/// would otherwise squeeze all the others into one.
const TAIL: usize = 20;

/// What is called positive when the score must exceed `threshold`.
#[derive(Debug, PartialEq, Serialize)]
pub(super) struct Cut {
    threshold: f64,
    hits: usize,
    false_alarms: usize,
}

/// From a threshold that flags everything, by way of 0, to one that flags nothing.
pub(super) fn of(answers: &Answers, positive: &Label, measure: Measure) -> Vec<Cut> {
    let is_positive = |class: usize| answers.labels()[class] == *positive;
    let scored = answers.list().iter().map(|one| (one.prediction.score, is_positive(one.actual)));
    cuts(scored.collect(), if measure == Measure::Overlap { 1.0 } else { 0.001 })
}

fn cuts(mut scored: Vec<(f64, bool)>, finest_step: f64) -> Vec<Cut> {
    scored.sort_by(|a, b| a.0.total_cmp(&b.0));
    let last = scored.len() - 1;
    let (low, high) = (scored[last / TAIL].0.min(0.0), scored[last - last / TAIL].0.max(0.0));
    // In thousandths, so that a threshold is exactly the number that is printed for it.
    let round_steps = (0..12).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    let wanted = 1000.0 * finest_step.max((high - low) / MOST_STEPS);
    let step = round_steps.into_iter().find(|&step| step as f64 >= wanted).unwrap_or(i64::MAX);
    let steps_to = |score: f64| (1000.0 * score / step as f64).ceil() as i64;

    let mut places = vec![steps_to(scored[0].0.min(0.0)) - 1];
    places.extend(steps_to(low)..=steps_to(high));
    places.push(steps_to(scored[last].0.max(0.0)));
    places.dedup();
    let cut = |place: i64| {
        let threshold = (place * step) as f64 / 1000.0;
        let flagged = &scored[scored.partition_point(|&(score, _)| score <= threshold)..];
        let hits = flagged.iter().filter(|&&(_, is_positive)| is_positive).count();
        Cut { threshold, hits, false_alarms: flagged.len() - hits }
    };
    places.into_iter().map(cut).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(scored: &[(f64, bool)]) -> Vec<(f64, usize, usize)> {
        let plain = |cut: Cut| (cut.threshold, cut.hits, cut.false_alarms);
        cuts(scored.to_vec(), 1.0).into_iter().map(plain).collect()
    }

    #[test]
    fn a_score_must_exceed_the_threshold_and_a_tie_break_does() {
        assert_eq!(
            counts(&[(-1.0, false), (1e-6, false), (1.0, true), (2.0, true)]),
            [(-2.0, 2, 2), (-1.0, 2, 1), (0.0, 2, 1), (1.0, 1, 0), (2.0, 0, 0)]
        );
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
