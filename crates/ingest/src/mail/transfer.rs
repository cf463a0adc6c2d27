//! mail-parser decodes base64 and quoted-printable, but gives up on a whole part at one fault. Spam
//! has faults, and mailing lists add plain footers, so it is then given the part in pieces.

use std::borrow::Cow;

use mail_parser::decoders::base64::base64_decode;
use mail_parser::parsers::MessageStream;

use crate::options::TextRules;

pub(super) fn decode<'a>(
    body: &'a [u8],
    encoding: Option<&[u8]>,
    rules: TextRules,
) -> Cow<'a, [u8]> {
    match &encoding.unwrap_or_default().trim_ascii().to_ascii_lowercase()[..] {
        b"base64" => base64(body, rules).into(),
        b"quoted-printable" => quoted_printable(body).into(),
        _ => body.into(),
    }
}

fn base64(body: &[u8], rules: TextRules) -> Vec<u8> {
    let is_refused = |text: &[u8]| rules == TextRules::First && text.trim_ascii().contains(&b' ');
    let decoded = |text| base64_decode(text).filter(|_| !is_refused(text));
    decoded(body).unwrap_or_else(|| {
        let lines = body.split_inclusive(|&byte| byte == b'\n');
        let sound = lines.take_while(|line| decoded(line).is_some());
        let (encoded, footer) = body.split_at(sound.map(<[u8]>::len).sum());
        [&base64_decode(encoded).unwrap_or_default()[..], b"\n", footer].concat()
    })
}

fn quoted_printable(body: &[u8]) -> Vec<u8> {
    // It would drop a line end that is only `\r`, and so join two words.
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
