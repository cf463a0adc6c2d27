//! By default SpamAssassin replaces a spam with a mail of two parts: its report, and the original.

use super::headers::Headers;
use super::{body, transfer};
use crate::options::TextRules;

/// The mail inside, if `mail` is such a wrapper.
pub(super) fn original(mail: &[u8]) -> Option<Vec<u8>> {
    let (headers, content) = Headers::of_mail(mail)?;
    let content_type = headers.typed("content-type")?;
    let mut parts = body::parts(content, content_type.attribute("boundary")?);
    let (_report, attached, None) = (parts.next()?, parts.next()?, parts.next()) else {
        return None;
    };
    let (headers, attached) = Headers::of_part(attached);
    let is_original = headers.typed("content-type")?.attribute("x-spam-type") == Some("original");
    // Its early versions mark the part only by this description.
    let is_described = headers.get("content-description").map(<[u8]>::trim_ascii)
        == Some(b"original message before SpamAssassin");
    (is_original || is_described)
        .then(|| transfer::decode(attached, &headers, TextRules::Current).into_owned())
}
