//! What a mail program shows of an invitation (RFC 5545).

use itertools::Itertools;

const SHOWN: [&str; 3] = ["SUMMARY", "LOCATION", "DESCRIPTION"];

pub(super) fn to_text(calendar: &str) -> String {
    let unfolded = calendar.replace('\r', "").replace("\n ", "").replace("\n\t", "");
    let values = unfolded.lines().filter_map(shown_value).join("\n");
    values.replace("\\n", "\n").replace("\\N", "\n").replace('\\', "")
}

/// A line is `NAME;PARAMETERS:VALUE`, and a quoted parameter may hold a colon.
fn shown_value(line: &str) -> Option<&str> {
    let mut is_quoted = false;
    let (head, value) = line.split_once(|c| {
        is_quoted ^= c == '"';
        c == ':' && !is_quoted
    })?;
    let name = head.split(';').next()?;
    SHOWN.iter().any(|shown| shown.eq_ignore_ascii_case(name)).then_some(value)
}
