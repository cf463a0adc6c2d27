//! What people call the columns of their predictions, and the choice among columns that fit.

use itertools::Itertools;

use super::number;
use crate::Result;
use crate::table::{self, RawTable, names};

/// These can only be the true labels.
pub(super) const TRUTH: &str = "truelabel ytrue true truth groundtruth actual actuallabel \
    actualclass trueclass gold goldlabel judge expected reference ytest observed";
/// These may be the true labels, or the predictions in the layout of the training table.
pub(super) const LABEL: &str = "label labels target y class category spam isspam";
/// Other names with "pred" in them count too, unless they have a word of [`ABOUT_PREDICTIONS`].
pub(super) const PREDICTED: &str = "predicted prediction predictions ypred pred preds yhat";
/// Words that rule a column out, as in `pred_correct` and `predicted_at`. In `pred_ham` a 1 or a
/// high score means the opposite.
const ABOUT_PREDICTIONS: &str = "correct right wrong error ok match time seconds secs ms latency \
    duration at by on date timestamp predictor id confidence conf ham legit not non 0";
pub(super) const PERHAPS_PREDICTED: &str = "guess verdict output system result";
pub(super) const SCORE: &str = "score scores yscore spamscore probability probabilities prob probs \
    proba yprob yproba spamprobability spamprob probspam pspam spamicity decision decisionfunction \
    margin logit p";
pub(super) const ID: &str = "id messageid file filename path";

pub(super) fn is_known(cell: &str) -> bool {
    names::is_in_any(cell, &[TRUTH, LABEL, PREDICTED, PERHAPS_PREDICTED, SCORE])
        || is_prediction(cell)
}

fn is_prediction(name: &str) -> bool {
    let mut words = name.split(|c: char| !c.is_alphanumeric());
    name.len() <= 40
        && (names::is_one_of(name, PREDICTED) || names::key(name).contains("pred"))
        && !words.any(|word| names::is_one_of(word, ABOUT_PREDICTIONS))
}

/// The columns that are not empty and have a name in `list`, in the order of the list.
pub(super) fn among(table: &RawTable, list: &str) -> Vec<usize> {
    let called = |wanted| those(table, move |name| names::key(name) == wanted);
    list.split(' ').flat_map(called).collect()
}

pub(super) fn predictions(table: &RawTable) -> Vec<usize> {
    those(table, is_prediction)
}

fn those(table: &RawTable, is_named: impl Fn(&str) -> bool) -> Vec<usize> {
    let named = table.names.iter().positions(|name| is_named(name));
    named.filter(|&column| table.values(column).next().is_some()).collect()
}

/// The id column: one with a usual name, or else one such as `email_id` or `MessageID` whose values
/// are all different.
pub(super) fn id(table: &RawTable) -> Option<usize> {
    let is_id = |name: &str| {
        let last = name.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        names::is_one_of(last, "id uid uuid key") || name.ends_with("Id") || name.ends_with("ID")
    };
    let is_unique = |&column: &usize| table.values(column).unique().count() == table.rows.len();
    among(table, ID).first().copied().or_else(|| those(table, is_id).into_iter().find(is_unique))
}

/// Whether a column holds numbers that are not all whole, and so cannot be labels.
pub(super) fn holds_fractions(table: &RawTable, column: usize) -> bool {
    number::column(table, column).is_some_and(|all| all.iter().any(|number| number.fract() != 0.0))
}

/// The one of `columns` that holds the `role`. If there are several, they must group the rows in
/// the same way.
pub(super) fn only_labels(
    table: &RawTable,
    role: &str,
    columns: &[usize],
) -> Result<Option<usize>> {
    only(table, role, columns, |a, b| table::agree(table.rows.iter(), a, b))
}

/// Likewise for scores, which must put the rows in the same order.
pub(super) fn only_scores(table: &RawTable, columns: &[usize]) -> Result<Option<usize>> {
    only(table, "scores", columns, |a, b| {
        let Some((a, b)) = number::column(table, a).zip(number::column(table, b)) else {
            return false;
        };
        let pairs = a.into_iter().zip(b).map(<[_; 2]>::from).sorted_by(number::compare_pairs);
        pairs.is_sorted_by_key(|[_, second]| second)
    })
}

fn only(
    table: &RawTable,
    role: &str,
    columns: &[usize],
    agree: impl Fn(usize, usize) -> bool,
) -> Result<Option<usize>> {
    let Some((&first, others)) = columns.split_first() else { return Ok(None) };
    let Some(&other) = others.iter().find(|&&other| other != first && !agree(first, other)) else {
        return Ok(Some(first));
    };
    let [left, right] = [first.min(other), first.max(other)].map(|column| table.describe(column));
    Err(table.error(format!(
        "either {left} or {right} could hold the {role}, and they differ. Remove one"
    )))
}
