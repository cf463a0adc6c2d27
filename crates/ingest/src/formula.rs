//! A spreadsheet runs a CSV cell that starts with `=`. An apostrophe in front keeps it text.

use std::borrow::Cow;

pub(crate) fn guard(cell: &str) -> Cow<'_, str> {
    if needs_guard(cell) { format!("'{cell}").into() } else { cell.into() }
}

pub(crate) fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
}

/// Skips leading apostrophes, so that a cell that already looks guarded gets another one, and
/// `unguard` can always remove exactly one.
fn needs_guard(cell: &str) -> bool {
    let cell = cell.trim_start_matches('\'');
    let is_number = || cell.parse::<f64>().is_ok_and(f64::is_finite);
    cell.starts_with(['\t', '\r'])
        || cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
            && !is_number()
}
