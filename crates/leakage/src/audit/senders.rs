//! Senders who are, or after a split would be, on both sides.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;
use spamlab_corpus::figures;
use spamlab_evaluator::Code;
use spamlab_splitter::{By, Part, Split};

use super::context::Context;
use super::finding::{Evidence, Finding, MOST_EXAMPLES, Severity};

pub(super) fn check(cx: &Context) -> Option<Finding> {
    cx.split.map_or_else(|| recurring(cx), |split| across(cx, split))
}

fn across(cx: &Context, split: &Split) -> Option<Finding> {
    let trained = by_sender(&split.train);
    let (tested, count) = busiest(&split.test, |sender, _| trained.contains_key(sender));
    let example = |(sender, rows): &(&str, Vec<usize>)| {
        let detail =
            format!("{sender}: {} in training, {} in test", trained[sender].len(), rows.len());
        cx.evidence(detail, [trained[sender][0], rows[0]])
    };
    let message = format!(
        "{} of the {} test messages come from senders who are also in training.",
        figures::count(count),
        figures::count(split.test.len())
    );
    let title = "Senders on both sides";
    (count > 0).then(|| {
        finding(cx, Code::SendersAcrossSplit, title, count, message, tested.iter().map(example))
    })
}

fn recurring(cx: &Context) -> Option<Finding> {
    let all = cx.dataset.all();
    // A sender who wrote under several labels gives no label away.
    let (senders, count) = busiest(&all, |_, rows| {
        rows.len() > 1 && rows.iter().all(|&row| cx.class(row) == cx.class(rows[0]))
    });
    let example = |(sender, rows): &(&str, Vec<usize>)| {
        cx.evidence(format!("{sender}: {} messages", rows.len()), [rows[0]])
    };
    let message = format!(
        "{} of the {} messages come from senders who wrote more than once, always with one label.",
        figures::count(count),
        figures::count(all.len())
    );
    let title = "Senders who would be on both sides";
    (count * 10 >= all.len()).then(|| {
        finding(cx, Code::RecurringSenders, title, count, message, senders.iter().map(example))
    })
}

fn finding(
    cx: &Context,
    code: Code,
    title: &'static str,
    count: usize,
    message: String,
    examples: impl Iterator<Item = Evidence>,
) -> Finding {
    Finding {
        code,
        kind: Severity::Risk,
        title,
        count,
        message: message.into(),
        why: "A signature or a footer identifies the sender, and the sender gives the label away. \
              That is fair for mail from people you know, and inflates the score for new senders.",
        fix: cx.offer_split("To measure it on new senders", By::Sender),
        price: None,
        examples: examples.take(MOST_EXAMPLES).collect(),
    }
}

/// The senders that `keep` accepts, with their rows and the busiest first, and how many messages they sent.
fn busiest(part: &Part, keep: impl Fn(&str, &[usize]) -> bool) -> (Vec<(&str, Vec<usize>)>, usize) {
    let mut senders = Vec::from_iter(by_sender(part));
    senders.retain(|(sender, rows)| keep(sender, rows));
    senders.sort_by_key(|(sender, rows)| (Reverse(rows.len()), *sender));
    let messages = senders.iter().map(|(_, rows)| rows.len()).sum();
    (senders, messages)
}

fn by_sender(part: &Part) -> HashMap<&str, Vec<usize>> {
    part.examples()
        .filter_map(|example| Some((example.message.sender.as_deref()?, example.row)))
        .into_group_map()
}
