//! The confusion matrix, with both axes named.

use spamlab_common::{Setting, advice};
use spamlab_evaluator::{Confusion, Report};

use super::Detail;
use super::view::Tone::*;
use super::view::{Row, View, row};
use crate::figures::{count, named};
use crate::wording::{Wording, short_name, shortened};

const MOST_LABELS: usize = 20;
const MOST_LABELS_ON_A_SCREEN: usize = 8;
const NAME_LENGTH: usize = 18;

pub(super) fn matrix(view: &mut View, report: &Report, detail: Detail) {
    view.gap();
    let labels = report.labels.len();
    let is_shown = labels <= if detail.all { MOST_LABELS } else { MOST_LABELS_ON_A_SCREEN };
    if labels == 2 {
        return two_labels(view, report);
    } else if is_shown {
        many_labels(view, report);
    } else if labels > MOST_LABELS {
        let cause = format!("The confusion matrix of {labels} labels is too wide to print");
        view.paragraph(advice![cause, "; it is in ", Setting::Json, "."].worded(detail.syntax))
    }
    if detail.all || !is_shown {
        commonest_mistakes(view, report);
    }
}

pub(super) fn commonest_mistakes(view: &mut View, report: &Report) {
    if report.confusions.is_empty() {
        return;
    }
    view.heading("Commonest mistakes");
    let line = |Confusion { label, predicted, messages }: &Confusion| {
        row(Plain, [&count(messages), &format!("{} called {}", named(label), named(predicted))])
    };
    view.table("><", report.confusions.iter().take(5).map(line));
}

fn two_labels(view: &mut View, report: &Report) {
    let names: Vec<String> = report.labels.iter().map(short_name).collect();
    let digits =
        |column: usize| report.matrix.iter().map(|row| count(row[column]).len()).max().unwrap_or(0);
    let cell = |actual: usize, predicted: usize| {
        let (number, width) = (count(report.matrix[actual][predicted]), digits(predicted));
        let outcome = match &report.positive {
            _ if actual != predicted => format!("called {}", names[predicted]),
            Some(positive) if *positive == report.labels[actual] => {
                Wording::of(positive).hit.into()
            }
            Some(positive) => Wording::of(positive).pass.into(),
            None => "recognised".into(),
        };
        format!("{number:>width$} {} {outcome}  ", names[actual])
    };
    let heading = |predicted: usize| format!("predicted {}", names[predicted]);
    let line = |actual: usize| {
        row(Plain, [&format!("true {}  ", names[actual]), &cell(actual, 0), &cell(actual, 1)])
    };
    view.headed_table("<", ["", &heading(0), &heading(1)], [0, 1].map(line));
}

fn many_labels(view: &mut View, report: &Report) {
    let names: Vec<String> =
        report.labels.iter().map(|label| shortened(label.as_str(), NAME_LENGTH)).collect();
    // Where the names will not fit across, rows are numbered and columns go by number.
    let numbered = names.iter().map(|name| name.chars().count().max(3) + 2).sum::<usize>() > 58;
    let across = names
        .iter()
        .zip(1..)
        .map(|(name, number)| if numbered { format!("#{number}") } else { name.clone() });
    let mut rows: Vec<Row> =
        vec![(Faint, ["true ↓  predicted →".to_owned()].into_iter().chain(across).collect())];
    for ((name, counts), number) in names.iter().zip(&report.matrix).zip(1..) {
        let name = if numbered { format!("#{number} {name}") } else { name.clone() };
        let cells =
            counts.iter().map(|&number| if number == 0 { "·".into() } else { count(number) });
        rows.push((Plain, [name].into_iter().chain(cells).collect()));
    }
    view.table("<>", rows);
}
