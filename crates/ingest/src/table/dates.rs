//! A column of dates.

use rayon::prelude::*;
use spamlab_corpus::Date;
use spamlab_corpus::figures::several;

use super::grid::Table;
use crate::Account;
use crate::dates::{Readings, readings};
use crate::error::quoted;

/// The date of each row. The order of day and month is settled for the whole column, by a date
/// such as 25/12/2024, or else not at all.
pub(super) fn of_column(table: &Table, column: usize, account: &mut Account) -> Vec<Option<Date>> {
    let all: Vec<Readings> =
        table.rows.par_iter().map(|row| readings(row.get(column)).unwrap_or_default()).collect();
    let example = |row: usize| {
        format!("{} at {}", quoted(table.rows[row].get(column)), table.place(table.rows[row].line))
    };
    let day_first = all.iter().any(|date| date.day_first.is_some() && date.month_first.is_none());
    let month_first = all.iter().any(|date| date.month_first.is_some() && date.day_first.is_none());
    let either = all
        .iter()
        .position(|date| date.day_first.zip(date.month_first).is_some_and(|(a, b)| a != b));
    if let Some(row) = either {
        if day_first == month_first {
            account.warn(format!(
                "no dates were read from {}: {} may be day/month or month/day. Write dates as \
                 2024-12-31",
                table.describe(column),
                example(row)
            ));
            return Vec::new();
        }
        account.guess(if day_first { "dates as day/month" } else { "dates as month/day" });
    }
    let dates: Vec<Option<Date>> = all
        .iter()
        .map(|date| match month_first {
            true => date.month_first.or(date.day_first),
            false => date.day_first.or(date.month_first),
        })
        .collect();

    let is_unread = |&row: &usize| dates[row].is_none() && !table.rows[row].get(column).is_empty();
    let mut unread = (0..dates.len()).filter(is_unread);
    if let Some(first) = unread.next() {
        account.warn(format!(
            "{} in {} could not be read, such as {}. Write dates as 2024-12-31",
            several(unread.count() + 1, "date"),
            table.describe(column),
            example(first)
        ));
    }
    dates
}
