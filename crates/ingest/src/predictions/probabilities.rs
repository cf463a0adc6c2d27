//! Verdicts from a column of probabilities, as a competition's submission has them.

use std::collections::BTreeMap;

use itertools::Itertools;
use spamlab_common::{Setting, advice};
use spamlab_corpus::Label;

use super::number;
use crate::table::{RawTable, label_of, labels_in, with_meaning};
use crate::{Account, ReadSettings, Result};

const THRESHOLD: f64 = 0.5;

/// The lowest and the highest score of a label.
type ScoreRange = [f64; 2];

pub(super) struct Threshold {
    positive: Label,
    negative: Label,
}

impl Threshold {
    /// The two labels come from the `truth` column, or else from the test mail.
    pub(super) fn of(
        table: &RawTable,
        truth: Option<usize>,
        score: usize,
        options: &ReadSettings,
        account: &mut Account,
    ) -> Result<Threshold> {
        let column = table.describe(score);
        let refusal = |cause: &str| {
            format!(
                "no column holds the predictions, and {column} cannot give them: {cause}. Add a \
                 column \"predicted\" with the tool's verdicts"
            )
        };
        // A cell that is not a number is reported later, with its row.
        if number::column(table, score).is_some_and(|all| !are_probabilities(&all)) {
            return Err(table.no_messages(refusal("it is not all between 0 and 1")));
        }
        let labels: &Vec<_> = match truth {
            Some(truth) => {
                let labels = labels_in(table, truth).into_iter();
                &labels.map(|label| with_meaning(label, table.name_of(truth), "")).collect()
            }
            None => &options.test_labels,
        };
        if labels.len() != 2 {
            return Err(table.error(refusal("there are not two labels")));
        }
        let named = labels.iter().position(|label| Some(label) == options.positive.as_ref());
        let Some(class) = named.or_else(|| Label::positive_among(labels)) else {
            let cause = refusal("it is not known which label it is the probability of");
            return Err(table.error(advice![
                cause,
                ", or name that label with ",
                Setting::Positive
            ]));
        };
        let positive = labels[class].clone();
        account.guess(format!("predicted {positive} where {column} is above {THRESHOLD}"));
        Ok(Threshold { positive, negative: labels[1 - class].clone() })
    }

    pub(super) fn verdict(&self, probability: f64) -> Label {
        if probability > THRESHOLD { self.positive.clone() } else { self.negative.clone() }
    }
}

/// Whether the labels could have been predicted from the scores. The scores of two true labels
/// usually overlap, and those of two predicted labels never do. With more labels it cannot be ruled
/// out.
pub(super) fn may_be_verdicts(ranges: &[ScoreRange]) -> bool {
    match ranges {
        _ if is_confidence(ranges) => true,
        [[_, lower_ends], [higher_starts, _]] => lower_ends <= higher_starts,
        // Some score is not a number, which is reported later, with its row.
        [] => false,
        _ => true,
    }
}

/// Whether the scores are the confidence in each prediction, as in Hugging Face's pipelines: at
/// least 0.5 for either label.
pub(super) fn is_confidence(ranges: &[ScoreRange]) -> bool {
    let [lower, higher] = ranges else { return false };
    lower[0] >= THRESHOLD && higher[0] < lower[1] && lower[1].max(higher[1]) <= 1.0
}

/// Whether the usual threshold separates the two labels: a probability of 0.5, or a margin of 0.
pub(super) fn has_usual_threshold(ranges: &[ScoreRange]) -> bool {
    let [lower, higher] = ranges else { return false };
    let usual = if are_probabilities(&[lower[0], higher[1]]) { THRESHOLD } else { 0.0 };
    (lower[1]..=higher[0]).contains(&usual)
}

/// The range of each label, lowest first.
pub(super) fn ranges(table: &RawTable, label: usize, score: usize) -> Vec<ScoreRange> {
    let mut ranges = BTreeMap::new();
    for (row, score) in table.rows.iter().zip(number::column(table, score).unwrap_or_default()) {
        let Some(label) = label_of(row.get(label)) else { continue };
        let [low, high] = ranges.entry(label).or_insert([score; 2]);
        *low = score.min(*low);
        *high = score.max(*high);
    }
    ranges.into_values().sorted_by(number::compare_pairs).collect()
}

fn are_probabilities(scores: &[f64]) -> bool {
    scores.iter().all(|score| (0.0..=1.0).contains(score))
}
