//! Filters out implausible dates.

use itertools::Itertools;
use spamlab_corpus::{Date, Message};

const YEAR: i64 = 31_557_600;

/// A date is plausible from 1980 to 2100, unless it is over five years from all but 1% of the
/// others. Today's date plays no part, so that a split never changes.
pub(crate) fn plausible(messages: &[Message]) -> Vec<Option<Date>> {
    let possible = |message: &Message| {
        message.date.filter(|date| (10 * YEAR..130 * YEAR).contains(&date.unix()))
    };
    let times =
        messages.iter().filter_map(possible).map(Date::unix).sorted_unstable().collect_vec();
    let usual = |date: &Date| {
        let margin = times.len() / 100;
        (times[margin] - 5 * YEAR..=times[times.len() - 1 - margin] + 5 * YEAR)
            .contains(&date.unix())
    };
    messages.iter().map(|message| possible(message).filter(usual)).collect()
}
