//! The finding for labels that were oversampled.

use spamlab_common::{Advice, Setting, Task};
use spamlab_evaluator::Code;
use spamlab_splitter::{By, Sizes};

use super::context::{Context, if_possible};
use super::finding::{Finding, MOST_EXAMPLES, Severity};
use crate::Oversampling;
use crate::risks::causes::KEEP_ONE;

pub(super) fn check(cx: &Context) -> Option<Finding> {
    let (found, kind, when) = match (Oversampling::find(cx.dataset, cx.split), cx.split) {
        (found, None) => (
            found?,
            Severity::Risk,
            "That is what oversampling looks like, and any random split will now leak.",
        ),
        (Some(found), _) => (
            found,
            cx.severity_of_repeats(),
            "That is what oversampling before the split looks like.",
        ),
        // Oversampling the training side alone is the right way.
        (None, Some(split)) => (
            Oversampling::find(cx.dataset, None)
                .filter(|found| found.inflates(split.test.rows()))?,
            Severity::Risk,
            "No copy crosses the split, but the test side has them too.",
        ),
    };
    let examples = found.examples().map(|rows| cx.evidence("the same text".into(), rows));
    Some(Finding {
        code: Code::Oversampling,
        kind,
        title: "A rare label was oversampled",
        count: found.extra_copies(),
        message: format!("{} {when}", found.describe()).into(),
        why: "Copies of one message end up on both sides, and the test set no longer has the real mix of labels. Oversample the training side alone, after splitting.",
        fix: fix(cx),
        price: None,
        examples: examples.take(MOST_EXAMPLES).collect(),
    })
}

pub(super) fn fix(cx: &Context) -> Advice {
    let step =
        cx.request.then(Task::Split, [Setting::Output.to("clean"), Setting::DropCopies.on()]);
    let tried = cx.dataset.split_without_copies(&By::Similar, Sizes::default(), cx.seed);
    if_possible(KEEP_ONE.into(), step, tried)
}
