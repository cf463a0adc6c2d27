//! A confusion matrix as someone typed or pasted it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use spamlab_corpus::{Label, MAX_LABELS};

use crate::decode::{decode, lines};
use crate::error::{At, counted, listed, quoted};
use crate::{Error, limits};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Matrix {
    pub labels: Vec<Label>,
    /// Rows are true labels and columns predicted ones, both in the order of `labels`.
    pub counts: Vec<Vec<u64>>,
    /// What had to be assumed, in short phrases.
    pub guesses: Vec<String>,
}

/// Room for `MAX_LABELS` rows and columns.
const MOST_BYTES: usize = 16 << 20;

/// Reads counts with commas or space between them, with or without names, brackets and a title.
pub fn read_matrix(path: &Path) -> Result<Matrix, Error> {
    let (name, mut bytes) = (path.display().to_string(), Vec::new());
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
        .at(&name)?;
    if bytes.len() > MOST_BYTES {
        return Err(Error::new(name, limits::too_large("the matrix", MOST_BYTES)));
    }
    let mut undecodable = 0;
    let text = decode(&bytes, encoding_rs::UTF_8, &mut undecodable);
    if undecodable > 0 || text.contains('\0') {
        return Err(Error::new(name, "it is not UTF-8 text. Save it as CSV in UTF-8"));
    }
    parse(&text).map_err(|(line, cause)| match line {
        0 => Error::new(name, cause),
        _ => Error::new(format!("{name}:{line}"), cause),
    })
}

/// A line number, or 0 for the whole file, and the cause.
type Fault = (usize, String);

struct Line {
    number: usize,
    cells: Vec<String>,
    /// It starts with a separator, as a header does that has nothing above the row names.
    has_empty_corner: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Axis {
    True,
    Predicted,
}

fn parse(text: &str) -> Result<Matrix, Fault> {
    let mut lines = split(text);
    while lines
        .pop_if(|line| {
            !line.cells.last().is_some_and(|cell| is_numeric(cell))
                && line.cells.iter().filter(|cell| is_numeric(cell)).count() < 2
        })
        .is_some()
    {}
    let last = lines.last().ok_or((0, "there are no counts in it".to_owned()))?;
    let width = last.cells.len();
    let numbers = last.cells.iter().rev().take_while(|cell| is_numeric(cell)).count();
    let is_row = |line: &&Line| {
        line.cells.len() >= 2
            && line.cells.iter().rev().take(2).all(|cell| is_numeric(cell))
            && !is_title(line, width)
    };
    let block = lines.iter().rev().take_while(is_row).count();

    // Names that are numbers look like counts. A header of them is one cell short, or has words
    // or nothing in its corner.
    let top = lines
        .get(lines.len() - block)
        .ok_or((last.number, "a row needs at least two counts".to_owned()))?;
    let all_numbers = numbers == width;
    let has_numbered_header = match all_numbers {
        true => {
            top.cells.len() + 1 == width && block == width
                || !is_numeric(&top.cells[0]) && block == width
        }
        false => {
            block == numbers + 1
                && (top.cells.len() == numbers
                    || axis_of(&top.cells[..top.cells.len().saturating_sub(numbers)].join(" "))
                        .is_some()
                    || top.has_empty_corner
                    || counts_up(top, numbers))
        }
    };
    let height = block - usize::from(has_numbered_header);
    let (above, rows) = lines.split_at(lines.len() - height);
    let size = if all_numbers && width == height + 1 && names_rows(above, rows) {
        height
    } else {
        numbers
    };
    if size != height || size < 2 || size > MAX_LABELS {
        let odd = rows.iter().find(|row| row.cells.len() != rows[0].cells.len());
        let suspect = above.last().filter(|line| line.cells.iter().any(|cell| is_numeric(cell)));
        let cause = format!(
            "a confusion matrix is square, with 2 to {MAX_LABELS} labels, but this has {} of {}",
            counted(height, "row"),
            counted(size, "count")
        );
        return Err((odd.or(suspect).unwrap_or(last).number, cause));
    }

    let mut counts = Vec::new();
    let mut row_names = Vec::new();
    for row in rows {
        let name_cells =
            row.cells.len().checked_sub(size).filter(|&cells| (cells > 0) == (width > size));
        let name_cells = name_cells
            .ok_or((row.number, format!("the row should have {size} counts, like the last one")))?;
        let (name, cells) = row.cells.split_at(name_cells);
        if name.len() > 1
            && name.last().is_some_and(|cell| is_numeric(cell))
            && name.len() != width - size
        {
            return Err((
                row.number,
                format!("the row should have {size} counts, like the last one"),
            ));
        }
        let count = |cell: &String| {
            count(cell).ok_or((
                row.number,
                format!(
                    "{} is not a count. Give whole numbers of messages, not shares",
                    quoted(cell)
                ),
            ))
        };
        counts.push(cells.iter().map(count).collect::<Result<Vec<_>, _>>()?);
        row_names.extend((!name.is_empty()).then(|| name.join(" ")));
    }
    arrange(counts, &row_names, above)
}

/// Names the axes, and puts true labels down the side and both axes in one order.
fn arrange(
    mut counts: Vec<Vec<u64>>,
    row_names: &[String],
    above: &[Line],
) -> Result<Matrix, Fault> {
    let mut guesses = Vec::new();
    let (mut row_axis, mut row_labels) = unmark(row_names);
    let header = above
        .iter()
        .rev()
        .take(2)
        .find_map(|line| Some((line, column_names(line, &row_labels, counts.len())?)));
    let (mut column_axis, mut column_labels) =
        header.as_ref().map_or((None, Vec::new()), |(_, (_, names))| unmark(names));

    if let Some((line, (corner, _))) = &header {
        // "true\predicted" names both axes. pandas prints the columns' title in the corner and
        // the rows' on a line below; in CSV it writes only the rows', in the corner.
        let marks = axes_in(corner);
        let below = above
            .last()
            .filter(|last| last.number != line.number)
            .and_then(|last| axis_of(&last.cells.join(" ")));
        row_axis = row_axis.or(below).or(marks.first().copied());
        column_axis = column_axis.or(marks.get(1).copied());
    }
    row_axis =
        row_axis.or_else(|| above.iter().find_map(|line| axis_in_title(&line.cells.join(" "))));
    if row_axis.is_some() && row_axis == column_axis {
        return Err((
            0,
            "rows and columns are marked alike. Mark one t: (true) and the other p: (predicted)"
                .to_owned(),
        ));
    }

    drop_totals(&mut counts, &mut row_labels, &mut column_labels, &mut guesses);
    let mut labels = if row_labels.is_empty() { column_labels.clone() } else { row_labels };
    if labels.is_empty() {
        labels = (0..counts.len()).map(|number| Label::new(&number.to_string())).collect();
        guesses.push("labels numbered from 0".to_owned());
    }
    if let Some(twice) = labels.iter().enumerate().find(|(i, label)| labels[..*i].contains(label)) {
        return Err((0, format!("the label {} is there twice", quoted(twice.1.as_str()))));
    }
    if !column_labels.is_empty() && column_labels != labels {
        let order: Option<Vec<usize>> = labels
            .iter()
            .map(|label| column_labels.iter().position(|other| other == label))
            .collect();
        let names = |labels: &[Label]| listed(labels.iter().map(Label::as_str));
        let order = order.ok_or_else(|| {
            (
                header.as_ref().map_or(0, |(line, _)| line.number),
                format!(
                    "the rows are {} but the columns are {}. Name them alike",
                    names(&labels),
                    names(&column_labels)
                ),
            )
        })?;
        counts =
            counts.iter().map(|row| order.iter().map(|&column| row[column]).collect()).collect();
        guesses.push("columns matched to rows by name".to_owned());
    }
    if row_axis == Some(Axis::Predicted) || column_axis == Some(Axis::True) {
        counts = (0..counts.len())
            .map(|column| counts.iter().map(|row| row[column]).collect())
            .collect();
        guesses.push("rows are marked as predicted, so the matrix was transposed".to_owned());
    } else if row_axis.or(column_axis).is_none() {
        guesses.push("rows taken as true labels, columns as predicted".to_owned());
    }
    Ok(Matrix { labels, counts, guesses })
}

fn drop_totals(
    counts: &mut Vec<Vec<u64>>,
    rows: &mut Vec<Label>,
    columns: &mut Vec<Label>,
    guesses: &mut Vec<String>,
) {
    let last = rows.last().or(columns.last());
    if counts.len() > 2
        && last.is_some_and(|label| ["total", "totals", "all", "sum"].contains(&label.as_str()))
    {
        counts.pop();
        counts.iter_mut().for_each(|row| _ = row.pop());
        rows.pop();
        columns.pop();
        guesses.push("totals left out".to_owned());
    }
}

/// The corner and the names of the columns, if `line` is a header and not a title.
fn column_names(line: &Line, rows: &[Label], size: usize) -> Option<(String, Vec<String>)> {
    // With only space between them, the names in "pred ham  pred not spam" are found by the rows'.
    let words: usize = rows.iter().map(|label| label.as_str().split(' ').count()).sum();
    let marked = |marks: usize| {
        let start = line.cells.len().checked_sub(words + marks * size)?;
        let (mut names, mut name) = (Vec::new(), Vec::new());
        for cell in &line.cells[start..] {
            name.push(cell.as_str());
            let joined = name.join(" ");
            if name.len() > marks
                && rows.contains(&Label::new(&name[marks..].join(" ")))
                && (marks == 0 || axis_of(name[0]).is_some())
            {
                names.push(joined);
                name.clear();
            }
        }
        (names.len() == size).then(|| (line.cells[..start].join(" "), names))
    };
    marked(1).or_else(|| marked(0)).or_else(|| {
        let (corner, names) = line.cells.split_at(line.cells.len().checked_sub(size)?);
        let (axis, labels) = unmark(names);
        let is_title = names.iter().any(|name| name.to_lowercase().contains("matrix"))
            || names.iter().all(|name| {
                axis_of(name).is_some()
                    && !name.contains([' ', ':', '_'])
                    && !["true", "t", "p"].contains(&name.to_lowercase().as_str())
            });
        let is_header = axis.is_some()
            || labels.iter().any(|label| rows.contains(label))
            || line.has_empty_corner
            || corner.is_empty() && !is_title;
        is_header.then(|| (corner.join(" "), names.to_vec()))
    })
}

/// Takes the mark off names such as `t:3` or `Predicted spam`, if they all have the same one.
fn unmark(names: &[String]) -> (Option<Axis>, Vec<Label>) {
    let marked = |name: &str| {
        let (mark, rest) = name.split_once([':', ' ', '_', '='])?;
        Some((axis_of(mark)?, Label::new(rest))).filter(|(_, label)| !label.as_str().is_empty())
    };
    let all: Option<Vec<(Axis, Label)>> = names.iter().map(|name| marked(name)).collect();
    match all.filter(|all| all.iter().all(|(axis, _)| *axis == all[0].0)) {
        Some(all) => {
            (all.first().map(|first| first.0), all.into_iter().map(|(_, label)| label).collect())
        }
        None => (None, names.iter().map(|name| Label::new(name.trim_end_matches(':'))).collect()),
    }
}

fn axes_in(text: &str) -> Vec<Axis> {
    let axis = |word: &str| match word {
        "t" | "true" | "truth" | "actual" | "gold" | "reference" | "real" | "observed" => {
            Some(Axis::True)
        }
        "p" | "pred" | "predicted" | "prediction" | "predictions" | "guess" => {
            Some(Axis::Predicted)
        }
        _ => None,
    };
    text.to_lowercase().split(|c: char| !c.is_alphabetic()).filter_map(axis).collect()
}

fn axis_of(text: &str) -> Option<Axis> {
    axes_in(text).first().copied()
}

/// The axis of the rows, from "rows: predicted, columns: true", or from one word that stands
/// above the columns.
fn axis_in_title(title: &str) -> Option<Axis> {
    let other = |axis| if axis == Axis::True { Axis::Predicted } else { Axis::True };
    let title = title.to_lowercase();
    let axis = axis_of(&title)?;
    match (title.find("row"), title.find("col")) {
        (Some(rows), Some(columns)) if columns < rows => Some(other(axis)),
        (Some(_), _) => Some(axis),
        (None, Some(_)) => Some(other(axis)),
        (None, None) => {
            (title.split(' ').count() <= 2 && axes_in(&title).len() == 1).then(|| other(axis))
        }
    }
}

/// Whether the first of numbers that are one too many for a square is the row's name.
fn names_rows(above: &[Line], rows: &[Line]) -> bool {
    let in_header = |name: &String| {
        above
            .iter()
            .rev()
            .take(2)
            .any(|line| line.cells.iter().any(|cell| cell.ends_with(name.as_str())))
    };
    rows.iter().all(|row| in_header(&row.cells[0]))
}

fn counts_up(line: &Line, size: usize) -> bool {
    let last = &line.cells[line.cells.len().saturating_sub(size)..];
    last.iter().enumerate().all(|(i, cell)| count(cell) == Some(i as u64))
}

/// A title may end in numbers, such as a date.
fn is_title(line: &Line, width: usize) -> bool {
    line.cells[0].starts_with('#')
        || line.cells.iter().filter(|cell| !is_numeric(cell)).count() > width + 1
}

fn is_numeric(cell: &str) -> bool {
    cell.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+')
        && cell.contains(|c: char| c.is_ascii_digit())
        && cell.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || ".,'’+-eE%".contains(c))
}

/// `1234`, `1,234`, `1 234` or NumPy's `1234.` and `1.234e+03`. `1.234` may be a share, and so
/// is not a count.
fn count(cell: &str) -> Option<u64> {
    let mut groups = cell.split(|c: char| c.is_whitespace() || ",'’".contains(c));
    let is_grouped = groups.next().is_some_and(|first| first.len() <= 3 && first != "0")
        && groups.all(|group| group.split('.').next().is_some_and(|digits| digits.len() == 3));
    let digits = if is_grouped {
        cell.replace(|c: char| c.is_whitespace() || ",'’".contains(c), "")
    } else {
        cell.replace(',', ".")
    };
    let may_be_thousands =
        digits.split_once('.').is_some_and(|(whole, rest)| rest.len() == 3 && whole != "0");
    let number: f64 = digits.parse().ok().filter(|_| !may_be_thousands)?;
    (number.fract() == 0.0 && (0.0..1e13).contains(&number)).then_some(number as u64)
}

/// The cells of each line that has any.
fn split(text: &str) -> Vec<Line> {
    // NumPy wraps long rows, and a list may have all its rows on one line.
    let text = match text.find("[[").zip(text.rfind("]]")).filter(|(start, end)| start < end) {
        Some((start, end)) => {
            let rows = text[start..end].replace(['\n', '\r', ',', '['], " ").replace(']', "\n");
            format!(
                "{}\n{rows}",
                text[..start].trim_end_matches(|c| c != '\n' && c != '\r').trim_end()
            )
        }
        None => text.replace(['[', ']'], " "),
    };
    let has_counts = |line: &&str| line.contains(|c: char| c.is_ascii_digit());
    let most = |separator: char| {
        lines(&text).filter(has_counts).filter(|line| line.contains(separator)).count() * 2
            > lines(&text).filter(has_counts).count()
    };
    let is_thousands =
        |line: &str| line.split_whitespace().filter(|cell| count(cell).is_some()).count() >= 2;
    let separator = ['\t', ';', '|', ','].into_iter().find(|&separator| {
        most(separator) && (separator != ',' || !lines(&text).filter(has_counts).any(is_thousands))
    });

    let line = |(content, number): (&str, usize)| {
        let cells: Vec<String> = match separator {
            Some(separator) => {
                let mut reader = csv::ReaderBuilder::new()
                    .has_headers(false)
                    .delimiter(separator as u8)
                    .from_reader(content.as_bytes());
                let record = reader.records().next()?.ok()?;
                record
                    .iter()
                    .map(|cell| crate::formula::unguard(cell.trim().trim_matches('"')).to_owned())
                    .collect()
            }
            None => content
                .split_whitespace()
                .map(|cell| cell.trim_matches(['"', '|']).to_owned())
                .collect(),
        };
        let has_empty_corner =
            cells.first()?.is_empty() && cells.iter().skip(1).all(|cell| !cell.is_empty());
        let cells: Vec<String> =
            cells.into_iter().filter(|cell| !cell.chars().all(|c| "-=+:".contains(c))).collect();
        (!cells.is_empty()).then_some(Line { number, cells, has_empty_corner })
    };
    lines(&text).zip(1..).filter_map(line).take(2 * MAX_LABELS).collect()
}
