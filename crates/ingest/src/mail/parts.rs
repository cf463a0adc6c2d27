//! Divides a multipart body. mail-parser's own walk gives no text where a boundary or the headers
//! are missing.

use memchr::memmem;

use crate::decode::line_length;

/// What lies between the lines `--boundary`, up to `--boundary--` or the end.
pub(super) fn between<'a>(
    body: &'a [u8],
    boundary: &str,
) -> impl Iterator<Item = &'a [u8]> + use<'a> {
    let marker = format!("--{boundary}");
    let length = marker.len();
    let marks = memmem::find_iter(body, &marker).into_owned();
    let mut marks = marks.filter(move |&at| {
        let after = &body[at + length..];
        let after = after.strip_prefix(b"--").unwrap_or(after);
        starts_line(body, at) && after.first().is_none_or(u8::is_ascii_whitespace)
    });
    let mut mark = marks.next();
    std::iter::from_fn(move || {
        let after = mark.map(|at| at + length).filter(|&at| !body[at..].starts_with(b"--"))?;
        mark = marks.next();
        let part = body.get(after..mark.unwrap_or(body.len()))?;
        Some(&part[line_length(part)..])
    })
}

/// The parts at every depth at once: what lies between any lines that start with `--`.
pub(super) fn flattened(body: &[u8]) -> impl Iterator<Item = &[u8]> {
    let marks = memmem::find_iter(body, b"--").filter(|&at| starts_line(body, at));
    let mut start = 0;
    marks.chain([body.len()]).map(move |end| {
        let part = &body[start..end];
        start = end + line_length(&body[end..]);
        part
    })
}

fn starts_line(body: &[u8], at: usize) -> bool {
    at == 0 || matches!(body[at - 1], b'\n' | b'\r')
}
