//! By default SpamAssassin replaces a spam with a mail of two parts: its report, and the original.

use super::headers::Headers;
use super::{body, transfer};
use spamlab_versions::TextRules;

/// About what a mail program shows of a text before it is opened.
const OPENING_BYTES: usize = 200;

/// The mail inside, if this mail is such a wrapper.
pub(super) fn original(outer: &Headers, content: &[u8]) -> Option<Vec<u8>> {
    let content_type = outer.typed("content-type")?;
    let mut parts = body::parts(content, content_type.attribute("boundary")?);
    let (report, attached, None) = (parts.next()?, parts.next()?, parts.next()) else {
        return None;
    };
    let (headers, attached) = Headers::of_part(attached);
    let is_original = headers.typed("content-type")?.attribute("x-spam-type") == Some("original");
    // Its early versions mark the part only by this description.
    let is_described = headers.get("content-description").map(<[u8]>::trim_ascii)
        == Some(b"original message before SpamAssassin");
    ((is_original || is_described) && is_report(outer, report))
        .then(|| transfer::decode(attached, &headers, TextRules::default()).into_owned())
}

/// A spammer could attach a harmless "original" to be judged in place of the spam. So the part that
/// the reader sees must be plain text, and must be announced as spam.
fn is_report(outer: &Headers, part: &[u8]) -> bool {
    let (headers, content) = Headers::of_part(part);
    let says_spam = |text: &[u8]| {
        let opening = text[..text.len().min(OPENING_BYTES)].to_ascii_lowercase();
        memchr::memmem::find(&opening, b"spam").is_some()
    };
    let text = transfer::decode(content, &headers, TextRules::default());
    let kind = headers.get("content-type").map(|kind| kind.trim_ascii().to_ascii_lowercase());
    kind.is_none_or(|kind| kind.starts_with(b"text/plain"))
        && (says_spam(&text) || outer.get("subject").is_some_and(says_spam))
}
