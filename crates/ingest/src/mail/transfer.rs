//! Undoes base64 and quoted-printable, however faulty they are.

use std::borrow::Cow;

use encodify::{base64, qp};
use itertools::Itertools;

use super::headers::MimePart;

/// The decoded body, which is borrowed unless it was encoded, and any plain text that followed it.
pub(super) fn decode<'a>(part: &MimePart<'a>) -> (Cow<'a, [u8]>, &'a [u8]) {
    // The name may come with quotes, a semicolon or comments in brackets.
    let mut name = part.get("content-transfer-encoding").unwrap_or_default().to_ascii_lowercase();
    let mut depth = 0;
    name.retain(|&byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth <= 0
    });
    let mut words = name.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'-');
    match words.find(|word| !word.is_empty()) {
        Some(b"base64") => {
            let (encoded, footer) = split_off_footer(part.body);
            (lenient_base64(encoded).into(), footer)
        }
        Some(b"quoted-printable") => (quoted_printable(part.body).into(), b""),
        _ => (part.body.into(), b""),
    }
}

/// Mailing lists add a plain footer even to a base64 body. It starts at the first line that is not
/// base64, if over a tenth of the bytes from there on are spaces and punctuation, as in prose.
fn split_off_footer(body: &[u8]) -> (&[u8], &[u8]) {
    let is_stray = |byte: &u8| !is_base64(byte) && !b"\r\n".contains(byte);
    let lines = body.split_inclusive(|&byte| byte == b'\n');
    let encoded = lines.take_while(|line| base64::MIME.decoded_len(line).is_ok());
    let (encoded, rest) = body.split_at(encoded.map(<[u8]>::len).sum());
    let is_prose = rest.iter().filter(|byte| is_stray(byte)).count() * 10 > rest.len();
    if is_prose { (encoded, rest) } else { (body, b"") }
}

/// Characters outside the alphabet are ignored (RFC 2045, section 6.8).
pub(super) fn lenient_base64(encoded: &[u8]) -> Vec<u8> {
    let symbols = encoded.iter().copied().filter(is_base64).collect_vec();
    let mut decoded = Vec::new();
    for run in symbols.split(|&byte| byte == b'=') {
        // One symbol that is left over stands for no byte.
        let whole = &run[..run.len() - usize::from(run.len() % 4 == 1)];
        decoded.extend(base64::MIME.decode(whole).unwrap_or_default());
    }
    decoded
}

fn is_base64(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+/=".contains(byte)
}

fn quoted_printable(body: &[u8]) -> Vec<u8> {
    // The decoder would drop a line end that is only `\r`, and so join two words.
    let mut lines = body.to_vec();
    for at in memchr::memchr_iter(b'\r', body) {
        if !matches!(body.get(at + 1), Some(b'\n' | b'\r')) {
            lines[at] = b'\n';
        }
    }
    qp::BODY.decode(&lines).map_or_else(|_| body.to_vec(), Cow::into_owned)
}
