//! The accuracy that each team of a challenge expects.

use super::number::{Comma, number};
use super::tables;
use crate::error::quoted;
use crate::table::{RawTable, TableRow, header, names};
use crate::{Account, ReadSettings, Result, Source};

pub(super) const CLAIMED: &str =
    "claimed claim claims claimedaccuracy expectedaccuracy accuracy estimate";
const NAME: &str = "name team teamname group";

/// Each team's name with its claim, or with the place and the cause where that cannot be read.
pub type Claims = Vec<(String, Result<f64, String>)>;

/// Reads a table of `name` and `claimed`. A team whose cell is empty is left out.
pub fn read_claims(source: &Source) -> Result<Claims> {
    Ok(tables::read_one(source, &ReadSettings::default(), claims)?.0)
}

fn claims(mut table: RawTable, account: &mut Account) -> Result<Claims> {
    let is_known = |cell: &str| names::is_in_any(cell, &[NAME, CLAIMED]);
    // A hand-typed list may have no header, and its first team must not be taken for one.
    let is_bare = table.names.is_empty()
        && table.rows.iter().all(|row| row.width() <= 2)
        && table.rows.first().is_some_and(|row| parse_claim(row.get(1)).is_ok());
    if is_bare {
        table.names = vec!["name".into(), "claimed".into()];
    }
    header::take(&mut table, &is_known, account);
    let (Some(name), Some(claimed)) = (table.find(NAME), table.find(CLAIMED)) else {
        return Err(table.no_messages(format!(
            "it needs the columns \"name\" and \"claimed\". {}",
            table.columns_found()
        )));
    };
    let claim = |row: &TableRow| {
        let share = within_header(&table, row).and_then(|()| parse_claim(row.get(claimed)));
        (row.get(name).into(), share.map_err(|cause| format!("{}: {cause}", table.place(row.line))))
    };
    Ok(table.rows.iter().filter(|row| !row.get(claimed).is_empty()).map(claim).collect())
}

/// Otherwise `0,97` in a table with commas would be read as 0.
pub(super) fn within_header(table: &RawTable, row: &TableRow) -> Result<(), String> {
    table.check_width(row).map_err(|cause| cause + ". Write a claim with a point, as 0.97")
}

/// `0.97`, `97` and `97%` are the same.
pub fn parse_claim(cell: &str) -> Result<f64, String> {
    let is_bare_percentage = |number: f64| number > 1.0 && !cell.ends_with('%');
    number(cell, Comma::Decimal)
        .map(|number| if is_bare_percentage(number) { number / 100.0 } else { number })
        .filter(|share| (0.0..=1.0).contains(share))
        // Dividing 97.1 by 100 does not give the number that 0.971 is read as.
        .map(|share| (share * 1e12).round() / 1e12)
        .ok_or_else(|| format!("the claim {} is not an accuracy. Write 0.97 or 97%", quoted(cell)))
}
