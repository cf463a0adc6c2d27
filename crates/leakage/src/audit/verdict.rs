//! The audit in a few sentences that can be pasted into a review. They never quote mail.

use std::collections::BTreeMap;

use itertools::{Itertools, chain, izip};
use serde::Serialize;
use spamlab_corpus::Label;
use spamlab_corpus::figures::{count, percent, several};
use spamlab_splitter::Split;
use ts_rs::TS;

use super::context::{Context, NO_LABEL};
use super::finding::{Finding, Severity};

const MOST_LABELS: usize = 5;

/// One label's test messages.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct LeakCount {
    /// How many there are.
    pub messages: usize,
    /// How many have a near copy in training.
    pub leaked: usize,
}

pub(super) fn leaks_per_label(split: &Split) -> BTreeMap<Label, LeakCount> {
    let dataset = split.dataset();
    let leaked_rows = split.crossings().map(|(_, row)| row).collect_vec();
    izip!(dataset.labels(), split.test.label_counts(), dataset.label_counts(&leaked_rows))
        .filter(|&(_, messages, _)| messages > 0)
        .map(|(label, messages, leaked)| (label.clone(), LeakCount { messages, leaked }))
        .collect()
}

pub(super) fn verdict(
    cx: &Context,
    counts: &BTreeMap<Label, LeakCount>,
    findings: &[Finding],
) -> String {
    let worst = findings.first().filter(|first| first.is_shortcut_in_text());
    let main_risk = worst.map(|first| format!("The main risk is {}.", first.title.to_lowercase()));
    let copies = cx.split.map_or_else(|| of_corpus(cx), |split| of_split(split, counts));
    let rest = findings.iter().skip(usize::from(worst.is_some()));
    let risks = rest.filter(|finding| finding.kind != Severity::Note && !finding.is_about_copies());
    let risks = risks.map(|finding| finding.title.to_lowercase()).join("; ");
    let to_judge = (!risks.is_empty()).then(|| format!("For a person to judge: {risks}."));
    chain!(main_risk, [copies], to_judge).join(" ")
}

fn of_corpus(cx: &Context) -> String {
    let with_copies = cx.dataset.groups().linked_messages();
    format!(
        "Of the {} messages, {} have a copy or near copy, and {} more have a relative, which is a changed copy. Any such message can leak in a random split.",
        count(cx.dataset.size()),
        count(with_copies),
        count(cx.dataset.families().linked_messages() - with_copies),
    )
}

fn of_split(split: &Split, counts: &BTreeMap<Label, LeakCount>) -> String {
    let (leaked, tested) = (split.leaked_messages(), split.test.len());
    let share = format!(
        "{} of {} ({}{})",
        count(leaked),
        several(tested, "test message"),
        percent(leaked as f64 / tested as f64),
        by_label(counts)
    );
    match leaked {
        0 => "No copies cross this split.".to_owned(),
        _ if split.is_in_time_order() => format!(
            "The test mail came after the training mail, and repeats it in {share}. A live filter also sees such repeats, but a score that includes them is not a score on new mail alone."
        ),
        _ => format!(
            "A near copy is in training for {share}. A score on this test set is not a score on new mail."
        ),
    }
}

/// The labels that leak most, each after a comma.
fn by_label(counts: &BTreeMap<Label, LeakCount>) -> String {
    let mut counts = counts.iter().filter(|(label, _)| label.as_str() != NO_LABEL).collect_vec();
    counts.sort_by_key(|(_, own)| std::cmp::Reverse(own.leaked));
    let phrase = |(label, own): &(&Label, &LeakCount)| {
        format!(", {} of {} \"{label}\"", count(own.leaked), count(own.messages))
    };
    counts.iter().take(MOST_LABELS).map(phrase).collect()
}
