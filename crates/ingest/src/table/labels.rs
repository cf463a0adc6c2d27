//! What a label cell means, and which labels look like mistakes.

use std::collections::HashMap;

use spamlab_corpus::Label;
use spamlab_corpus::figures::several;

use crate::Account;
use crate::error::listed;

/// The label in a cell, without a typed full stop. `None` for the spellings of a missing value.
pub(crate) fn label_of(cell: &str) -> Option<Label> {
    const MISSING: &[&str] = &["", "nan", "NaN", "NA", "N/A", "n/a", "NULL", "null", "\\N"];
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || c.is_control());
    let is_spreadsheet_error =
        cell == "#N/A" || cell.starts_with('#') && cell.ends_with(['!', '?']);
    if MISSING.contains(&cell) || is_spreadsheet_error {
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

/// A few rows with other labels among spam and ham are usually typing slips or broken rows.
pub(crate) fn warn_of_odd_labels<'a>(
    name: &str,
    labels: impl Iterator<Item = &'a Label>,
    account: &mut Account,
) {
    let mut counts = HashMap::new();
    labels.for_each(|label| *counts.entry(label).or_insert(0) += 1);
    let all: usize = counts.values().sum();
    counts.retain(|label, _| label.meaning().is_none() && !["0", "1"].contains(&label.as_str()));
    let odd: usize = counts.values().sum();
    let mut names: Vec<&str> = counts.keys().map(|label| label.as_str()).collect();
    names.sort_unstable();
    if odd > 0 && odd * 5 <= all {
        let (odd, names) = (several(odd, "time"), listed(names));
        account.warn(format!("{name} has a rare label {odd}: {names}. Check that it is meant"));
    }
}
