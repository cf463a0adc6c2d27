//! Parses dates in the usual formats. A time with no zone is taken as UTC.

use std::ops::Range;

use chrono::{Datelike, NaiveDate, NaiveDateTime};
use spamlab_corpus::Date;

/// The date that a text means under each order of day, month and year.
#[derive(Clone, Copy, Default)]
pub(crate) struct DateOptions {
    pub day_first: Option<Date>,
    pub month_first: Option<Date>,
    /// Only for three numbers of two digits, which may also start with the year.
    pub year_first: Option<Date>,
}

impl DateOptions {
    fn certain(date: Option<Date>) -> DateOptions {
        DateOptions { day_first: date, month_first: date, year_first: None }
    }

    /// With the day first, if that is possible.
    pub(crate) fn usual(self) -> Option<Date> {
        self.day_first.or(self.month_first)
    }
    pub(crate) fn is_ambiguous(self) -> bool {
        self.day_first.zip(self.month_first).is_some_and(|(a, b)| a != b)
    }
}

/// A date that can be read in only one way.
pub(crate) fn unambiguous_date(text: &str) -> Option<Date> {
    date_options(text).filter(|date| !date.is_ambiguous())?.usual()
}

pub(crate) fn date_options(text: &str) -> Option<DateOptions> {
    if text.len() > 80 {
        return None;
    }
    let exact = || Date::from_unix(chrono::DateTime::parse_from_rfc3339(text).ok()?.timestamp());
    if let date @ Some(_) = exact().or_else(|| from_digits(text)).or_else(|| from_number(text)) {
        return Some(DateOptions::certain(date));
    }
    let parts = Parts::of(text)?;
    let date = |year: &str, month: u32, day: &str| {
        let year = match (year.len(), year.parse().ok()?) {
            (2, year @ ..70) => year + 2000,
            (2, year) => year + 1900,
            (4, year) => year,
            _ => return None,
        };
        let midnight =
            NaiveDate::from_ymd_opt(year, month, day.parse().ok()?)?.and_hms_opt(0, 0, 0)?;
        Date::from_unix(midnight.and_utc().timestamp() + parts.seconds)
    };
    let certain = match (parts.month, &parts.numbers[..]) {
        (Some(month), &[year, day]) if year.len() == 4 => date(year, month, day),
        (Some(month), &[day, year]) => date(year, month, day),
        (None, &[year, month, day]) if year.len() == 4 => date(year, month.parse().ok()?, day),
        (None, &[all]) if all.len() == 8 => date(&all[..4], all[4..6].parse().ok()?, &all[6..]),
        (None, &[first, middle, last]) => {
            let month = middle.parse().ok()?;
            return Some(DateOptions {
                day_first: date(last, month, first),
                month_first: date(last, first.parse().ok()?, middle),
                year_first: date(first, month, last).filter(|_| last.len() == 2),
            });
        }
        _ => return None,
    };
    Some(DateOptions::certain(certain))
}

/// A time without a date, such as `10:30 PM` or a spreadsheet's fraction of a day, in seconds since
/// midnight.
pub(crate) fn time(text: &str) -> Option<i64> {
    let share = text.parse().ok().filter(|share: &f64| (0.0..1.0).contains(share));
    let clock = || Parts::of(text).filter(|parts| text.contains(':') && parts.numbers.is_empty());
    share.map(|share| (share * 86_400.0).round() as i64).or_else(|| Some(clock()?.seconds))
}

/// A date and its time as digits alone: `202403251430`, `20240325T143000Z`. Read as Unix time, they
/// would give another plausible date.
fn from_digits(text: &str) -> Option<Date> {
    let text = text.strip_suffix(".0").or(text.strip_suffix('Z')).unwrap_or(text);
    let (day, time) = text.split_at_checked(8)?;
    let time = time.strip_prefix(['T', ' ', '_', '-']).unwrap_or(time);
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    // Hours, then perhaps minutes, seconds and milliseconds.
    if ![2, 4, 6, 9].contains(&time.len()) || !is_digits(day) || !is_digits(time) {
        return None;
    }
    let moment =
        NaiveDateTime::parse_from_str(&format!("{day}{time:0<6.6}"), "%Y%m%d%H%M%S").ok()?;
    Date::from_unix(moment.and_utc().timestamp()).filter(|_| (1970..2100).contains(&moment.year()))
}

/// A spreadsheet's days since 1900, or seconds, milliseconds and so on since 1970.
fn from_number(text: &str) -> Option<Date> {
    // From 1982 to 2039. Other numbers may be dates in digits, such as 2403251430 and 250320241430.
    const PLAUSIBLE_SECONDS: Range<f64> = 4e8..2.2e9;
    let number: f64 = text.parse().ok()?;
    let seconds = match number {
        25_569.0..73_000.0 => (number - 25_569.0) * 86_400.0,
        _ => [1.0, 1e3, 1e6, 1e9]
            .iter()
            .map(|unit| number / unit)
            .find(|s| PLAUSIBLE_SECONDS.contains(s))?
            .floor(),
    };
    Date::from_unix(seconds.round() as i64)
}

/// The parts of a date, in whatever order they were written.
#[derive(Default)]
struct Parts<'a> {
    numbers: Vec<&'a str>,
    month: Option<u32>,
    /// Since midnight UTC.
    seconds: i64,
}

impl<'a> Parts<'a> {
    fn of(mut text: &'a str) -> Option<Parts<'a>> {
        const MONTHS: &str =
            "january february march april may june july august september october november december";
        const OTHER_WORDS: &str =
            "monday tuesday wednesday thursday friday saturday sunday t z st nd rd th at of uhr";

        // A comment such as "(PDT)" repeats the offset.
        text = text.split('(').next()?;
        let mut parts = Parts::default();
        let mut clock = None;
        let mut offset = None;
        while let Some(first) = text.chars().next() {
            if first.is_ascii_digit() {
                let number = take(&mut text, char::is_ascii_digit);
                if text.starts_with(':') && clock.is_none() {
                    clock = Some(time_of_day(number, &mut text)?);
                } else {
                    parts.numbers.push(number);
                }
            } else if first.is_ascii_alphabetic() {
                let word = take(&mut text, char::is_ascii_alphabetic).to_ascii_lowercase();
                let is_spelled =
                    |name: &str| name == word || word.len() >= 3 && name.starts_with(&word);
                let month = MONTHS.split(' ').position(is_spelled);
                let may_be_zone = clock.is_some() && word.len() <= 4;
                if month.is_none() && !may_be_zone && !OTHER_WORDS.split(' ').any(is_spelled) {
                    return None;
                }
                parts.month = parts.month.or(month.map(|month| month as u32 + 1));
                offset = offset.or(hours_ahead(&word).map(|hours| hours * 3600));
                match word.as_str() {
                    "am" => clock = Some(clock? % 43_200),
                    "pm" => clock = Some(clock? % 43_200 + 43_200),
                    _ => {}
                }
            } else {
                text = &text[first.len_utf8()..];
                if clock.is_some() && !parts.numbers.is_empty() && matches!(first, '+' | '-') {
                    offset = Some(if first == '-' { -1 } else { 1 } * zone_offset(&mut text)?);
                }
            }
        }
        parts.seconds = clock.unwrap_or(0) - offset.unwrap_or(0);
        Some(parts)
    }
}

/// How far a named zone is ahead of UTC.
fn hours_ahead(zone: &str) -> Option<i64> {
    Some(match zone {
        "edt" => -4,
        "est" | "cdt" => -5,
        "cst" | "mdt" => -6,
        "mst" | "pdt" => -7,
        "pst" => -8,
        "bst" | "cet" => 1,
        "cest" => 2,
        _ => return None,
    })
}

/// In seconds, from a `rest` that starts `02`, `0200` or `02:00`.
fn zone_offset(rest: &mut &str) -> Option<i64> {
    let digits = take(rest, |c| c.is_ascii_digit() || *c == ':').replace(':', "");
    let number = i64::from(digits.parse::<u16>().ok()?);
    Some(if digits.len() > 2 { number / 100 * 3600 + number % 100 * 60 } else { number * 3600 })
}

/// Seconds since midnight, from the hour and a `rest` that starts `:30` or `:30:59.123`.
fn time_of_day(hour: &str, rest: &mut &str) -> Option<i64> {
    let mut fields = take(rest, |c| c.is_ascii_digit() || *c == ':').split(':').skip(1);
    let below = |text: &str, limit| text.parse::<i64>().ok().filter(|&number| number < limit);
    let minute = below(fields.next()?, 60)?;
    let second = below(fields.next().unwrap_or("0"), 61)?;
    if let Some(fraction) = rest.strip_prefix('.') {
        *rest = fraction.trim_start_matches(|c: char| c.is_ascii_digit());
    }
    Some(below(hour, 24)? * 3600 + minute * 60 + second)
}

fn take<'a>(text: &mut &'a str, wanted: impl Fn(&char) -> bool) -> &'a str {
    let taken;
    (taken, *text) = text.split_at(text.find(|c| !wanted(&c)).unwrap_or(text.len()));
    taken
}
