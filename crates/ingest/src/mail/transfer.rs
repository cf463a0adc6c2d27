//! Base64 and quoted-printable. mail-parser's decoders give up on a whole part at its first
//! fault, and spam is full of faults, so they are given only what they can take.

use std::borrow::Cow;

use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::quoted_printable::quoted_printable_decode_char;

use crate::decode::line_length;

pub(super) fn decode<'a>(body: &'a [u8], encoding: Option<&[u8]>) -> Cow<'a, [u8]> {
    let is =
        |name: &[u8]| encoding.is_some_and(|value| value.trim_ascii().eq_ignore_ascii_case(name));
    if is(b"base64") {
        base64(body).map_or(body.into(), Cow::Owned)
    } else if is(b"quoted-printable") {
        quoted_printable(body).into()
    } else {
        body.into()
    }
}

/// A mailing list may have added a footer in plain text.
fn base64(body: &[u8]) -> Option<Vec<u8>> {
    let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
    let mut end = 0;
    while end < body.len() {
        let line = &body[end..end + line_length(&body[end..])];
        if !line.trim_ascii().iter().all(is_base64) {
            break;
        }
        end += line.len();
    }
    let mut bytes = base64_decode(&body[..end])?;
    if end < body.len() {
        bytes.push(b'\n');
        bytes.extend_from_slice(&body[end..]);
    }
    Some(bytes)
}

/// An `=` that starts no escape stands for itself.
fn quoted_printable(mut rest: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(rest.len());
    while let Some(at) = memchr::memchr(b'=', rest) {
        bytes.extend_from_slice(&rest[..at]);
        rest = &rest[at + 1..];
        let padding = rest.iter().take_while(|&&byte| byte == b' ' || byte == b'\t').count();
        if let [high, low, after @ ..] = rest
            && let Some(byte) = quoted_printable_decode_char(*high, *low)
        {
            bytes.push(byte);
            rest = after;
        } else if matches!(rest.get(padding), None | Some(b'\r' | b'\n')) {
            rest = &rest[line_length(rest)..];
        } else {
            bytes.push(b'=');
        }
    }
    bytes.extend_from_slice(rest);
    bytes
}
