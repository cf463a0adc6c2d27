//! The line that starts each mail of an mbox.

use crate::decode::line_length;

/// Enough to hold a `From ` line and the start of the next.
pub(super) const LOOK_AHEAD: usize = 1100;

pub(crate) fn starts_with_envelope(bytes: &[u8]) -> bool {
    is_envelope(without_lead(bytes))
}

pub(super) fn without_lead(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start()
}

/// Not every program quotes a sentence that starts with "From ", so the line must also have a
/// time in it or be no sentence, and a header must follow.
pub(super) fn is_envelope(bytes: &[u8]) -> bool {
    let Some(rest) = bytes.strip_prefix(b"From ") else { return false };
    let rest = &rest[..rest.len().min(LOOK_AHEAD - 5)];
    let (line, next) = rest.split_at(line_length(rest));
    let is_time =
        |five: &[u8]| matches!(five, [b'0'..=b'9', b'0'..=b'9', b':', b'0'..=b'9', b'0'..=b'9']);
    let name =
        next.iter().take_while(|&&b| b.is_ascii_alphanumeric() || b == b'-' || b == b'_').count();
    let is_header = name > 0 && next.get(name) == Some(&b':') || next.starts_with(b">From ");
    let is_bare = !line.trim_ascii().contains(&b' ')
        && (line.contains(&b'@') || line.contains(&b'-') || line.trim_ascii().is_empty());
    is_header && (is_bare || line.windows(5).any(is_time))
}
