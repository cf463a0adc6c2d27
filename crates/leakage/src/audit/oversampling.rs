//! The finding for labels that were oversampled.

use spamlab_common::{Advice, Setting, Task};
use spamlab_evaluator::Code;
use spamlab_splitter::{By, Sizes};

use super::context::{Context, if_possible};
use super::finding::{Finding, Severity};
use crate::Oversampling;
use crate::risks::causes::KEEP_ONE;

pub(super) fn check(cx: &Context) -> Option<Finding> {
    let (found, kind) = match Oversampling::find(cx.dataset, cx.split) {
        Some(found) => (found, cx.severity_of_repeats()),
        None => {
            // Oversampling the training side alone is the right way.
            let tested = cx.split?.test.rows();
            (
                Oversampling::find(cx.dataset, None).filter(|found| found.inflates(tested))?,
                Severity::Risk,
            )
        }
    };
    let (messages, distinct) = found.sizes();
    Some(Finding {
        code: Code::Oversampling,
        kind,
        title: "A rare label was oversampled",
        count: messages - distinct,
        message: format!("{} That is what oversampling looks like.", found.describe()).into(),
        why: "Copies of one message can end up on both sides, and a test set with copies no longer has the real mix of labels. Oversample the training side alone, after splitting.",
        fix: fix(cx),
        price: None,
        examples: cx.example_of(found.classes[0]),
    })
}

pub(super) fn fix(cx: &Context) -> Advice {
    let step =
        cx.request.then(Task::Split, [Setting::Output.to("clean"), Setting::DropCopies.on()]);
    let tried = cx.dataset.split_without_copies(&By::Similar, Sizes::default(), cx.seed);
    if_possible(KEEP_ONE.into(), step, tried)
}
