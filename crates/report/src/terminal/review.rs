//! A claimed score without the leaked messages, and by similarity to the training mail.

use spamlab_evaluator::{Accuracy, Band, Report, Review};

use super::view::Tone::*;
use super::view::{View, row};
use crate::figures::{count, percent, percent_if_defined, range};
use crate::wording::{band_name, share_of, shortened, what_clean_lacks};

/// More would not fit the screen.
const MOST_LABELS: usize = 3;

pub(super) fn review(view: &mut View, report: &Report) {
    let Some(Review { clean, by_similarity, .. }) = &report.review else { return };
    if clean.as_ref().is_none_or(|clean| clean.messages < report.messages) {
        view.heading("As claimed, and on the messages with no copy or relative in training");
        claimed_and_clean(view, report, clean.as_deref());
    }
    view.heading("Accuracy by similarity to the nearest training message");
    bands(view, by_similarity);
}

fn claimed_and_clean(view: &mut View, claimed: &Report, clean: Option<&Report>) {
    let line = |style, name, report: &Report| {
        let [precision, recall] = [report.precision, report.recall].map(percent_if_defined);
        let (accuracy, baseline) = (percent(report.accuracy), percent(report.baseline_accuracy));
        let interval = range(report.intervals["accuracy"]);
        row(
            style,
            [name, &count(report.messages), &accuracy, &interval, &baseline, &precision, &recall],
        )
    };
    let mut rows = vec![
        row(Faint, ["", "messages", "accuracy", "95% interval", "baseline", "precision", "recall"]),
        line(Plain, "claimed", claimed),
    ];
    rows.extend(clean.map(|clean| line(Honest, "clean", clean)));
    if claimed.positive.is_none() {
        rows.iter_mut().for_each(|(_, cells)| cells.truncate(5));
    }
    view.table("<>", rows);
    view.wrapped(Plain, "  ", what_clean_lacks(claimed));
}

fn bands(view: &mut View, bands: &[Band]) {
    let shown = |band: &Band| if band.per_label.len() > MOST_LABELS { 0 } else { MOST_LABELS };
    let cell = |&Accuracy { messages, accuracy, .. }: &Accuracy| {
        share_of(accuracy.unwrap_or_default(), messages as u64)
    };
    let labels = bands.iter().take(1).flat_map(|band| band.per_label.keys().take(shown(band)));
    let mut heading = row(Faint, ["similarity", "all"]);
    heading.1.extend(labels.map(|label| shortened(label.as_str(), 14)));
    let line = |band: &Band| {
        let mut line = row(Plain, [&band_name(band), &cell(&band.all)]);
        line.1.extend(band.per_label.values().take(shown(band)).map(cell));
        line
    };
    view.table("<>", [heading].into_iter().chain(bands.iter().map(line)));
}
