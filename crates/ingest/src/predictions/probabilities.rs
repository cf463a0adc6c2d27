//! Verdicts from a column of probabilities, as a competition's submission has them.

use std::collections::{BTreeMap, BTreeSet};

use spamlab_common::{Setting, advice};
use spamlab_corpus::Label;

use super::number;
use crate::table::{Table, label_of, with_meaning};
use crate::{ReadSettings, Account, Error, Result};

const THRESHOLD: f64 = 0.5;

pub(super) struct Threshold {
    positive: Label,
    negative: Label,
}

impl Threshold {
    /// The two labels come from the `truth` column, or else from the test mail.
    pub(super) fn of(
        table: &Table,
        truth: Option<usize>,
        score: usize,
        options: &ReadSettings,
        account: &mut Account,
    ) -> Result<Threshold> {
        let column = table.describe(score);
        let refusal = |cause: &str| {
            let advice = "Add a column \"predicted\" with the tool's verdicts";
            format!(
                "no column holds the predictions, and {column} cannot give them: {cause}. {advice}"
            )
        };
        // A cell that is not a number is reported later, with its row.
        if number::column(table, score).is_some_and(|all| !are_probabilities(&all)) {
            return Err(Error::no_messages(&table.name, refusal("it is not all between 0 and 1")));
        }
        let own = |truth: usize| {
            let name = table.names.get(truth).map_or("", String::as_str);
            let labels = table.values(truth).filter_map(label_of);
            Vec::from_iter(BTreeSet::from_iter(labels.map(|label| with_meaning(label, name, ""))))
        };
        let labels = truth.map_or_else(|| options.test_labels.clone(), own);
        let named = labels.iter().position(|label| Some(label) == options.positive.as_ref());
        let threshold = match (&labels[..], named.or_else(|| Label::positive_among(&labels))) {
            ([_, _], Some(class)) => {
                Threshold { positive: labels[class].clone(), negative: labels[1 - class].clone() }
            }
            ([_, _], None) => {
                let cause = refusal("it is not known which label it is the probability of");
                let cause = advice![cause, ", or name that label with ", Setting::Positive];
                return Err(Error::new(&table.name, cause));
            }
            _ => return Err(Error::new(&table.name, refusal("there are not two labels"))),
        };
        let positive = &threshold.positive;
        account.guess(&format!("predicted {positive} where {column} is above {THRESHOLD}"));
        Ok(threshold)
    }

    pub(super) fn verdict(&self, probability: f64) -> Label {
        if probability > THRESHOLD { self.positive.clone() } else { self.negative.clone() }
    }
}

/// Whether the labels could have been predicted from the scores. The scores of two true labels
/// usually overlap, and those of two predicted labels never do. With more labels it cannot be ruled
/// out.
pub(super) fn may_be_verdicts(table: &Table, label: usize, score: usize) -> bool {
    match ranges(table, label, score)[..] {
        _ if is_confidence(table, label, score) => true,
        [[_, lower_ends], [higher_starts, _]] => lower_ends <= higher_starts,
        // Some score is not a number, which is reported later, with its row.
        [] => false,
        _ => true,
    }
}

/// Whether the scores are the confidence in each prediction, as in Hugging Face's pipelines: at
/// least 0.5 for either label.
pub(super) fn is_confidence(table: &Table, label: usize, score: usize) -> bool {
    let [lower, higher] = ranges(table, label, score)[..] else { return false };
    lower[0] >= THRESHOLD && higher[0] < lower[1] && lower[1].max(higher[1]) <= 1.0
}

/// Whether the usual threshold separates the two labels: a probability of 0.5, or a margin of 0.
pub(super) fn has_usual_threshold(table: &Table, label: usize, score: usize) -> bool {
    let [lower, higher] = ranges(table, label, score)[..] else { return false };
    let usual = if are_probabilities(&[lower[0], higher[1]]) { THRESHOLD } else { 0.0 };
    (lower[1]..=higher[0]).contains(&usual)
}

/// The lowest and the highest score of each label, lowest first.
fn ranges(table: &Table, label: usize, score: usize) -> Vec<[f64; 2]> {
    let mut ranges = BTreeMap::new();
    for (row, score) in table.rows.iter().zip(number::column(table, score).unwrap_or_default()) {
        let Some(label) = label_of(row.get(label)) else { continue };
        let [low, high] = ranges.entry(label).or_insert([score; 2]);
        (*low, *high) = (score.min(*low), score.max(*high));
    }
    let mut ranges = Vec::from_iter(ranges.into_values());
    ranges.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    ranges
}

fn are_probabilities(scores: &[f64]) -> bool {
    scores.iter().all(|score| (0.0..=1.0).contains(score))
}
