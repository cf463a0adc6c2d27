//! Senders who are, or after a split would be, on both sides.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use spamlab_advice::Advice;
use spamlab_corpus::figures;
use spamlab_splitter::{By, Part};

use super::context::Context;
use super::finding::{Found, MOST_EXAMPLES};

const WHY: &str = "A signature or a footer identifies the sender, and the sender gives the label \
    away. That is fair for mail from people you know, and flatters the score on strangers.";

pub(super) fn check(cx: &Context) -> Vec<Found> {
    let finding = match cx.split {
        Some(split) => {
            let trained = by_sender(&split.train);
            let mut tested: Vec<_> = by_sender(&split.test)
                .into_iter()
                .filter(|(sender, _)| trained.contains_key(sender))
                .collect();
            tested.sort_by_key(|(_, rows)| Reverse(rows.len()));
            let count: usize = tested.iter().map(|(_, rows)| rows.len()).sum();
            let example = |(sender, rows): &(&str, Vec<usize>)| {
                let detail = format!(
                    "{sender}: {} in training, {} in test",
                    trained[sender].len(),
                    rows.len()
                );
                cx.evidence(detail, [trained[sender][0], rows[0]])
            };
            Found {
                code: "senders-across-split",
                title: "Senders on both sides",
                count,
                message: format!(
                    "{} of the {} test messages come from senders who are also in training.",
                    figures::count(count),
                    figures::count(split.test.len())
                ),
                why: WHY,
                remedy: Advice::default(),
                price: None,
                examples: tested.iter().take(MOST_EXAMPLES).map(example).collect(),
            }
        }
        None => {
            let all = cx.dataset.all();
            // One who wrote under several labels gives no label away.
            let telling = |rows: &[usize]| {
                rows.len() > 1 && rows.iter().all(|&row| cx.class(row) == cx.class(rows[0]))
            };
            let mut senders: Vec<_> =
                by_sender(&all).into_iter().filter(|(_, rows)| telling(rows)).collect();
            senders.sort_by_key(|(_, rows)| Reverse(rows.len()));
            let count: usize = senders.iter().map(|(_, rows)| rows.len()).sum();
            let example = |(sender, rows): &(&str, Vec<usize>)| {
                cx.evidence(format!("{sender}: {} messages", rows.len()), [rows[0]])
            };
            Found {
                code: "recurring-senders",
                title: "Senders who would be on both sides",
                count: if count * 10 >= all.len() { count } else { 0 },
                message: format!(
                    "{} of the {} messages come from senders who wrote more than once, always with one label.",
                    figures::count(count),
                    figures::count(all.len())
                ),
                why: WHY,
                remedy: Advice::default(),
                price: None,
                examples: senders.iter().take(MOST_EXAMPLES).map(example).collect(),
            }
        }
    };
    let remedy = || cx.offer_split("To measure it on strangers", By::Sender);
    Vec::from_iter((finding.count > 0).then(|| Found { remedy: remedy(), ..finding }))
}

fn by_sender(part: &Part) -> BTreeMap<&str, Vec<usize>> {
    let mut rows: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for example in part.examples() {
        if let Some(sender) = &example.message.sender {
            rows.entry(sender).or_default().push(example.row);
        }
    }
    rows
}
