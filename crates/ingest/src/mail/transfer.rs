//! mail-parser decodes base64 and quoted-printable, but gives up on a whole part at one fault. Spam
//! has faults, and mailing lists add plain footers, so it is then given the part in pieces.

use std::borrow::Cow;

use mail_parser::decoders::base64::base64_decode;
use mail_parser::parsers::MessageStream;

use super::headers::Headers;
use spamlab_versions::TextRules;

pub(super) fn decode<'a>(body: &'a [u8], headers: &Headers, rules: TextRules) -> Cow<'a, [u8]> {
    let stated = headers.get("content-transfer-encoding").unwrap_or_default().to_ascii_lowercase();
    // The name may come with a semicolon, quotes or a comment.
    let mut words = stated.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'-');
    let encoding = match rules.repairs_faulty_mail() {
        true => words.find(|word| matches!(*word, b"base64" | b"quoted-printable")),
        false => Some(stated.trim_ascii()),
    };
    match encoding {
        Some(b"base64") => base64(body, rules).into(),
        Some(b"quoted-printable") if rules.repairs_faulty_mail() => {
            quoted_printable(&with_strays_escaped(body)).into()
        }
        Some(b"quoted-printable") => quoted_printable(body).into(),
        _ => body.into(),
    }
}

/// An `=` that starts no escape is literal, as in a link. mail-parser would take the next two
/// letters for hex digits, even across a line end.
fn with_strays_escaped(body: &[u8]) -> Vec<u8> {
    let mut pieces = body.split(|&byte| byte == b'=').peekable();
    let mut escaped = pieces.next().unwrap_or_default().to_vec();
    while let Some(piece) = pieces.next() {
        let is_escape = piece.get(..2).is_some_and(|two| two.iter().all(u8::is_ascii_hexdigit));
        let is_line_break = match piece.iter().find(|byte| !b" \t".contains(byte)) {
            Some(next) => b"\r\n".contains(next),
            None => pieces.peek().is_none(),
        };
        escaped.extend(if is_escape || is_line_break { &b"="[..] } else { b"=3D" });
        escaped.extend(piece);
    }
    escaped
}

fn base64(body: &[u8], rules: TextRules) -> Vec<u8> {
    let is_refused = |text: &[u8]| !rules.reads_as_shown() && text.trim_ascii().contains(&b' ');
    let decoded = |text| base64_decode(text).filter(|_| !is_refused(text));
    decoded(body).unwrap_or_else(|| {
        let lines = body.split_inclusive(|&byte| byte == b'\n');
        let valid = lines.take_while(|line| decoded(line).is_some());
        let (encoded, footer) = body.split_at(valid.map(<[u8]>::len).sum());
        [&base64_decode(encoded).unwrap_or_default()[..], b"\n", footer].concat()
    })
}

fn quoted_printable(body: &[u8]) -> Vec<u8> {
    // mail-parser would drop a line end that is only `\r`, and so join two words.
    let mut body = body.to_vec();
    for at in memchr::memchr_iter(b'\r', &body).collect::<Vec<_>>() {
        if !matches!(body.get(at + 1), Some(b'\n' | b'\r')) {
            body[at] = b'\n';
        }
    }
    let decoded = |text: &[u8]| {
        let (end, bytes) = MessageStream::new(text).decode_quoted_printable_mime(b"");
        (end != usize::MAX).then(|| bytes.into_owned())
    };
    decoded(&body).unwrap_or_else(|| {
        let pieces = body.chunk_by(|&a, &b| a != b'\n' && [a, b] != *b"==");
        pieces.flat_map(|piece| decoded(piece).unwrap_or_else(|| piece.to_vec())).collect()
    })
}
