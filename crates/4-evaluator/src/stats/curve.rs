//! What happens as the threshold sweeps from the highest score to the lowest.

use serde::Serialize;
use ts_rs::TS;

use super::ratio;

const MOST_POINTS: usize = 400;

/// A point on both the ROC and the precision-recall curve.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct CurvePoint {
    /// Messages with this score or a higher one are called positive.
    pub score: f64,
    /// The share of other messages that are called positive there.
    pub false_positive_rate: f64,
    /// The share of positive messages that are found there.
    pub recall: f64,
    /// The share of those called positive that are.
    pub precision: f64,
}

/// The negatives and positives that have one score. Steps go from the highest score down.
pub(crate) type ScoreCounts = [u64; 2];

/// The ROC area, and the precision-recall area as average precision.
pub(crate) fn areas(steps: &[ScoreCounts]) -> (Option<f64>, Option<f64>) {
    let mut negatives = 0.0;
    let mut positives = 0.0;
    let mut ordered_pairs = 0.0;
    let mut precisions = 0.0;
    for step in steps {
        let [new_negatives, new_positives] = step.map(|count| count as f64);
        ordered_pairs += new_negatives * (positives + new_positives / 2.0);
        negatives += new_negatives;
        positives += new_positives;
        precisions += new_positives * positives / (positives + negatives).max(1.0);
    }
    (ratio(ordered_pairs, negatives * positives), ratio(precisions, positives))
}

/// At most a few hundred points, evenly spread along the ROC curve. Empty with only one class.
pub(crate) fn points(steps: &[ScoreCounts], scores: &[f64]) -> Vec<CurvePoint> {
    let [all_negatives, all_positives] =
        [0, 1].map(|side| steps.iter().map(|step| step[side]).sum::<u64>() as f64);
    if all_negatives * all_positives == 0.0 {
        return Vec::new();
    }
    let spacing = if steps.len() > MOST_POINTS { 2.0 / MOST_POINTS as f64 } else { 0.0 };
    let mut negatives = 0.0;
    let mut positives = 0.0;
    let mut last_kept = f64::NEG_INFINITY;
    let mut points = Vec::new();
    for (step, &score) in steps.iter().zip(scores) {
        negatives += step[0] as f64;
        positives += step[1] as f64;
        let false_positive_rate = negatives / all_negatives;
        let recall = positives / all_positives;
        let travelled = false_positive_rate + recall;
        if travelled - last_kept >= spacing || travelled == 2.0 {
            let precision = positives / (positives + negatives);
            points.push(CurvePoint { score, false_positive_rate, recall, precision });
            last_kept = travelled;
        }
    }
    points
}
