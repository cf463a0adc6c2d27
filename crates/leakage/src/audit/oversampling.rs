//! The finding for labels that were oversampled.

use itertools::Itertools;
use spamlab_common::{Advice, Setting, Task};
use spamlab_evaluator::Code;
use spamlab_splitter::{By, Sizes};

use super::context::{Context, if_possible};
use super::finding::{Finding, MOST_EXAMPLES, Severity};
use crate::Oversampling;
use crate::risks::causes::KEEP_ONE;

pub(super) fn check(cx: &Context) -> Vec<Finding> {
    let across = cx.split.and_then(|split| Oversampling::find(cx.dataset, Some(split)));
    let (found, kind, when) = match (across, cx.split) {
        (Some(found), _) => (
            Some(found),
            cx.severity_of_repeats(),
            "That is what oversampling before the split looks like.",
        ),
        (None, None) => (
            Oversampling::find(cx.dataset, None),
            cx.severity_of_repeats(),
            "That is what oversampling looks like, and any random split will now leak.",
        ),
        (None, Some(split)) => {
            // Oversampling the training side alone is the right way.
            let is_in_test = |found: &Oversampling| found.inflates(split.test.rows());
            (
                Oversampling::find(cx.dataset, None).filter(is_in_test),
                Severity::Risk,
                "No copy crosses the split, but the test side has them too.",
            )
        }
    };
    found.map(|found| Finding {
        code: Code::Oversampling,
        kind,
        title: "A rare label was oversampled",
        count: found.extra_copies(),
        message: format!("{} {when}", found.describe()).into(),
        why: "Copies of one message end up on both sides, and the test set no longer has the real mix of labels. Oversample the training side alone, after splitting.",
        fix: fix(cx),
        price: None,
        examples: found.examples().take(MOST_EXAMPLES).map(|rows| cx.evidence("the same text".into(), rows)).collect(),
    }).into_iter().collect_vec()
}

pub(super) fn fix(cx: &Context) -> Advice {
    let step =
        cx.request.then(Task::Split, [Setting::Output.to("clean"), Setting::DropCopies.on()]);
    let tried = cx.dataset.split_without_copies(&By::Similar, Sizes::default(), cx.seed);
    if_possible(KEEP_ONE.into(), step, tried.map(drop))
}
