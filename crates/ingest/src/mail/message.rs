//! A mail, or a plain text, as one message: subject, blank line, readable body.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use spamlab_corpus::Message;

use super::envelope::{is_envelope, is_usual_envelope};
use super::headers::Headers;
use super::{body, wrapper};
use crate::batch::{Batch, OriginKind};
use crate::decode::{decode, line_length};
use crate::mailboxes::{apple, maildir};
use crate::settings::Context;
use crate::{limits, paths};
use spamlab_versions::TextRules;

pub(crate) fn is_mail(bytes: &[u8]) -> bool {
    bytes.starts_with(b"Subject: ") || Headers::of_mail(bytes).is_some()
}

/// Reads one message, or notes in `batch` why it was skipped.
pub(super) fn read(bytes: &[u8], id: String, cx: Context, batch: &mut Batch) -> Option<Message> {
    let mut undecodable = 0;
    // Headers are found as ASCII, which they are not in a file that an editor saved as UTF-16.
    let (bytes, encoding) = match Encoding::for_bom(bytes) {
        None if cx.encoding.is_ascii_compatible() => (Cow::Borrowed(bytes), cx.encoding),
        _ => (decode(bytes, cx.encoding, &mut undecodable).into_owned().into_bytes().into(), UTF_8),
    };
    let (rules, cx) = (cx.options.text_rules, Context { encoding, ..cx });
    let mail = parsed(without_envelope(&bytes, rules));
    let original = unwrapped(&mail, rules);
    batch.marks.wrappers += usize::from(original.is_some());
    let (headers, content) = original.as_deref().map_or(mail, parsed);
    batch.account.format(if headers.count() > 1 { "raw mail" } else { "plain text" });

    let mut reader = body::Reader { cx, undecodable, text: String::new() };
    reader.text.reserve(content.len().min(1 << 16) + 100);
    reader.add_subject(&headers);
    if let Err(reason) = reader.add_part(&headers, content, body::Place::TOP) {
        batch.account.skip(id, reason);
        return None;
    }
    let mut message = Message::new(id, reader.text);
    message.text.shrink_to_fit();
    message.sender = headers.sender(encoding);
    message.date = headers.date();
    if cx.options.headers {
        message.headers = headers.all_but_subject(cx, &mut reader.undecodable);
    }
    if let Some(own) = headers.get("message-id") {
        batch.message_ids.push((message.id.clone(), own.trim_ascii().to_vec()));
    }
    batch.undecodable.in_message(reader.undecodable, &message);
    (cx.progress)(1);
    Some(message)
}

fn without_envelope(mut bytes: &[u8], rules: TextRules) -> &[u8] {
    let is_envelope = if rules.repairs_faulty_mail() { is_envelope } else { is_usual_envelope };
    while is_envelope(bytes.strip_prefix(b">").unwrap_or(bytes)) {
        bytes = &bytes[line_length(bytes)..];
    }
    bytes
}

/// The original inside an earlier filter's report. Each server on the way may have added one.
fn unwrapped(mail: &(Headers, &[u8]), rules: TextRules) -> Option<Vec<u8>> {
    let inside = |(headers, content): &(Headers, &[u8])| {
        Some(without_envelope(&wrapper::original(headers, content)?, rules).to_vec())
    };
    let first = rules.removes_filter_marks().then(|| inside(mail))?;
    std::iter::successors(first, |mail| inside(&parsed(mail))).take(limits::MIME_DEPTH).last()
}

/// A plain text has no headers.
fn parsed(bytes: &[u8]) -> (Headers<'_>, &[u8]) {
    Headers::of_mail(bytes).unwrap_or((Headers::default(), bytes))
}

/// A file that is one message. Its name may hold its date.
pub(crate) fn read_file(bytes: &[u8], path: &str, cx: Context, batch: &mut Batch) {
    let (folder, name) = paths::split(path);
    let (bytes, flagged) = match name.ends_with(".emlx") {
        true => apple::unwrapped(bytes),
        false => (bytes, maildir::reason_to_leave_out(path)),
    };
    // A file that the user named directly is read whatever its flags.
    if let Some(reason) = flagged.filter(|_| !folder.is_empty()) {
        return batch.account.skip(path, reason);
    }
    if let Some(mut message) = read(bytes, path.to_owned(), cx, batch) {
        message.date = message.date.or_else(|| {
            paths::date_in_name(name).inspect(|_| batch.account.guess("dates from file names"))
        });
        batch.messages.push(message);
        let kind = if maildir::holds(path) { OriginKind::Maildir } else { OriginKind::Folder };
        batch.assign_origin(folder, kind);
    }
}
