//! Works out which axis is which, then puts the true labels in rows and both axes in the same
//! order.

use itertools::Itertools;
use spamlab_corpus::Label;

use super::cells::MatrixLine;

use crate::error::{listed, quoted};
use crate::label_names::runs_of_letters;
use crate::{Error, Result};

/// A confusion matrix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matrix {
    /// In the order of the rows.
    pub labels: Vec<Label>,
    /// Rows are true labels and columns predicted ones, both in the order of `labels`.
    pub counts: Vec<Vec<u64>>,
    /// What had to be assumed, in short phrases.
    pub guesses: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Axis {
    True,
    Predicted,
}

impl Axis {
    fn other(self) -> Axis {
        if self == Axis::True { Axis::Predicted } else { Axis::True }
    }

    fn all_in(text: &str) -> Vec<Axis> {
        let named = |word: &str| match word {
            "t" | "true" | "truth" | "actual" | "gold" | "reference" => Some(Axis::True),
            "p" | "pred" | "predicted" | "prediction" | "guess" => Some(Axis::Predicted),
            _ => None,
        };
        runs_of_letters(&text.to_lowercase()).filter_map(named).collect()
    }

    fn first_in(text: &str) -> Option<Axis> {
        Axis::all_in(text).first().copied()
    }
}

/// The names along one side, and their axis if they are marked with it, as in `t:3`.
struct AxisNames {
    axis: Option<Axis>,
    labels: Vec<Label>,
}

struct Header<'a> {
    line: &'a MatrixLine,
    /// The text above the rows' names.
    corner: String,
    columns: AxisNames,
}

/// `above` holds the titles and the header. `row_names` is empty if the rows have none.
pub(super) fn arrange(
    above: &[MatrixLine],
    row_names: &[String],
    mut counts: Vec<Vec<u64>>,
    file: &str,
) -> Result<Matrix> {
    let mut guesses = Vec::new();
    let rows = AxisNames::of(row_names);
    let header = above.iter().rev().take(2).find_map(|line| Header::of(line, &rows, counts.len()));
    let row_axis = row_axis(&rows, header.as_ref(), above)?;

    let columns = header.as_ref().map_or(&[][..], |header| &header.columns.labels);
    let mut labels = if rows.labels.is_empty() { columns.to_vec() } else { rows.labels };
    if labels.is_empty() {
        labels = (0..counts.len()).map(|number| Label::new(&number.to_string())).collect();
        guesses.push("labels numbered from 0");
    }
    if let Some(twice) = labels.iter().duplicates().next() {
        return Err(Error::new(
            file,
            format!("the label {} is there twice", quoted(twice.as_str())),
        ));
    }
    if let Some(header) = &header
        && columns != labels
    {
        let position = |label| columns.iter().position(|column| column == label);
        let Some(order) = labels.iter().map(position).collect::<Option<Vec<_>>>() else {
            let cause = format!(
                "the rows are {} but the columns are {}. Make them match",
                listed(&labels),
                listed(columns)
            );
            return Err(Error::new(&header.line.place, cause));
        };
        counts = counts.iter().map(|row| order.iter().map(|&i| row[i]).collect()).collect();
        guesses.push("columns matched to rows by name");
    }
    match row_axis {
        Some(Axis::True) => {}
        Some(Axis::Predicted) => {
            counts = (0..counts.len()).map(|i| counts.iter().map(|row| row[i]).collect()).collect();
            guesses.push("rows are marked as predicted, so the matrix was transposed");
        }
        None => guesses.push("rows taken as true labels, columns as predicted"),
    }
    Ok(Matrix { labels, counts, guesses: guesses.into_iter().map(str::to_owned).collect() })
}

/// Whether the rows are true or predicted labels, according to the nearest mark or title.
fn row_axis(
    rows: &AxisNames,
    header: Option<&Header>,
    above: &[MatrixLine],
) -> Result<Option<Axis>> {
    let by_columns = header.and_then(|header| header.columns.axis).map(Axis::other);
    if let Some(header) = header
        && rows.axis.is_some()
        && rows.axis == header.columns.axis
    {
        let cause =
            "rows and columns have the same mark. Mark one t: (true), the other p: (predicted)";
        return Err(Error::new(&header.line.place, cause));
    }
    // pandas and R print the rows' title on a line of its own, or else in the corner. A corner such
    // as "true\predicted" also names the rows first.
    let by_corner = || {
        let header = header?;
        let below = above.last().filter(|line| *line != header.line);
        below.and_then(|line| Axis::first_in(&line.text())).or(Axis::first_in(&header.corner))
    };
    let is_title = |line: &&MatrixLine| header.is_none_or(|header| *line != header.line);
    let by_title =
        || above.iter().filter(is_title).find_map(|line| row_axis_in_title(&line.text()));
    Ok(rows.axis.or(by_columns).or_else(by_corner).or_else(by_title))
}

/// From "rows: predicted, columns: true", or from one word that stands above the columns.
fn row_axis_in_title(title: &str) -> Option<Axis> {
    let title = title.to_lowercase();
    let first = Axis::first_in(&title)?;
    match (title.find("row"), title.find("col")) {
        (Some(rows), columns) if columns.is_none_or(|columns| rows < columns) => Some(first),
        (None, None) if title.split(' ').count() > 2 || Axis::all_in(&title).len() > 1 => None,
        _ => Some(first.other()),
    }
}

impl AxisNames {
    fn of(names: &[String]) -> AxisNames {
        let marked = |name: &String| {
            let (mark, rest) = name.split_once([':', ' ', '_', '='])?;
            Some((Axis::first_in(mark)?, Label::new(rest))).filter(|_| !rest.trim().is_empty())
        };
        let all: Option<(Vec<_>, _)> = names.iter().map(marked).collect();
        match all {
            Some((axes, labels)) if axes.iter().all_equal() => {
                AxisNames { axis: axes.first().copied(), labels }
            }
            _ => {
                let labels = names.iter().map(|name| Label::new(name.trim_end_matches(':')));
                AxisNames { axis: None, labels: labels.collect() }
            }
        }
    }
}

impl<'a> Header<'a> {
    /// `None` for a title.
    fn of(line: &'a MatrixLine, rows: &AxisNames, size: usize) -> Option<Header<'a>> {
        let by_rows = |marks| Header::by_row_names(line, &rows.labels, marks);
        by_rows(1).or_else(|| by_rows(0)).or_else(|| {
            let (corner, names) = line.cells.split_at(line.cells.len().checked_sub(size)?);
            let columns = AxisNames::of(names);
            let text = line.text().to_lowercase();
            let is_title = ["matrix", "predicted", "actual"].iter().any(|word| text.contains(word));
            let is_header = columns.axis.is_some()
                || columns.labels.iter().any(|label| rows.labels.contains(label))
                || (line.has_empty_corner || corner.is_empty()) && !is_title;
            is_header.then(|| Header { line, corner: corner.join(" "), columns })
        })
    }

    /// With only space between them, the names in "pred not spam  pred spam" can only be told
    /// apart by the rows' names. Each has `marks` words before it.
    fn by_row_names(line: &'a MatrixLine, rows: &[Label], marks: usize) -> Option<Header<'a>> {
        let words: usize = rows.iter().map(|label| marks + label.as_str().split(' ').count()).sum();
        let (corner, cells) = line.cells.split_at(line.cells.len().checked_sub(words)?);
        let mut names = Vec::new();
        let mut start = 0;
        for end in 1..=cells.len() {
            let name = &cells[start..end];
            let is_marked = name.iter().take(marks).all(|mark| Axis::first_in(mark).is_some());
            let names_a_row = || rows.contains(&Label::new(&name[marks..].join(" ")));
            if is_marked && name.len() > marks && names_a_row() {
                names.push(name.join(" "));
                start = end;
            }
        }
        let is_complete = !rows.is_empty() && names.len() == rows.len();
        is_complete.then(|| Header {
            line,
            corner: corner.join(" "),
            columns: AxisNames::of(&names),
        })
    }
}
