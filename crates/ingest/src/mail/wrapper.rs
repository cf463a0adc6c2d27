//! By default SpamAssassin replaces a spam with a mail of two parts: its report, and the original.

use itertools::Itertools;

use super::body::Alternative;
use super::headers::MimePart;
use super::{parts, transfer};

/// The mail inside, if this mail looks like such a wrapper.
pub(super) fn original(mail: &MimePart) -> Option<Vec<u8>> {
    let parts = parts::between(mail.body, mail.typed("content-type")?.attribute("boundary")?);
    let [report, attached] = parts.collect_array()?;
    let attached = MimePart::of_multipart(attached);
    let is_original = attached.typed("content-type")?.attribute("x-spam-type") == Some("original");
    // Its early versions mark the part only by this description.
    let is_described =
        attached.trimmed("content-description") == Some(b"original message before SpamAssassin");
    let is_plain = Alternative::of(report) == Alternative::Plain;
    ((is_original || is_described) && is_plain).then(|| transfer::decode(&attached).0.into_owned())
}
