//! Computes a [`Report`] from [`Outcomes`].

use std::cmp::Reverse;
use std::collections::BTreeMap;

use spamlab_corpus::Label;

use crate::intervals::{intervals, of_one_class};
use crate::sample::Sample;
use crate::stats::curve;
use crate::stats::measures::Binary;
use crate::{
    Averages, Confusion, LabelFigures, MeasureSettings, Outcomes, Report, Standing, caveats,
};

const MOST_CONFUSIONS: usize = 10;

impl Outcomes {
    /// Every measure, with its interval.
    pub fn report(&self, options: &MeasureSettings) -> Report {
        let Outcomes { labels, positive, list } = self;
        let mut matrix = vec![vec![0; labels.len()]; labels.len()];
        list.iter().for_each(|outcome| matrix[outcome.actual][outcome.predicted] += outcome.count);
        let sample = Sample::new(labels.len(), *positive, list.clone());
        let (margins, steps) = sample.weighted(&sample.copies);
        let (roc_auc, pr_auc) = curve::areas(&steps);
        let binary = positive.map(|class| margins.binary(class));
        let [f_beta, total_cost_ratio, precision_at_prevalence] = of_one_class(binary, options);
        let commonest = (0..labels.len())
            .min_by_key(|&class| (Reverse(margins.actual[class] as u64), Some(class) == *positive));
        let commonest = commonest.unwrap_or(0);
        let figures = |class: usize| {
            let binary = margins.binary(class);

            LabelFigures {
                messages: margins.actual[class] as u64,
                precision: binary.precision(),
                recall: binary.recall(),
                specificity: binary.specificity(),
                f1: binary.f1(),
            }
        };
        let mut report = Report {
            messages: margins.total as u64,
            groups: sample.copies.iter().sum(),
            labels: labels.clone(),
            positive: positive.map(|class| labels[class].clone()),
            standing: Standing::Unchecked,
            leaked: None,
            leaked_messages: None,
            accuracy: margins.accuracy(),
            baseline_accuracy: margins.actual[commonest] / margins.total,
            baseline_label: labels[commonest].clone(),
            precision: binary.and_then(Binary::precision),
            recall: binary.and_then(Binary::recall),
            specificity: binary.and_then(Binary::specificity),
            f1: binary.and_then(Binary::f1),
            beta: options.beta,
            f_beta,
            balanced_accuracy: margins.balanced_accuracy(),
            mcc: margins.mcc(),
            kappa: margins.kappa(),
            roc_auc,
            pr_auc,
            one_minus_roc_auc: roc_auc.map(|area| 1.0 - area),
            ham_misclassification_rate: binary.and_then(Binary::false_positive_rate),
            spam_misclassification_rate: binary.and_then(Binary::false_negative_rate),
            cost: options.cost,
            total_cost_ratio,
            prevalence: options.prevalence,
            precision_at_prevalence,
            averages: Averages {
                // A label that is never predicted counts with its recall of 0. Leaving it out would
                // reward a classifier for ignoring it.
                precision: margins.average(|class| class.precision().or(class.recall())),
                recall: margins.average(Binary::recall),
                f1: margins.average(Binary::f1),
            },
            per_label: labels.iter().cloned().zip((0..labels.len()).map(figures)).collect(),
            intervals: intervals(&sample, *positive, options),
            undefined: BTreeMap::new(),
            confusions: confusions(labels, &matrix),
            risks: Vec::new(),
            warnings: Vec::new(),
            folds: Vec::new(),
            seen_and_unseen: BTreeMap::new(),
            learning_curve: Vec::new(),
            review: None,
            curve: curve::points(&steps, &sample.scores),
            matrix,
        };
        report.undefined = caveats::why_undefined(&report, !steps.is_empty());
        report.warnings = caveats::warnings(&report, list);
        report
    }
}

fn confusions(labels: &[Label], matrix: &[Vec<u64>]) -> Vec<Confusion> {
    let mut confusions = Vec::new();
    for (label, row) in labels.iter().zip(matrix) {
        for (predicted, &messages) in labels.iter().zip(row) {
            if predicted != label && messages > 0 {
                let (label, predicted) = (label.clone(), predicted.clone());
                confusions.push(Confusion { label, predicted, messages });
            }
        }
    }
    confusions.sort_by_key(|confusion| Reverse(confusion.messages));
    confusions.truncate(MOST_CONFUSIONS);
    confusions
}
