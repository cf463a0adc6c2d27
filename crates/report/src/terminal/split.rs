use super::inspection::label_counts;
use super::page::{ALARM, FAINT, PLAIN, Page, row};
use super::setup::left_out;
use crate::figures::{count, named, percent, several};
use crate::{Side, SplitSummary};

/// The sides of a split that was written to `folder`.
pub fn split(summary: &SplitSummary, folder: &str) -> String {
    let mut page = Page::default();
    page.heading(&format!("Split {} into {folder}", several(summary.messages, "message")));
    page.text(&format!("By {}: {}", summary.by, summary.by.question()));
    let side = |side: &Side| {
        let labels = match side.labels.iter().next_back() {
            Some((label, &last)) if side.labels.len() == 2 => {
                format!(
                    "{} ({} {})",
                    label_counts(&side.labels),
                    percent(last as f64 / side.messages as f64),
                    named(label)
                )
            }
            _ if side.labels.len() > 6 => several(side.labels.len(), "label"),
            _ => label_counts(&side.labels),
        };
        row(
            PLAIN,
            [
                &side.file,
                &count(side.messages),
                &percent(side.messages as f64 / summary.messages as f64),
                &labels,
            ],
        )
    };
    page.gap();
    page.table("<>><", &summary.sides.iter().map(side).collect::<Vec<_>>());
    page.gap();
    left_out(&mut page, Some(&summary.by), summary.lacking, summary.dropped_copies);
    if let Some(repeats) = summary.dropped_repeats {
        page.text(&format!(
            "Excluded: {}, so that each group of near copies keeps one of each label.",
            several(repeats, "message")
        ));
    }
    let (groups, largest) = (several(summary.groups, "group"), count(summary.largest_group));
    page.text(&format!(
        "Near copies (similarity {} or more) make {groups}, the largest of {largest}.",
        summary.similarity
    ));
    match summary.leaked_messages {
        0 => page.text("Checked: no test message has a near copy in training."),
        leaked => {
            let text = format!(
                "a near copy is in training for {}. --by similar keeps them apart.",
                several(leaked, "test message")
            );
            page.wrapped(ALARM, "LEAKED: ", &text);
        }
    }
    if let (Some(corpus), Some(split)) = (summary.fingerprint, summary.split_fingerprint) {
        page.line(
            FAINT,
            &format!("Corpus {}, split {}, seed {}.", corpus.short(), split.short(), summary.seed),
        );
    }
    page.finish()
}
