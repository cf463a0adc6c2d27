//! The line that starts each mail of an mbox.

use itertools::Itertools;

use super::headers::MimePart;
use crate::decode::line_length;
use crate::paths::is_in;

/// Enough to hold a `From ` line and the start of the next.
pub(super) const LOOK_AHEAD: usize = 1100;

pub(crate) fn starts_with_envelope(bytes: &[u8]) -> bool {
    is_envelope(trim_bom_and_space(bytes))
}

pub(super) fn trim_bom_and_space(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start()
}

/// Not every program quotes a body line that starts with "From ", so that prefix alone does not
/// start a mail. It does if a mail's headers follow, whatever the form of its date.
pub(super) fn is_envelope(bytes: &[u8]) -> bool {
    let Some(rest) = bytes.strip_prefix(b"From ") else { return false };
    let rest = &rest[..rest.len().min(LOOK_AHEAD - 5)];
    let (line, next) = rest.split_at(line_length(rest));
    if !starts_with_header(next) {
        return false;
    }
    let line = String::from_utf8_lossy(line);
    let words = line.split_whitespace().collect_vec();
    let has_digit = words.iter().any(|word| word.contains(|c: char| c.is_ascii_digit()));
    let has_seconds =
        words.iter().skip(1).any(|word| is_time(word) && word.matches(':').count() > 1);
    // `From : Ann` is a header in an obsolete form.
    let has_sender = words.first().is_some_and(|word| !word.starts_with(':') && !is_time(word));
    let is_dated = has_seconds && words.iter().any(|word| is_year(word));
    let has_headers = || MimePart::split(next).well_known() >= 2;
    is_usual_envelope(&words)
        || has_sender && (is_dated || (has_digit || words.len() == 1) && has_headers())
}

/// Whether the line has the usual mbox date, or a sender with either no date or a time and a year.
fn is_usual_envelope(words: &[&str]) -> bool {
    let has_date = words.array_windows().any(|[weekday, month, _, time]| {
        is_in("Mon Tue Wed Thu Fri Sat Sun", weekday) && month.len() == 3 && is_time(time)
    });
    let has_sender =
        words.first().is_none_or(|word| word.contains('@') || is_in("- MAILER-DAEMON", word));
    let is_dated = words.iter().any(|word| is_time(word)) && words.iter().any(|word| is_year(word));
    has_date || has_sender && (words.len() <= 1 || is_dated)
}

fn starts_with_header(line: &[u8]) -> bool {
    let name =
        line.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte)).count();
    name > 0 && line.get(name) == Some(&b':') || line.starts_with(b">From ")
}

fn is_time(word: &str) -> bool {
    word.starts_with(char::is_numeric) && word.contains(':')
}

fn is_year(word: &str) -> bool {
    word.len() == 4 && word.parse::<u16>().is_ok()
}
