//! Label shares that differ between the sides, and too few messages to measure.

use spamlab_common::{Setting, Task};
use spamlab_corpus::figures::percent;
use spamlab_evaluator::Code;
use spamlab_splitter::By;

use super::context::{Context, if_possible};
use super::finding::{Finding, Severity};
use crate::folds::FOLDS;

/// With fewer independent test messages of a label, its recall is a guess.
const FEWEST_TO_MEASURE: usize = 10;
/// Shares differ when they are this far apart and three standard errors apart.
const FAR_APART: f64 = 0.05;

pub(super) fn shares(cx: &Context) -> Option<Finding> {
    let split = cx.split?;
    let (trained, tested) = (split.train.len() as f64, split.test.len() as f64);
    let counts = split.train.label_counts().into_iter().zip(split.test.label_counts());
    let differing = counts.enumerate().filter_map(|(class, (in_train, in_test))| {
        let (train_share, test_share) = (in_train as f64 / trained, in_test as f64 / tested);
        let pooled = (in_train + in_test) as f64 / (trained + tested);
        let error = (pooled * (1.0 - pooled) * (1.0 / trained + 1.0 / tested)).sqrt();
        let differs =
            (train_share - test_share).abs() > FAR_APART.max(3.0 * error) || in_train == 0;
        differs.then_some((class, train_share, test_share))
    });
    let differing: Vec<_> = differing.collect();
    let &(class, train_share, test_share) =
        differing.iter().max_by(|a, b| (a.2 - a.1).total_cmp(&(b.2 - b.1)))?;
    let label = &cx.dataset.labels()[class];
    Some(Finding {
        code: Code::LabelSharesDiffer,
        kind: Severity::Note,
        title: "Label shares differ between the sides",
        count: differing.len(),
        message: format!(
            "\"{label}\" is {} of training and {} of test.",
            percent(train_share),
            percent(test_share)
        )
        .into(),
        why: "Accuracy and precision move with the mix of labels, so this score holds only for mail mixed like the test set.",
        fix: cx.offer_split(
            "Unless the change is real, as it can be over time, stratify",
            By::Similar,
        ),
        price: None,
        examples: cx.example_of(class),
    })
}

pub(super) fn too_few(cx: &Context) -> Option<Finding> {
    let dataset = cx.dataset;
    let (groups, place) = match cx.split {
        Some(split) => (cx.groups_per_class(&split.test), "the test set"),
        None => (cx.groups_per_class(&dataset.all()), "the corpus"),
    };
    let (class, &count) = groups.iter().enumerate().min_by_key(|&(_, count)| count)?;
    let label = &dataset.labels()[class];
    (count < FEWEST_TO_MEASURE).then(|| Finding {
        code: Code::TooFewMessages,
        kind: Severity::Note,
        title: "Too few messages to measure",
        count,
        message: format!(
            "With near copies counted once, {place} has {count} labelled \"{label}\"."
        )
        .into(),
        why: "One verdict more or less would move that label's score by ten points or more.",
        fix: if_possible(
            "Collect more, or test on every message in turn".into(),
            cx.request.then(Task::Evaluate, [Setting::Folds.to(FOLDS)]),
            cx.labelled.quick_folds(&By::Similar, FOLDS, cx.seed),
        ),
        price: None,
        examples: cx.example_of(class),
    })
}
