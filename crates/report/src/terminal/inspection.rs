//! What was read: in one line, and in full.

use std::collections::BTreeMap;

use spamlab_corpus::Label;

use super::page::{FAINT, PLAIN, Page, bar, row};
use crate::figures::{count, named, percent, several};
use crate::wording::shortened;
use crate::{Inspection, Unread};

const MOST_LISTED: usize = 10;

/// The line with which every command says what it read and what it guessed.
pub fn reading(inspection: &Inspection) -> String {
    let mut page = Page::default();
    page.line(FAINT, &in_a_line(inspection));
    page.finish()
}

/// The same without colour or a line end.
pub fn in_a_line(inspection: &Inspection) -> String {
    let mut line = format!("Read {}", several(inspection.messages, "message"));
    match inspection.labels.len() {
        0 => {}
        1..=6 => line += &format!(" ({})", label_counts(&inspection.labels)),
        labels => line += &format!(" ({labels} labels)"),
    }
    if !inspection.formats.is_empty() {
        line += &format!(" as {}", inspection.formats.join(", "));
    }
    inspection.guesses.iter().for_each(|guess| line += &format!("; {guess}"));
    if let Some(Unread { place, reason }) = inspection.skipped.first() {
        line += &format!("; skipped {} (first {place}: {reason})", count(inspection.skipped.len()));
    }
    line + "."
}

pub(super) fn label_counts(labels: &BTreeMap<Label, usize>) -> String {
    let one = |(label, messages): (&Label, &usize)| format!("{} {}", count(messages), named(label));
    labels.iter().map(one).collect::<Vec<_>>().join(", ")
}

/// What was read, in full.
pub fn inspection(inspection: &Inspection) -> String {
    let mut page = Page::default();
    let (seen, kept, skipped) = (
        several(inspection.seen, "record"),
        count(inspection.messages),
        count(inspection.skipped.len()),
    );
    page.heading(&format!("{seen} seen: {kept} kept, {skipped} skipped"));
    let labels = inspection.labels.iter().map(|(label, &messages)| (label.as_str(), messages));
    let rows = labels
        .chain((inspection.unlabelled > 0).then_some(("(no label)", inspection.unlabelled)))
        .map(|(name, messages)| {
            let share = messages as f64 / inspection.messages as f64;
            row(PLAIN, [&shortened(name, 24), &count(messages), &bar(share, 30), &percent(share)])
        });
    page.table("<><>", &rows.collect::<Vec<_>>());
    page.gap();
    for (name, fact) in facts(inspection).into_iter().filter(|(_, fact)| !fact.is_empty()) {
        page.wrapped(PLAIN, &format!("  {name:<16}"), &fact);
    }
    unread(&mut page, "Skipped", &inspection.skipped);
    unread(&mut page, "Not messages", &inspection.ignored);
    page.heading("Samples");
    for sample in &inspection.samples {
        page.line(
            FAINT,
            &format!(
                "  {}  {}",
                sample.label.as_ref().map_or("(no label)", Label::as_str),
                sample.id
            ),
        );
        page.wrapped(PLAIN, "    ", &sample.excerpt);
    }
    page.finish()
}

fn facts(inspection: &Inspection) -> [(&'static str, String); 8] {
    let some = |messages: usize| {
        if messages == 0 {
            "none".to_owned()
        } else {
            format!("on {}", several(messages, "message"))
        }
    };
    let period =
        inspection.dates.map(|[first, last]| format!(", from {} to {}", first.day(), last.day()));
    let fingerprint = inspection.fingerprint.map(|whole| format!("{} ({whole})", whole.short()));
    [
        ("read as", inspection.formats.join(", ")),
        ("guessed", inspection.guesses.join("; ")),
        ("positive label", inspection.positive.as_ref().map_or("none".into(), Label::to_string)),
        ("senders", some(inspection.with_sender)),
        ("dates", some(inspection.with_date) + &period.unwrap_or_default()),
        ("other columns", inspection.columns.join(", ")),
        (
            "without text",
            if inspection.without_text == 0 {
                String::new()
            } else {
                several(inspection.without_text, "message")
            },
        ),
        ("fingerprint", fingerprint.unwrap_or_default()),
    ]
}

fn unread(page: &mut Page, title: &str, list: &[Unread]) {
    if list.is_empty() {
        return;
    }
    page.heading(title);
    list.iter()
        .take(MOST_LISTED)
        .for_each(|Unread { place, reason }| page.line(PLAIN, &format!("  {place}: {reason}")));
    if list.len() > MOST_LISTED {
        page.line(
            FAINT,
            &format!("  and {} more, listed by --json", count(list.len() - MOST_LISTED)),
        );
    }
}
