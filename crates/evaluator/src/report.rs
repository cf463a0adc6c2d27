//! The result of scoring, as plain values. Field names are JSON keys, and `None` is undefined.

use std::collections::BTreeMap;

use serde::Serialize;
use spamlab_corpus::Label;

use crate::{CurvePoint, CurveStep, Warning};

/// The ends of a 95% interval.
pub type Interval = [f64; 2];

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How many times as much recall matters as precision, in F-beta.
    pub beta: f64,
    /// How many missed spams one lost real mail is worth, in the total cost ratio.
    pub cost: f64,
    /// The share of positives to restate precision for.
    pub prevalence: Option<f64>,
    pub seed: u64,
    /// Whether to find the intervals that need resampling, which is most of the work.
    pub bootstrap: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options { beta: 0.5, cost: 1.0, prevalence: None, seed: 0, bootstrap: true }
    }
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    pub messages: u64,
    /// Groups of near copies among them: the independent pieces of evidence.
    pub groups: u64,
    pub labels: Vec<Label>,
    /// Rows are true labels, columns predicted ones.
    pub matrix: Vec<Vec<u64>>,
    pub positive: Option<Label>,
    /// Whether the model had seen any of them, or a near copy. `None` when unknown.
    pub leaked: Option<bool>,
    pub leaked_messages: Option<u64>,

    pub accuracy: f64,
    /// The accuracy of always saying `baseline_label`, the commonest among these messages.
    pub baseline_accuracy: f64,
    pub baseline_label: Label,
    pub precision: Option<f64>,
    pub recall: Option<f64>,
    pub specificity: Option<f64>,
    pub f1: Option<f64>,
    pub beta: f64,
    pub f_beta: Option<f64>,
    pub balanced_accuracy: Option<f64>,
    pub mcc: Option<f64>,
    pub kappa: Option<f64>,
    pub roc_auc: Option<f64>,
    pub pr_auc: Option<f64>,
    pub one_minus_roc_auc: Option<f64>,
    pub ham_misclassification_rate: Option<f64>,
    pub spam_misclassification_rate: Option<f64>,
    pub cost: f64,
    pub total_cost_ratio: Option<f64>,
    pub prevalence: Option<f64>,
    pub precision_at_prevalence: Option<f64>,
    #[serde(rename = "macro")]
    pub averages: Averages,
    pub per_label: BTreeMap<Label, LabelFigures>,

    /// By the measure's key. They describe this trained model; retraining moves a score further.
    pub intervals: BTreeMap<&'static str, Interval>,
    /// Why each undefined measure is so, by its key.
    pub undefined: BTreeMap<&'static str, String>,
    /// The commonest mistakes first.
    pub confusions: Vec<Confusion>,
    pub warnings: Vec<Warning>,
    /// One for each model that was trained or loaded.
    pub folds: Vec<Fold>,
    /// Empty unless some messages leaked.
    pub seen_and_unseen: BTreeMap<Label, SeenAndUnseen>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub learning_curve: Vec<CurveStep>,
    pub curve: Vec<CurvePoint>,
}

/// Means over the labels for which each is defined, every label counting equally.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Averages {
    pub precision: Option<f64>,
    pub recall: Option<f64>,
    pub f1: Option<f64>,
}

/// One label against all the others.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct LabelFigures {
    pub messages: u64,
    pub precision: Option<f64>,
    pub recall: Option<f64>,
    pub specificity: Option<f64>,
    pub f1: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Confusion {
    pub label: Label,
    pub predicted: Label,
    pub messages: u64,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Fold {
    pub training_messages: usize,
    pub messages: usize,
    pub accuracy: f64,
    pub threshold: f64,
}

/// One label's messages with and without a near copy in training.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct SeenAndUnseen {
    pub seen: Tally,
    pub unseen: Tally,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Tally {
    pub messages: u64,
    pub correct: u64,
}
