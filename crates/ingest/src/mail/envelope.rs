//! The line that starts each mail of an mbox.

use crate::decode::line_length;
use crate::paths::is_in;

/// Enough to hold a `From ` line and the start of the next.
pub(super) const LOOK_AHEAD: usize = 1100;

pub(crate) fn starts_with_envelope(bytes: &[u8]) -> bool {
    is_envelope(without_lead(bytes))
}

pub(super) fn without_lead(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start()
}

/// Not every program quotes a sentence that starts with "From ". So a header must follow, and the
/// line must hold a date as mboxes write it, or a sender with no date or with a time and a year.
pub(super) fn is_envelope(bytes: &[u8]) -> bool {
    let Some(rest) = bytes.strip_prefix(b"From ") else { return false };
    let rest = &rest[..rest.len().min(LOOK_AHEAD - 5)];
    let (line, next) = rest.split_at(line_length(rest));
    let name =
        next.iter().take_while(|&&b| b.is_ascii_alphanumeric() || b == b'-' || b == b'_').count();
    let is_header = name > 0 && next.get(name) == Some(&b':') || next.starts_with(b">From ");

    let line = String::from_utf8_lossy(line);
    let words: Vec<&str> = line.split_whitespace().collect();
    let is_time = |word: &&str| word.starts_with(char::is_numeric) && word.contains(':');
    let is_year = |word: &&str| word.len() == 4 && word.parse::<u16>().is_ok();
    let has_date = words.array_windows().any(|[weekday, month, _, time]| {
        is_in("Mon Tue Wed Thu Fri Sat Sun", weekday) && month.len() == 3 && is_time(time)
    });
    let has_sender =
        words.first().is_none_or(|word| word.contains('@') || is_in("- MAILER-DAEMON", word));
    let is_dated = words.iter().any(is_time) && words.iter().any(is_year);
    is_header && (has_date || has_sender && (words.len() <= 1 || is_dated))
}
