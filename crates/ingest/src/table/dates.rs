//! A column of dates.

use rayon::prelude::*;
use spamlab_corpus::Date;
use spamlab_corpus::figures::several;

use super::grid::Table;
use super::labels::is_missing;
use super::names;
use crate::Account;
use crate::dates::{Readings, readings, time};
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
    if let Some(row) = may_start_with_year(&all) {
        account.warn(format!(
            "no dates were read from {}: {} may start with the year or end with it. Write dates as 2024-12-31",
            table.describe(column),
            example(row)
        ));
        return Vec::new();
    }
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
    let mut dates: Vec<Option<Date>> = all
        .iter()
        .map(|date| match month_first {
            true => date.month_first.or(date.day_first),
            false => date.day_first.or(date.month_first),
        })
        .collect();

    let is_unread = |&row: &usize| dates[row].is_none() && !is_missing(table.rows[row].get(column));
    let mut unread = (0..dates.len()).filter(is_unread);
    if let Some(first) = unread.next() {
        account.warn(format!(
            "{} in {} could not be read, such as {}. Write dates as 2024-12-31",
            several(unread.count() + 1, "date"),
            table.describe(column),
            example(first)
        ));
    }
    if let Some(times) = names::find(&table.names, "time").filter(|&times| times != column) {
        add_times(&mut dates, table, times, account);
    }
    dates
}

/// A row of a column such as 24-03-13, 24-03-14: one whose dates lie as close together if they start
/// with the year.
fn may_start_with_year(all: &[Readings]) -> Option<usize> {
    let usual = |date: &Readings| date.day_first.or(date.month_first);
    let dated = || all.iter().filter(|date| usual(date).or(date.year_first).is_some());
    let span = |reading: &dyn Fn(&Readings) -> Option<Date>| {
        let dates: Vec<i64> =
            dated().map(|date| Some(reading(date)?.unix())).collect::<Option<_>>()?;
        Some(dates.iter().max()? - dates.iter().min()?)
    };
    let year_first = span(&|date| date.year_first)?;
    let is_closer = |span: Option<i64>| span.is_some_and(|span| span < year_first);
    let is_settled =
        is_closer(span(&|date| date.day_first)) || is_closer(span(&|date| date.month_first));
    all.iter().position(|date| date.year_first.is_some()).filter(|_| !is_settled)
}

/// Adds a column of times to the dates that have none.
fn add_times(dates: &mut [Option<Date>], table: &Table, column: usize, account: &mut Account) {
    if dates.iter().flatten().any(|date| date.unix() % 86_400 != 0) {
        return;
    }
    for (date, row) in
        dates.iter_mut().zip(&table.rows).filter(|(_, row)| !is_missing(row.get(column)))
    {
        match time(row.get(column)) {
            Some(seconds) => *date = date.and_then(|date| Date::from_unix(date.unix() + seconds)),
            None => account.warn(format!(
                "some times in {} could not be read. Write them as 14:30",
                table.describe(column)
            )),
        }
    }
}
