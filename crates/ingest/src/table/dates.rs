//! A column of dates.

use itertools::Itertools;
use rayon::prelude::*;
use spamlab_corpus::Date;
use spamlab_corpus::figures::several;

use super::grid::RawTable;
use super::labels::is_missing;

use crate::Account;
use crate::dates::{DateOptions, date_options, time};
use crate::error::quoted;

/// The date of each row. The order of day and month is decided for the whole column, by a date such
/// as 25/12/2024. If it stays ambiguous, no dates are read.
pub(super) fn of_column(
    table: &RawTable,
    column: usize,
    account: &mut Account,
) -> Vec<Option<Date>> {
    let all: Vec<_> = table
        .rows
        .par_iter()
        .map(|row| date_options(row.get(column)).unwrap_or_default())
        .collect();
    let name = table.describe(column);
    let example = |row: usize| {
        format!("{} at {}", quoted(table.rows[row].get(column)), table.place(table.rows[row].line))
    };
    let day_first = all.iter().any(|date| date.day_first.is_some() && date.month_first.is_none());
    let month_first = all.iter().any(|date| date.month_first.is_some() && date.day_first.is_none());
    let ambiguous = all.iter().position(|date| date.is_ambiguous());
    let doubt = match (may_start_with_year(&all), ambiguous) {
        (Some(row), _) => Some((row, "may start with the year or end with it")),
        (_, Some(row)) if day_first == month_first => Some((row, "may be day/month or month/day")),
        _ => None,
    };
    if let Some((row, doubt)) = doubt {
        account.warn(format!(
            "no dates were read from {name}: {} {doubt}. Write dates as 2024-12-31",
            example(row)
        ));
        return Vec::new();
    }
    if ambiguous.is_some() {
        account.guess(if day_first { "dates as day/month" } else { "dates as month/day" });
    }
    let read = |date: &DateOptions| date.month_first.filter(|_| month_first).or(date.usual());
    let mut dates = all.iter().map(read).collect_vec();

    let is_unread = |&row: &usize| dates[row].is_none() && !is_missing(table.rows[row].get(column));
    let mut unread = (0..dates.len()).filter(is_unread);
    if let Some(first) = unread.next() {
        account.warn(format!(
            "{} in {name} could not be read, such as {}. Write dates as 2024-12-31",
            several(unread.count() + 1, "date"),
            example(first)
        ));
    }
    if let Some(times) = table.find("time").filter(|&times| times != column) {
        add_times(&mut dates, table, times, account);
    }
    dates
}

/// An example row, if the column may be year-first, like 24-03-13, 24-03-14: read that way, its
/// dates span no more time than in the other orders.
fn may_start_with_year(all: &[DateOptions]) -> Option<usize> {
    let example = all.iter().position(|date| date.year_first.is_some())?;
    // `None` unless every date can be read that way: the lowest would be `None`.
    let span = |reading: fn(&DateOptions) -> Option<Date>| {
        let dated = all.iter().filter(|date| date.usual().or(date.year_first).is_some());
        let (first, last) = dated.map(reading).minmax().into_option()?;
        Some(last?.unix() - first?.unix())
    };
    let year_first = span(|date| date.year_first)?;
    let others = [span(|date| date.day_first), span(|date| date.month_first)];
    others.iter().flatten().all(|&span| span >= year_first).then_some(example)
}

/// Adds a column of times to the dates that have none.
fn add_times(dates: &mut [Option<Date>], table: &RawTable, column: usize, account: &mut Account) {
    if dates.iter().flatten().any(|date| date.unix() % 86_400 != 0) {
        return;
    }
    let cells = table.rows.iter().map(|row| row.get(column));
    for (date, cell) in dates.iter_mut().zip(cells).filter(|(_, cell)| !is_missing(cell)) {
        match time(cell) {
            Some(seconds) => *date = date.and_then(|date| Date::from_unix(date.unix() + seconds)),
            None => account.warn(format!(
                "some times in {} could not be read. Write them as 14:30",
                table.describe(column)
            )),
        }
    }
}
