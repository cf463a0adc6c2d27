//! By default SpamAssassin replaces a spam with a mail of two parts: its report, and the original.

use super::body::media_type;
use super::headers::Headers;
use super::parts;
use super::transfer::TransferEncoding;

/// The mail inside, if this mail looks like such a wrapper.
pub(super) fn original(outer: &Headers, content: &[u8]) -> Option<Vec<u8>> {
    let mut parts = parts::between(content, outer.typed("content-type")?.attribute("boundary")?);
    let (report, attached, None) = (parts.next()?, parts.next()?, parts.next()) else {
        return None;
    };
    let (headers, attached) = Headers::of_part(attached);
    let is_original = headers.typed("content-type")?.attribute("x-spam-type") == Some("original");
    // Its early versions mark the part only by this description.
    let is_described = headers.get("content-description").map(<[u8]>::trim_ascii)
        == Some(b"original message before SpamAssassin");
    let report_type = Headers::of_part(report).0.typed("content-type");
    let is_plain = matches!(media_type(report_type.as_ref()), None | Some(("text", "plain")));
    ((is_original || is_described) && is_plain)
        .then(|| TransferEncoding::of(&headers).decode(attached).0.into_owned())
}
