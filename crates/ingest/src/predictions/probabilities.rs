//! Verdicts from a column of probabilities, as a competition's submission has them.

use std::collections::{BTreeMap, BTreeSet};

use spamlab_advice::{Setting, advice};
use spamlab_corpus::Label;

use super::number;
use crate::table::{Table, label_of, with_meaning};
use crate::{Account, Error, ReadSettings};

const EVEN_ODDS: f64 = 0.5;

pub(super) struct Cut {
    positive: Label,
    negative: Label,
}

impl Cut {
    /// Between the labels of the `truth` column, or else those of the test mail.
    pub(super) fn of(
        table: &Table,
        truth: Option<usize>,
        score: usize,
        options: &ReadSettings,
        account: &mut Account,
    ) -> Result<Cut, Error> {
        let column = table.describe(score);
        let refusal = |cause: &str| {
            let advice = "Add a column \"predicted\" with the tool's verdicts";
            advice![format!(
                "no column holds the predictions, and {column} cannot give them: {cause}. {advice}"
            )]
        };
        // A cell that is no number is reported with its row.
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
        let cut = match (&labels[..], named.or_else(|| Label::positive_among(&labels))) {
            ([_, _], Some(class)) => {
                Cut { positive: labels[class].clone(), negative: labels[1 - class].clone() }
            }
            ([_, _], None) => {
                let cause = refusal("it is not known which label it is the probability of");
                return Err(Error::new(
                    &table.name,
                    advice![cause, ", or name that label with ", Setting::Positive],
                ));
            }
            _ => return Err(Error::new(&table.name, refusal("there are not two labels"))),
        };
        account.guess(&format!("predicted {} where {column} is above {EVEN_ODDS}", cut.positive));
        Ok(cut)
    }

    pub(super) fn verdict(&self, probability: f64) -> Label {
        if probability > EVEN_ODDS { self.positive.clone() } else { self.negative.clone() }
    }
}

/// Whether the scores could have given the labels. Two true labels mostly overlap in their scores,
/// and two verdicts never do. With more labels the scores do not tell.
pub(super) fn may_be_verdicts(table: &Table, label: usize, score: usize) -> bool {
    match ranges(table, label, score)[..] {
        _ if is_confidence(table, label, score) => true,
        [[_, lower_ends], [higher_starts, _]] => lower_ends <= higher_starts,
        // A score is no number, which is reported with its row.
        [] => false,
        _ => true,
    }
}

/// Whether the scores say how sure each verdict is, as Hugging Face's pipelines give them: a half or
/// more, whichever the label.
pub(super) fn is_confidence(table: &Table, label: usize, score: usize) -> bool {
    let [lower, higher] = ranges(table, label, score)[..] else { return false };
    lower[0] >= EVEN_ODDS && higher[0] < lower[1] && lower[1].max(higher[1]) <= 1.0
}

/// Whether two labels part where verdicts usually do: at a probability of a half, or a margin of 0.
pub(super) fn is_cut_as_usual(table: &Table, label: usize, score: usize) -> bool {
    let [lower, higher] = ranges(table, label, score)[..] else { return false };
    let usual = if are_probabilities(&[lower[0], higher[1]]) { EVEN_ODDS } else { 0.0 };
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
