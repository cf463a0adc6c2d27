//! Computes a [`Report`] from [`Outcomes`].

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use crate::outcomes::Outcome;
use crate::stats::curve::{self, Step};
use crate::stats::measures::{Binary, Margins};
use crate::stats::{bootstrap, wilson};
use crate::{Averages, Confusion, Interval, LabelFigures, Options, Outcomes, Report, caveats};

const MOST_CONFUSIONS: usize = 10;

impl Outcomes {
    /// Every measure, with its interval.
    pub fn report(&self, options: &Options) -> Report {
        report(self, options)
    }
}

fn report(outcomes: &Outcomes, options: &Options) -> Report {
    let Outcomes { labels, positive, list } = outcomes;
    let mut matrix = vec![vec![0; labels.len()]; labels.len()];
    list.iter().for_each(|outcome| matrix[outcome.actual][outcome.predicted] += outcome.count);
    let sample = Sample::new(outcomes);
    let (margins, steps) = sample.weighted(&sample.copies);
    let (roc_auc, pr_auc) = curve::areas(&steps);
    let binary = positive.map(|class| margins.binary(class));
    let commonest = (0..labels.len())
        .min_by_key(|&class| (Reverse(margins.actual[class] as u64), Some(class) == *positive));
    let commonest = commonest.unwrap_or(0);
    let figures = |class: usize| {
        let binary = margins.binary(class);
        let (precision, recall, specificity) =
            (binary.precision(), binary.recall(), binary.specificity());
        LabelFigures {
            messages: margins.actual[class] as u64,
            precision,
            recall,
            specificity,
            f1: binary.f1(),
        }
    };
    let mut report = Report {
        messages: margins.total as u64,
        groups: sample.copies.iter().sum(),
        labels: labels.clone(),
        positive: positive.map(|class| labels[class].clone()),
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
        f_beta: binary.and_then(|binary| binary.f_beta(options.beta)),
        balanced_accuracy: margins.balanced_accuracy(),
        mcc: margins.mcc(),
        kappa: margins.kappa(),
        roc_auc,
        pr_auc,
        one_minus_roc_auc: roc_auc.map(|area| 1.0 - area),
        ham_misclassification_rate: binary.and_then(Binary::false_positive_rate),
        spam_misclassification_rate: binary.and_then(Binary::false_negative_rate),
        cost: options.cost,
        total_cost_ratio: binary.and_then(|binary| binary.total_cost_ratio(options.cost)),
        prevalence: options.prevalence,
        precision_at_prevalence: binary.and_then(|binary| binary.precision_at(options.prevalence?)),
        averages: Averages {
            precision: margins.average(Binary::precision),
            recall: margins.average(Binary::recall),
            f1: margins.average(Binary::f1),
        },
        per_label: labels.iter().cloned().zip((0..labels.len()).map(figures)).collect(),
        intervals: intervals(&sample, *positive, options),
        undefined: BTreeMap::new(),
        confusions: confusions(outcomes, &matrix),
        warnings: Vec::new(),
        folds: Vec::new(),
        seen_and_unseen: BTreeMap::new(),
        learning_curve: Vec::new(),
        review: None,
        curve: curve::points(&steps, &sample.scores),
        matrix,
    };
    report.undefined = caveats::why_undefined(&report, !steps.is_empty());
    report.warnings = caveats::warnings(&report);
    report
}

/// The outcomes, arranged so that they can be counted again and again with other weights.
struct Sample {
    classes: usize,
    /// From the highest score down, with groups renumbered from 0.
    outcomes: Vec<Outcome>,
    /// For each outcome: which of `cells` it is in, and where in the flattened steps it counts.
    places: Vec<(usize, usize)>,
    cells: Vec<(usize, usize)>,
    /// The distinct scores; none unless every outcome has one and there is a positive label.
    scores: Vec<f64>,
    /// How many independent groups each group stands for.
    copies: Vec<u64>,
}

impl Sample {
    fn new(Outcomes { labels, positive, list }: &Outcomes) -> Sample {
        let ranked = positive.is_some() && list.iter().all(|outcome| outcome.score.is_some());
        // Adding zero makes -0 and 0 one score.
        let score = |outcome: &Outcome| outcome.score.unwrap_or(0.0) + 0.0;
        let rest = |outcome: &Outcome| (outcome.actual, outcome.predicted, outcome.group);
        let mut outcomes = list.clone();
        outcomes.sort_unstable_by(|a, b| score(b).total_cmp(&score(a)).then(rest(a).cmp(&rest(b))));

        let (mut places, mut cells, mut scores, mut copies) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut group_numbers =
            vec![None; list.iter().map(|outcome| outcome.group + 1).max().unwrap_or(0)];
        let mut cell_numbers = HashMap::new();
        for outcome in &mut outcomes {
            outcome.group = *group_numbers[outcome.group].get_or_insert_with(|| {
                copies.push(outcome.count);
                copies.len() - 1
            });
            let cell = *cell_numbers.entry((outcome.actual, outcome.predicted)).or_insert_with_key(
                |&cell| {
                    cells.push(cell);
                    cells.len() - 1
                },
            );
            if ranked && scores.last() != Some(&score(outcome)) {
                scores.push(score(outcome));
            }
            places.push((
                cell,
                2 * scores.len().saturating_sub(1) + usize::from(Some(outcome.actual) == *positive),
            ));
        }
        Sample { classes: labels.len(), outcomes, places, cells, scores, copies }
    }

    fn weighted(&self, weights: &[u64]) -> (Margins, Vec<Step>) {
        let mut counts = vec![0; self.cells.len()];
        let mut steps = vec![Step::default(); self.scores.len().max(1)];
        for (outcome, &(cell, step)) in self.outcomes.iter().zip(&self.places) {
            counts[cell] += weights[outcome.group];
            steps.as_flattened_mut()[step] += weights[outcome.group];
        }
        steps.truncate(self.scores.len());
        let cells = self
            .cells
            .iter()
            .zip(counts)
            .map(|(&(actual, predicted), count)| (actual, predicted, count));
        (Margins::new(self.classes, cells), steps)
    }

    /// The interval of the share of right verdicts among the outcomes that `counts`.
    fn share_right(
        &self,
        counts: impl Fn(&Outcome) -> bool,
        right: impl Fn(&Outcome) -> bool,
    ) -> Option<Interval> {
        let empty = |&copies: &u64| wilson::Cluster { copies: copies as f64, ..Default::default() };
        let mut clusters: Vec<_> = self.copies.iter().map(empty).collect();
        for outcome in self.outcomes.iter().filter(|outcome| counts(outcome)) {
            clusters[outcome.group].trials += 1.0;
            clusters[outcome.group].successes += f64::from(right(outcome));
        }
        wilson::clustered(&clusters)
    }
}

fn intervals(
    sample: &Sample,
    positive: Option<usize>,
    options: &Options,
) -> BTreeMap<&'static str, Interval> {
    let complement = |[low, high]: Interval| [1.0 - high, 1.0 - low];
    let mut all = vec![("accuracy", sample.share_right(|_| true, Outcome::is_right))];
    if let Some(class) = positive {
        let (is, called) =
            (|one: &Outcome| one.actual == class, |one: &Outcome| one.predicted == class);
        let recall = sample.share_right(is, called);
        let specificity = sample.share_right(|one| !is(one), |one| !called(one));
        // F1 is 2J / (1 + J), where J is the share of hits among hits and mistakes.
        let hits = sample.share_right(|one| is(one) || called(one), Outcome::is_right);
        all.extend([
            ("precision", sample.share_right(called, is)),
            ("recall", recall),
            ("specificity", specificity),
            ("f1", hits.map(|ends| ends.map(|share| 2.0 * share / (1.0 + share)))),
            ("spam_misclassification_rate", recall.map(complement)),
            ("ham_misclassification_rate", specificity.map(complement)),
        ]);
    }
    if options.bootstrap {
        let resampled = bootstrap::intervals(&sample.copies, options.seed, |weights| {
            let (margins, steps) = sample.weighted(weights);
            let (roc_auc, pr_auc) = curve::areas(&steps);
            let binary = positive.map(|class| margins.binary(class));
            [
                roc_auc,
                pr_auc,
                margins.balanced_accuracy(),
                margins.mcc(),
                margins.kappa(),
                margins.average(Binary::f1),
                binary.and_then(|binary| binary.f_beta(options.beta)),
                binary.and_then(|binary| binary.total_cost_ratio(options.cost)),
                binary.and_then(|binary| binary.precision_at(options.prevalence?)),
            ]
        });
        let names = [
            "roc_auc",
            "pr_auc",
            "balanced_accuracy",
            "mcc",
            "kappa",
            "macro_f1",
            "f_beta",
            "total_cost_ratio",
            "precision_at_prevalence",
        ];
        all.push(("one_minus_roc_auc", resampled[0].map(complement)));
        all.extend(names.into_iter().zip(resampled));
    }
    all.into_iter().filter_map(|(name, interval)| Some((name, interval?))).collect()
}

fn confusions(outcomes: &Outcomes, matrix: &[Vec<u64>]) -> Vec<Confusion> {
    let mut confusions = Vec::new();
    for (label, row) in outcomes.labels.iter().zip(matrix) {
        let cells = outcomes
            .labels
            .iter()
            .zip(row)
            .filter(|&(predicted, &count)| predicted != label && count > 0);
        confusions.extend(cells.map(|(predicted, &messages)| Confusion {
            label: label.clone(),
            predicted: predicted.clone(),
            messages,
        }));
    }
    confusions.sort_by_key(|confusion| Reverse(confusion.messages));
    confusions.truncate(MOST_CONFUSIONS);
    confusions
}
