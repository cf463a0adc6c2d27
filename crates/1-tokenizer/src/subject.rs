/// In bytes. A longer first line is a paragraph.
const LONGEST_SUBJECT: usize = 400;

/// Divides a text into its subject, which may be empty, and its body.
///
/// The subject is a first line that a blank line follows, or that starts with `Subject:`.
pub fn subject_and_body(text: &str) -> (&str, &str) {
    let start = &text[..text.floor_char_boundary(LONGEST_SUBJECT)];
    let Some(end) = start.find('\n') else { return ("", text) };
    let line = &text[..end];
    let rest = &text[end + 1..];
    let has_subject = line.starts_with("Subject:") || rest.starts_with(['\n', '\r']);
    if has_subject { (line, rest) } else { ("", text) }
}
