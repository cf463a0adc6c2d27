use spamlab_splitter::{Side, SplitSummary};

use super::inspection::label_counts;
use super::view::Tone::*;
use super::view::{View, row};
use crate::figures::{count, named, percent, several};
use crate::wording::{NO_COPIES, copy_rule, fingerprints, splitting};

/// The sides of a split that was written to `folder`.
pub fn split(summary: &SplitSummary, folder: &str) -> View {
    let SplitSummary { by, similarity, seed, .. } = summary;
    let mut view = View::default();
    view.heading(format!("Split {} into {folder}", several(summary.messages, "message")));
    for sentence in splitting(Some(by), summary.lacking, summary.dropped_copies) {
        view.paragraph(sentence);
    }
    let side = |side: &Side| {
        let share = percent(side.messages as f64 / summary.messages as f64);
        row(Plain, [&side.file, &count(side.messages), &share, &labels(side)])
    };
    view.gap();
    view.table("<>><", summary.sides.iter().map(side));
    view.gap();

    if let Some(repeats) = summary.dropped_repeats {
        view.paragraph(format!(
            "Excluded: {}, so that each group of near copies keeps one of each label.",
            several(repeats, "message")
        ));
    }
    let (groups, largest) = (several(summary.groups, "group"), count(summary.largest_group));
    view.paragraph(format!(
        "Near copies ({}) make {groups}, the largest of {largest}. With their relatives, which are \
         altered versions, they make {}, the largest of {}.",
        copy_rule(*similarity),
        several(summary.families, "family"),
        count(summary.largest_family),
    ));
    match summary.leaked_messages {
        0 => view.paragraph(NO_COPIES),
        leaked => {
            let leaked = several(leaked, "test message");
            let text = format!(
                "a near copy is in training for {leaked}. --by similar keeps them on one side."
            );
            view.wrapped(Alarm, "LEAKED: ", text);
        }
    }
    let names = fingerprints(summary.fingerprint, Some(summary.split_fingerprint));
    view.line(Faint, format!("{names}, seed {seed}."));
    view
}

fn labels(Side { labels, messages, .. }: &Side) -> String {
    match labels.iter().next_back() {
        Some((label, &last)) if labels.len() == 2 => {
            let share = percent(last as f64 / *messages as f64);
            format!("{} ({share} {})", label_counts(labels), named(label))
        }
        _ => label_counts(labels),
    }
}
