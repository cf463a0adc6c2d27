//! The result of scoring, as plain values. Field names are JSON keys, and `None` is undefined.

use std::collections::BTreeMap;

use serde::Serialize;
use spamlab_common::Advice;
use spamlab_corpus::Label;
use ts_rs::TS;

use crate::{Code, CurvePoint, Interval, Standing, Warning};

/// The settings of the measures.
#[derive(Clone, Copy, Debug)]
pub struct MeasureSettings {
    /// How many times as much recall matters as precision, in F-beta.
    pub beta: f64,
    /// How many missed spams one lost real mail is worth, in the total cost ratio.
    pub cost: f64,
    /// The share of positives to restate precision for.
    pub prevalence: Option<f64>,
    /// The seed of the resampling.
    pub seed: u64,
    /// Whether to find the intervals that need resampling, which is most of the work.
    pub bootstrap: bool,
}

impl MeasureSettings {
    /// The default ones, without the intervals that need resampling.
    pub const QUICK: MeasureSettings =
        MeasureSettings { beta: 0.5, cost: 1.0, prevalence: None, seed: 0, bootstrap: false };
}

impl Default for MeasureSettings {
    fn default() -> MeasureSettings {
        MeasureSettings { bootstrap: true, ..MeasureSettings::QUICK }
    }
}

/// Every measure of a set of verdicts. The manual's page on measures has the formulas.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "ScoreReport")]
pub struct Report {
    /// How many were scored.
    pub messages: u64,
    /// The independent pieces of evidence among them: families, and the senders or values that
    /// the split went by.
    pub groups: u64,
    /// The order of the matrix's rows and columns.
    pub labels: Vec<Label>,
    /// Rows are true labels, columns predicted ones.
    pub matrix: Vec<Vec<u64>>,
    /// The label that precision, recall and the related measures are about.
    pub positive: Option<Label>,
    /// Whether the score is held out, doubtful or leaked.
    pub standing: Standing,
    /// Whether the model had seen any of them, or a near copy. `None` when unknown.
    pub leaked: Option<bool>,
    /// How many it had seen.
    pub leaked_messages: Option<u64>,

    /// The share of right verdicts.
    pub accuracy: f64,
    /// The accuracy of always saying `baseline_label`, the commonest among these messages.
    pub baseline_accuracy: f64,
    /// The commonest label.
    pub baseline_label: Label,
    /// Of the messages called positive, the share that are.
    pub precision: Option<f64>,
    /// Of the positive messages, the share that were found.
    pub recall: Option<f64>,
    /// Of the other messages, the share that were left alone.
    pub specificity: Option<f64>,
    /// The harmonic mean of precision and recall.
    pub f1: Option<f64>,
    /// As in [`MeasureSettings::beta`].
    pub beta: f64,
    /// That mean, with recall weighing `beta` times as much.
    pub f_beta: Option<f64>,
    /// The mean of each label's recall.
    pub balanced_accuracy: Option<f64>,
    /// Matthews' correlation between verdicts and labels.
    pub mcc: Option<f64>,
    /// Cohen's kappa: agreement beyond chance.
    pub kappa: Option<f64>,
    /// The chance that a positive message scores above another one.
    pub roc_auc: Option<f64>,
    /// The area under the curve of precision against recall.
    pub pr_auc: Option<f64>,
    /// 1 minus `roc_auc`, as TREC reports it.
    pub one_minus_roc_auc: Option<f64>,
    /// The share of other messages that were called positive.
    pub ham_misclassification_rate: Option<f64>,
    /// The share of positive messages that were missed.
    pub spam_misclassification_rate: Option<f64>,
    /// As in [`MeasureSettings::cost`].
    pub cost: f64,
    /// The cost of having no filter, over the cost of this one's mistakes.
    pub total_cost_ratio: Option<f64>,
    /// As in [`MeasureSettings::prevalence`].
    pub prevalence: Option<f64>,
    /// The precision on mail with that share of positives.
    pub precision_at_prevalence: Option<f64>,
    /// Means over the labels.
    #[serde(rename = "macro")]
    pub averages: Averages,
    /// Each label against all the others.
    pub per_label: BTreeMap<Label, LabelFigures>,

    /// By the measure's key. They describe this trained model; retraining moves a score further.
    pub intervals: BTreeMap<&'static str, Interval>,
    /// The reason for each undefined measure, by its key.
    pub undefined: BTreeMap<&'static str, Advice>,
    /// The commonest mistakes first.
    pub confusions: Vec<Confusion>,
    /// What may inflate these figures, the worst first. With any, the score is doubtful.
    pub risks: Vec<Risk>,
    /// What a reader of these figures should know.
    pub warnings: Vec<Warning>,
    /// One for each model that was trained or loaded.
    pub folds: Vec<Fold>,
    /// Empty unless some messages leaked.
    pub seen_and_unseen: BTreeMap<Label, SeenAndUnseen>,
    /// Empty unless it was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub learning_curve: Vec<CurveStep>,
    /// The trade-off as the threshold falls. Empty without scores or a positive label.
    pub curve: Vec<CurvePoint>,
    /// Where another tool's predictions were checked against its split.
    #[serde(flatten)]
    #[ts(skip)]
    pub review: Option<Review>,
}

/// Something other than copies that may inflate a score. A person has to judge it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Risk {
    /// Its cause.
    pub code: Code,
    /// The accuracy, and in a few words why it is doubtful.
    pub headline: Advice,
    /// What was seen, and why it matters.
    pub message: Advice,
    /// For relatives, the start of a training message and of its relative in the test mail.
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub pair: Vec<Advice>,
    /// What to do.
    pub fix: Advice,
    /// The report without the cause. `None` if that cannot be taken out, or would leave no mail.
    pub without: Option<Box<Report>>,
}

/// Means over the labels for which each is defined, every label counting equally.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Averages {
    /// The mean precision. A label that occurs and is never predicted counts as 0.
    pub precision: Option<f64>,
    /// The mean recall.
    pub recall: Option<f64>,
    /// The mean F1.
    pub f1: Option<f64>,
}

/// One label against all the others.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct LabelFigures {
    /// How many truly have this label.
    pub messages: u64,
    /// Of those given it, the share that have it.
    pub precision: Option<f64>,
    /// Of those that have it, the share that were given it.
    pub recall: Option<f64>,
    /// Of those that lack it, the share that were not given it.
    pub specificity: Option<f64>,
    /// The harmonic mean of precision and recall.
    pub f1: Option<f64>,
}

/// One kind of mistake.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Confusion {
    /// The true label.
    pub label: Label,
    /// The label given instead.
    pub predicted: Label,
    /// How often.
    pub messages: u64,
}

/// One trained model's part in a report.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Fold {
    /// How many messages it learned from.
    pub training_messages: usize,
    /// How many it was scored on.
    pub messages: usize,
    /// The share of those that it got right.
    pub accuracy: f64,
    /// The threshold that it used.
    pub threshold: f64,
}

/// One label's messages with and without a near copy in training.
#[derive(Clone, Copy, Debug, Default, Serialize, TS)]
pub struct SeenAndUnseen {
    /// Those with one.
    pub seen: Tally,
    /// Those without.
    pub unseen: Tally,
}

/// Right verdicts among some messages.
#[derive(Clone, Copy, Debug, Default, Serialize, TS)]
pub struct Tally {
    /// How many messages.
    pub messages: u64,
    /// How many of their verdicts were right.
    pub correct: u64,
}

/// Both scores at one training size, as means over the splits.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct CurveStep {
    /// How many messages were learned from.
    pub training_messages: usize,
    /// The accuracy on those same messages.
    pub training_accuracy: f64,
    /// The accuracy on the test side.
    pub held_out_accuracy: f64,
}

/// Another tool's score, checked against the mail that it was trained on.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Review {
    /// The scores on the messages with no near copy or relative in training, if there are any.
    pub clean: Option<Box<Report>>,
    /// For each message, whether it is one of those.
    #[serde(skip)]
    pub(crate) is_clean: Vec<bool>,
    /// From the least to the most like a training message.
    pub by_similarity: Vec<Band>,
}

/// The test messages whose nearest training message is about equally similar.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Band {
    /// The lowest similarity in it.
    pub from: f64,
    /// The lowest in the next one.
    pub to: f64,
    /// For all labels together.
    #[serde(flatten)]
    pub all: Accuracy,
    /// By true label.
    pub per_label: BTreeMap<Label, Accuracy>,
}

/// The share of right verdicts among some messages.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Accuracy {
    /// How many they are.
    pub messages: usize,
    /// `None` if there are none.
    pub accuracy: Option<f64>,
}
