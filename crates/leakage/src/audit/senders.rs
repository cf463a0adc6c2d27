//! Senders who are, or after a split would be, on both sides.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use spamlab_corpus::figures;
use spamlab_splitter::Part;

use super::{Finding, MOST_EXAMPLES, Scene};

const WHY: &str = "A signature or a footer identifies the sender, and the sender gives the label \
    away. That is fair for mail from people you know, and flatters the score on strangers.";

pub(super) fn check(scene: &Scene) -> Vec<Finding> {
    let fix = scene.resplit("To measure it on strangers", "sender");
    let finding = match scene.split {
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
                scene.evidence(detail, [trained[sender][0], rows[0]])
            };
            Finding {
                code: "senders-across-split",
                title: "Senders on both sides",
                count,
                message: format!(
                    "{} of the {} test messages come from senders who are also in training.",
                    figures::count(count),
                    figures::count(split.test.len())
                ),
                why: WHY,
                fix,
                price: None,
                examples: tested.iter().take(MOST_EXAMPLES).map(example).collect(),
            }
        }
        None => {
            let all = scene.dataset.all();
            // One who wrote under several labels gives no label away.
            let telling = |rows: &[usize]| {
                rows.len() > 1 && rows.iter().all(|&row| scene.class(row) == scene.class(rows[0]))
            };
            let mut senders: Vec<_> =
                by_sender(&all).into_iter().filter(|(_, rows)| telling(rows)).collect();
            senders.sort_by_key(|(_, rows)| Reverse(rows.len()));
            let count: usize = senders.iter().map(|(_, rows)| rows.len()).sum();
            let example = |(sender, rows): &(&str, Vec<usize>)| {
                scene.evidence(format!("{sender}: {} messages", rows.len()), [rows[0]])
            };
            Finding {
                code: "recurring-senders",
                title: "Senders who would be on both sides",
                count: if count * 10 >= all.len() { count } else { 0 },
                message: format!(
                    "{} of the {} messages come from senders who wrote more than once, always with one label.",
                    figures::count(count),
                    figures::count(all.len())
                ),
                why: WHY,
                fix,
                price: None,
                examples: senders.iter().take(MOST_EXAMPLES).map(example).collect(),
            }
        }
    };
    Vec::from_iter((finding.count > 0).then_some(finding))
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
