//! Senders who are, or after a split would be, on both sides.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;
use spamlab_corpus::figures;
use spamlab_evaluator::Code;
use spamlab_splitter::{By, Part};

use super::context::Context;
use super::finding::{Finding, MOST_EXAMPLES, Severity};

pub(super) fn check(cx: &Context) -> Option<Finding> {
    let all = cx.dataset.all();
    let part = cx.split.map_or(&all, |split| &split.test);
    let trained = cx.split.map(|split| by_sender(&split.train));
    let mut senders = Vec::from_iter(by_sender(part));
    senders.retain(|(sender, rows)| match &trained {
        Some(trained) => trained.contains_key(sender),
        // A sender who wrote under several labels gives no label away.
        None => rows.len() > 1 && rows.iter().map(|&row| cx.class(row)).all_equal(),
    });
    senders.sort_by_key(|(sender, rows)| (Reverse(rows.len()), *sender));
    let count = senders.iter().map(|(_, rows)| rows.len()).sum();
    let (code, title, seen) = match cx.split {
        Some(_) if count > 0 => (
            Code::SendersAcrossSplit,
            "Senders on both sides",
            "test messages come from senders who are also in training",
        ),
        None if count * 10 >= all.len() => (
            Code::RecurringSenders,
            "Senders who would be on both sides",
            "messages come from senders who wrote more than once, always with one label",
        ),
        _ => return None,
    };
    let example = |(sender, rows): &(&str, Vec<usize>)| {
        cx.evidence(format!("{sender}: {} of them", rows.len()), [rows[0]])
    };
    Some(Finding {
        code,
        kind: Severity::Risk,
        title,
        count,
        message: format!("{} of the {} {seen}.", figures::count(count), figures::count(part.len()))
            .into(),
        why: "A signature or a footer identifies the sender, and the sender gives the label away. \
              That is fair for mail from people you know, and inflates the score for new senders.",
        fix: cx.offer_split("To measure it on new senders", By::Sender),
        price: None,
        examples: senders.iter().take(MOST_EXAMPLES).map(example).collect(),
    })
}

fn by_sender(part: &Part) -> HashMap<&str, Vec<usize>> {
    part.examples()
        .filter_map(|example| Some((example.message.sender.as_deref()?, example.row)))
        .into_group_map()
}
