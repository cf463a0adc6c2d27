//! Finds where a part's headers and its body are. Only the few headers that are needed are parsed.

use encodify::rfc2047;

use itertools::Itertools;
use mail_parser::parsers::MessageStream;
use mail_parser::{Addr, ContentType, HeaderValue};
use spamlab_corpus::Date;

use super::charset;
use crate::ReadContext;
use crate::dates::unambiguous_date;
use crate::decode::{decode, line_length, starts_in_any_case};

/// A whole mail, or one MIME part of it.
pub(super) struct MimePart<'a> {
    /// Names and values. A value keeps its line ends, which mail-parser expects.
    headers: Vec<(&'a [u8], &'a [u8])>,
    pub body: &'a [u8],
}

/// Far more than a mail has. Whatever follows them is read as the body.
const MOST_HEADERS: usize = 10_000;

impl<'a> MimePart<'a> {
    fn without_headers(body: &'a [u8]) -> Self {
        MimePart { headers: Vec::new(), body }
    }

    /// A text that only starts like a mail, with "Note: " or "Date: tomorrow", has no headers.
    pub(super) fn of_mail(text: &'a [u8]) -> Self {
        let bytes = text.trim_ascii_start();
        let mail = MimePart::split(bytes);
        let known = mail.well_known();
        if mail.headers.first().is_some_and(|(name, _)| name.eq_ignore_ascii_case(b"subject")) {
            // Enron-Spam's body starts on the second line, and may look like headers itself.
            let block = &bytes[..bytes.len() - mail.body.len()];
            let closed = [&b"\n\n"[..], b"\n\r\n", b"\r\r"].iter().any(|end| block.ends_with(end));
            let folded_only = mail.header_count() == 1;
            if !closed || known < 2 && !folded_only {
                let (line, body) = bytes.split_at(line_length(bytes));
                return MimePart { body, ..MimePart::split(line) };
            }
        }
        let has_key_header =
            ["subject", "content-type", "received"].iter().any(|name| mail.get(name).is_some());
        if known >= 2 || has_key_header { mail } else { MimePart::without_headers(text) }
    }

    /// One of a multipart's parts. A careless sender starts the body at once.
    pub(super) fn of_multipart(bytes: &'a [u8]) -> Self {
        let part = MimePart::split(bytes);
        let is_mime = part.headers.iter().any(|(name, _)| starts_in_any_case(name, "content-"));
        if is_mime { part } else { MimePart::without_headers(bytes) }
    }

    /// Headers end at an empty line, or at a line that is not one.
    pub(super) fn split(mut rest: &'a [u8]) -> Self {
        let mut headers = Vec::with_capacity(32);
        while !rest.is_empty() && headers.len() < MOST_HEADERS {
            let mut end = line_length(rest);
            if matches!(rest[0], b'\r' | b'\n') {
                return MimePart { headers, body: &rest[end..] };
            }
            let Some(name) = name_of(rest) else {
                match distance_to_next_header(rest).filter(|_| headers.len() >= 3) {
                    Some(distance) => rest = &rest[distance..],
                    None => break,
                }
                continue;
            };
            while matches!(rest.get(end), Some(b' ' | b'\t')) {
                end += line_length(&rest[end..]);
            }
            headers.push((name.trim_ascii_end(), &rest[name.len() + 1..end]));
            rest = &rest[end..];
        }
        MimePart { headers, body: rest }
    }

    pub(super) fn header_count(&self) -> usize {
        self.headers.len()
    }

    /// How many headers are of the kinds that nearly every mail has.
    pub(super) fn well_known(&self) -> usize {
        self.headers.iter().filter(|(name, _)| is_well_known(name)).count()
    }

    pub(super) fn get(&self, wanted: &str) -> Option<&'a [u8]> {
        let (_, value) =
            self.headers.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted.as_bytes()))?;
        Some(value)
    }

    pub(super) fn trimmed(&self, name: &str) -> Option<&'a [u8]> {
        Some(self.get(name)?.trim_ascii())
    }

    /// A header such as `Content-Type`: a kind, and attributes.
    pub(super) fn typed(&self, name: &str) -> Option<ContentType<'static>> {
        // mail-parser joins the pieces of an attribute (`name*1=`) in quadratic time. Without its
        // star, a piece is an attribute of its own.
        const MOST_STARS: usize = 200;
        let mut value = self.get(name)?.to_vec();
        for star in value.iter_mut().filter(|byte| **byte == b'*').skip(MOST_STARS) {
            *star = b'_';
        }
        MessageStream::new(&value).parse_content_type().into_owned().into_content_type()
    }

    pub(super) fn sender(&self, cx: ReadContext) -> Option<String> {
        address(&decode(self.get("from")?, cx.encoding, &mut 0))
    }

    /// The sender sets `Date` and may lie; the top `Received` is stamped by the reader's server.
    pub(super) fn date(&self) -> Option<Date> {
        let stamp = self.get("received").and_then(|value| value.rsplit(|&b| b == b';').next());
        stamp.and_then(date).or_else(|| date(self.get("date")?))
    }

    pub(super) fn all_but_subject(&self, cx: ReadContext, undecodable: &mut usize) -> String {
        let others = self.headers.iter().filter(|(name, _)| !name.eq_ignore_ascii_case(b"subject"));
        let line = |&(name, value): &(&[u8], &[u8])| {
            format!("{}: {}", String::from_utf8_lossy(name), unfolded(value, cx, undecodable))
        };
        others.map(line).join("\n")
    }
}

/// A header's value on one line, with its `=?utf-8?…?=` words decoded.
pub(super) fn unfolded(value: &[u8], cx: ReadContext, undecodable: &mut usize) -> String {
    let text = decode(value, cx.encoding, undecodable);
    let decode_word = |charset: &[u8], bytes: &[u8], out: &mut String| {
        out.push_str(&charset::decode_as(bytes, str::from_utf8(charset).ok(), cx, &mut 0));
    };
    rfc2047::decode_text(text.as_bytes(), decode_word).replace(['\n', '\r'], " ")
}

/// Joins folded lines, and ends them as mail-parser expects.
fn one_line(text: &str) -> String {
    let lines = text.split(['\n', '\r']).map(str::trim_ascii);
    lines.filter(|line| !line.is_empty()).join(" ") + "\n"
}

/// The address in `Ann <ann@example.org>`, or else the whole value, in lower case.
pub(crate) fn address(value: &str) -> Option<String> {
    let line = one_line(value);
    let parsed = MessageStream::new(line.as_bytes()).parse_address();
    let found = parsed.as_address().and_then(|list| list.iter().find_map(Addr::address));
    Some(found.unwrap_or(&line).trim().to_lowercase()).filter(|sender| !sender.is_empty())
}

fn date(value: &[u8]) -> Option<Date> {
    let line = one_line(str::from_utf8(value).ok()?);
    match MessageStream::new(line.as_bytes()).parse_date() {
        HeaderValue::DateTime(date) if date.is_valid() => Date::from_unix(date.to_timestamp()),
        // A mail that was typed or made by a script may use any date format.
        _ => unambiguous_date(line.trim()),
    }
}

/// All before the colon. In an obsolete form, that ends with space (RFC 5322, section 4.5).
fn name_of(line: &[u8]) -> Option<&[u8]> {
    let length = line.iter().take(100).position(|&b| b == b':' || !b.is_ascii_graphic())?;
    let colon = length + line[length..].iter().position(|b| !b" \t".contains(b))?;
    (length > 0 && line[colon] == b':').then(|| &line[..colon])
}

fn is_well_known(name: &[u8]) -> bool {
    #[rustfmt::skip]
    const NAMES: [&str; 13] = ["received", "from", "to", "subject", "date", "return-path", "cc",
        "delivered-to", "message-id", "content-type", "mime-version", "content-transfer-encoding", "reply-to"];
    NAMES.iter().any(|known| name.trim_ascii_end().eq_ignore_ascii_case(known.as_bytes()))
}

/// Spam tools break long headers without indenting the rest. Such lines are skipped if a well-known
/// header follows them before any empty line.
fn distance_to_next_header(bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    for _ in 0..10 {
        at += line_length(&bytes[at..]);
        match bytes.get(at)? {
            b'\r' | b'\n' => break,
            _ if name_of(&bytes[at..]).is_some_and(is_well_known) => return Some(at),
            _ => {}
        }
    }
    None
}
