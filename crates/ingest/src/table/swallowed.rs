//! A quote at the start of one text and another at the end of a later one are valid quoting, and
//! merge all the rows between them. The sign of this is a text with a label at one end of every line.

use std::collections::HashSet;

use itertools::Itertools;

use super::columns::Roles;
use super::grid::{RawTable, TableRow};
use crate::decode::filled_lines;
use crate::{Account, Result};

const ADVICE: &str = "a quote opens here and closes on a later line, and the lines between look like \
    further rows. If they are, remove the quote. If they are one text, save the table as xlsx or JSON Lines";

/// Refuses such a table. One such line may be chance where other texts run over several lines too, so
/// that gets a warning.
pub(super) fn check(table: &RawTable, roles: &Roles, account: &mut Account) -> Result<()> {
    let (Some(separator), Some(label), false) = (table.separator, roles.label, table.is_ours())
    else {
        return Ok(());
    };
    let labels: HashSet<&str> = table.sample().iter().map(|row| row.get(label)).collect();
    let has_label = |line: &&str| {
        // In "1,000 dollars" the 1 is no label.
        let is_amount = line.split(separator).all(|cell| cell.starts_with(char::is_numeric));
        let cell = line.split(separator).nth(label).filter(|_| line.contains(separator));
        cell.is_some_and(|cell| labels.contains(cell.trim())) && !is_amount
    };
    let swallowed_rows = |row: &TableRow| {
        let mut lines = filled_lines(row.get(roles.text)).collect_vec();
        // One line belongs to the row's own label.
        lines.remove(if label < roles.text { 0 } else { lines.len() - 1 });
        if lines.iter().all(has_label) { lines.len() } else { 0 }
    };
    let of_several_lines = table.rows.iter().filter(|row| row.get(roles.text).contains('\n'));
    let counts = of_several_lines.map(|row| (swallowed_rows(row), row.line)).collect_vec();
    let has_long_texts = counts.iter().any(|&(swallowed, _)| swallowed == 0);
    match counts.into_iter().max() {
        None | Some((0, _)) => {}
        Some((1, line)) if has_long_texts => {
            account.warn(format!("{}: {ADVICE}", table.place(line)))
        }
        Some((_, line)) => return Err(table.error_at(line, ADVICE)),
    }
    Ok(())
}
