//! The same text under different labels.

use itertools::Itertools;
use spamlab_common::{Setting, Task};
use spamlab_corpus::figures;
use spamlab_evaluator::Code;

use super::context::Context;
use super::finding::{Finding, MOST_EXAMPLES, Severity};

pub(super) fn check(cx: &Context) -> Option<Finding> {
    let dataset = cx.dataset;
    // Equal word sets are the same text as far as a classifier can tell.
    let content = |&row: &usize| match dataset.body_words(row) {
        [] => (&[][..], dataset.messages()[row].text.as_str()),
        words => (words, ""),
    };
    let mut rows = dataset.all().rows().to_vec();
    rows.retain(|&row| dataset.groups().has_copies(row));
    rows.sort_by_key(content);
    let conflicts: Vec<&[usize]> = rows
        .chunk_by(|a, b| content(a) == content(b))
        .filter(|same| !same.iter().map(|&row| cx.class(row)).all_equal())
        .collect();
    let count: usize = conflicts.iter().map(|same| same.len()).sum();
    let example = |same: &&[usize]| {
        let rows = same.iter().copied().unique_by(|&row| cx.class(row)).take(2);
        cx.evidence(format!("{} messages with these words", same.len()), rows)
    };
    (count > 0).then(|| Finding {
        code: Code::ConflictingLabels,
        kind: Severity::Note,
        title: "The same text under different labels",
        count,
        message: format!("{} messages have the same words as a message with another label.", figures::count(count)).into(),
        why: "No classifier can get both right. Either a label is wrong, or what decided it is not in the text.",
        fix: cx.offer("List them all, then correct the labels", Task::Audit, Setting::Pairs.to("pairs.csv")),
        price: None,
        examples: conflicts.iter().take(MOST_EXAMPLES).map(example).collect(),
    })
}
