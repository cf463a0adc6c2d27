//! What was read: in one line, and in full.

use std::collections::BTreeMap;

use itertools::Itertools;
use spamlab_corpus::Label;
use spamlab_ingest::{Account, Inspection, Skip};

use super::view::Tone::*;
use super::view::{View, bar, row};
use crate::figures::{count, named, percent, several};
use crate::wording::shortened;

const MOST_LISTED: usize = 10;

/// The line with which every command says what it read and what it guessed.
pub fn reading(account: &Account) -> View {
    let mut line = format!("Read {}", several(account.messages, "message"));
    if !account.labels.is_empty() {
        line += &format!(" ({})", label_counts(&account.labels));
    }
    if !account.formats.is_empty() {
        line += &format!(" as {}", account.formats.join(", "));
    }
    account.guesses.iter().for_each(|guess| line += &format!("; {guess}"));
    if let Some(Skip { place, reason }) = account.skipped.first() {
        line += &format!("; skipped {} (first {place}: {reason})", count(account.skipped.len()));
    }
    View::of_line(Faint, line + ".")
}

pub(super) fn label_counts(labels: &BTreeMap<Label, usize>) -> String {
    if labels.len() > 6 {
        return several(labels.len(), "label");
    }
    let one = |(label, messages): (&Label, &usize)| format!("{} {}", count(messages), named(label));
    labels.iter().map(one).join(", ")
}

/// What was read, in full.
pub fn inspection(inspection: &Inspection) -> View {
    let (mut view, account) = (View::default(), &inspection.account);
    let [kept, skipped] = [account.messages, account.skipped.len()].map(count);
    view.heading(format!(
        "{} seen: {kept} kept, {skipped} skipped",
        several(account.seen, "record")
    ));
    let labels = account.labels.iter().map(|(label, &messages)| (label.as_str(), messages));
    let rows = labels
        .chain((account.unlabelled > 0).then_some(("(no label)", account.unlabelled)))
        .map(|(name, messages)| {
            let share = messages as f64 / account.messages as f64;
            row(Plain, [&shortened(name, 24), &count(messages), &bar(share, 30), &percent(share)])
        });
    view.table("<><>", rows);
    view.gap();
    for (name, fact) in facts(inspection).into_iter().filter(|(_, fact)| !fact.is_empty()) {
        view.item(&format!("  {name:<16}"), &fact);
    }
    left_out(&mut view, "Skipped", &account.skipped);
    left_out(&mut view, "Not messages", &account.ignored);
    view.heading("Samples");
    for sample in &inspection.samples {
        let label = sample.label.as_ref().map_or("(no label)", Label::as_str);
        view.line(Faint, format!("  {label}  {}", sample.id));
        view.item("    ", &sample.excerpt);
    }
    view
}

fn facts(inspection: &Inspection) -> [(&'static str, String); 8] {
    let Inspection { account, without_text, fingerprint, .. } = inspection;
    let some = |messages: usize| match messages {
        0 => "none".to_owned(),
        _ => format!("on {}", several(messages, "message")),
    };
    let period =
        inspection.dates.map(|[first, last]| format!(", from {} to {}", first.day(), last.day()));
    let empty = if *without_text == 0 { String::new() } else { several(without_text, "message") };
    [
        ("read as", account.formats.join(", ")),
        ("guessed", account.guesses.iter().join("; ")),
        ("positive label", inspection.positive.as_ref().map_or("none".into(), Label::to_string)),
        ("senders", some(inspection.with_sender)),
        ("dates", some(inspection.with_date) + &period.unwrap_or_default()),
        ("other columns", inspection.columns.join(", ")),
        ("without text", empty),
        ("fingerprint", format!("{} ({fingerprint})", fingerprint.short())),
    ]
}

fn left_out(view: &mut View, title: &str, list: &[Skip]) {
    if list.is_empty() {
        return;
    }
    view.heading(title);
    for Skip { place, reason } in list.iter().take(MOST_LISTED) {
        view.line(Plain, format!("  {place}: {reason}"));
    }
    if let more @ 1.. = list.len().saturating_sub(MOST_LISTED) {
        view.faint("  ", format!("and {} more, listed by --json", count(more)));
    }
}
