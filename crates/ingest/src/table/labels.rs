//! What a label cell means, and which labels look like mistakes.

use itertools::Itertools;
use spamlab_corpus::figures::several;
use spamlab_corpus::{Label, Meaning};

use super::grid::{RawTable, TableRow};
use super::names;
use crate::Account;
use crate::error::listed;
use crate::paths::{self, is_in};

/// The column in which our own files say what a label means, where its name does not show it.
pub(crate) const MEANING: &str = "label_means";

/// How R, pandas, databases and spreadsheets write no value.
pub(super) fn is_missing(cell: &str) -> bool {
    let is_spreadsheet_error = cell.starts_with('#')
        && cell.ends_with(['!', '?'])
        && cell.to_uppercase() == cell
        && !cell.contains(' ');
    cell.len() <= 8
        && (is_spreadsheet_error || is_in(" nan NaN NaT NA <NA> N/A n/a #N/A NULL null \\N", cell))
}

/// The label in a cell, without a typed full stop. `None` for the spellings of a missing value.
pub(crate) fn label_of(cell: &str) -> Option<Label> {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || c.is_control());
    if is_missing(cell) {
        return None;
    }
    // pandas writes 1 as `1.0` once a column has a gap in it, and NumPy as `1.000e+00`.
    let is_float = cell.contains(['.', ',', '+']) && cell.contains(|c: char| c.is_ascii_digit());
    let number = is_float.then(|| cell.replace(',', ".").parse::<f64>().ok()).flatten();
    Some(match number.filter(|number| number.fract() == 0.0 && number.abs() < 1e6) {
        Some(whole) => Label::new(&(whole as i64).to_string()),
        None => Label::new(cell.strip_suffix('.').filter(|rest| !rest.is_empty()).unwrap_or(cell)),
    })
}

/// The distinct labels in a column, in order.
pub(crate) fn labels_in(table: &RawTable, column: usize) -> Vec<Label> {
    table.values(column).unique().filter_map(label_of).sorted().dedup().collect()
}

/// Whether two columns group the rows in the same way, as a numeric code and its name do.
pub(crate) fn agree<'a>(rows: impl Iterator<Item = &'a TableRow>, a: usize, b: usize) -> bool {
    let pairs = rows.filter_map(|row| label_of(row.get(a)).zip(label_of(row.get(b))));
    let (firsts, seconds): (Vec<_>, Vec<_>) = pairs.unique().unzip();
    firsts.iter().all_unique() && seconds.iter().all_unique()
}

/// Under a name such as `is_ham` or `not_spam`, it is the "no" that means spam. `stated` is the row's
/// cell of [`MEANING`].
pub(crate) fn with_meaning(label: Label, column: &str, stated: &str) -> Label {
    let name = column.to_lowercase();
    let is_for_ham =
        || Label::new(name.strip_prefix("is").unwrap_or(&name)).meaning() == Some(Meaning::Ham);
    let meaning = match (stated, label.as_str()) {
        ("spam", _) => Meaning::Spam,
        ("ham", _) => Meaning::Ham,
        (_, "0" | "-1" | "false" | "no") if is_for_ham() => Meaning::Spam,
        (_, "1" | "+1" | "true" | "yes") if is_for_ham() => Meaning::Ham,
        _ => return label,
    };
    label.that_means(meaning)
}

/// Spark and pandas write the label of a file's rows in its path: `label=spam/part-0.parquet`.
pub(super) fn label_in_path(path: &str) -> Option<Label> {
    let mut pairs = paths::split(path).0.split('/').filter_map(|folder| folder.split_once('='));
    let (column, value) = pairs.find(|(column, _)| {
        names::is_one_of(column, names::LABEL) || Label::new(column).meaning().is_some()
    })?;
    let label =
        label_of(&value.replace("%20", " ")).filter(|_| value != "__HIVE_DEFAULT_PARTITION__")?;
    Some(with_meaning(label, column, ""))
}

/// A few rows with other labels among spam and ham are usually typing slips or broken rows, and so
/// is a label that differs from a commoner one only by its punctuation.
pub(crate) fn warn_of_odd_labels<'a>(
    name: &str,
    labels: impl Iterator<Item = &'a Label>,
    account: &mut Account,
) {
    let mut counts = labels.counts();
    let all: usize = counts.values().sum();
    let is_unknown =
        |label: &Label| label.meaning().is_none() && !["0", "1"].contains(&label.as_str());
    let unknown: usize =
        counts.iter().filter(|(label, _)| is_unknown(label)).map(|(_, count)| count).sum();

    // A number's sign is not stray punctuation.
    let key = |label: &Label| {
        label.as_str().parse::<f64>().map_or_else(|_| names::key(label.as_str()), |n| n.to_string())
    };
    let most = counts.iter().map(|(label, &count)| (key(label), count)).into_grouping_map().max();
    counts.retain(|label, count| {
        is_unknown(label) && unknown * 5 <= all || *count < most[&key(label)]
    });
    let odd: usize = counts.values().sum();
    if odd > 0 {
        let odd = several(odd, "time");
        let names = listed(counts.keys().sorted());
        account.warn(format!("{name} has a rare label {odd}: {names}. Check for typing mistakes"));
    }
}
