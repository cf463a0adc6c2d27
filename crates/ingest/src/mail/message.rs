//! A mail, or a plain text, as one message: subject, blank line, readable body.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use itertools::Itertools;
use spamlab_corpus::{Label, Message, OtherReading, ReadingKind};

use super::body::{Alternative, Body, BodyView, Pages};
use super::envelope::is_envelope;
use super::headers::MimePart;
use super::wrapper;
use crate::batch::OriginKind;
use crate::decode::{decode, line_length};
use crate::mailboxes::{apple, maildir};
use crate::{Batch, ReadContext, Tags, marks, paths};

/// Each server on the way may have wrapped the mail.
const MOST_WRAPPERS: usize = 8;

pub(crate) fn is_mail(bytes: &[u8]) -> bool {
    bytes.starts_with(b"Subject: ") || MimePart::of_mail(bytes).header_count() > 0
}

pub(super) fn read(bytes: &[u8], id: String, cx: ReadContext, batch: &mut Batch) -> Message {
    let mut undecodable = 0;
    // Headers are found as ASCII, which they are not in a file that an editor saved as UTF-16.
    let (bytes, encoding) = match Encoding::for_bom(bytes) {
        None if cx.encoding.is_ascii_compatible() => (Cow::Borrowed(bytes), cx.encoding),
        _ => (decode(bytes, cx.encoding, &mut undecodable).into_owned().into_bytes().into(), UTF_8),
    };
    let cx = ReadContext { encoding, ..cx };
    let outer = MimePart::of_mail(without_envelope(&bytes));
    let original = unwrapped(&outer);
    let inner = original.as_deref().map(MimePart::of_mail);
    let mail = inner.as_ref().unwrap_or(&outer);

    let pages = &Pages::default();
    let usual = Body::read(mail, BodyView::Usual, pages, cx);
    let mut others = other_readings(mail, &usual, pages, cx);
    if inner.is_some() {
        batch.wrapped += 1;
        others.extend(readings_of_wrapper(&outer, pages, cx));
    }
    undecodable += usual.undecodable;
    let mut message = Message::new(id, usual.text);
    for reading in others {
        if !message.texts().contains(&reading.text) {
            message.other_readings.push(reading);
        }
    }
    message.sender = mail.sender(cx);
    message.date = mail.date();
    if cx.options.headers {
        message.headers = mail.all_but_subject(cx, &mut undecodable);
    }

    let is_raw_mail = mail.header_count() > 1;
    batch.account.format(if is_raw_mail { "raw mail" } else { "plain text" });
    if is_raw_mail && cx.options.tags == Tags::RemovedFromRawMail {
        batch.tagged += usize::from(marks::remove_tags(&mut message));
    }
    if let Some(header) = mail.trimmed("message-id") {
        batch.message_ids.push((message.id.clone(), header.to_vec()));
    }
    batch.undecodable.in_message(undecodable, &message);
    (cx.progress)(1);
    message
}

/// The mail as each mail program would show it, and with all that its `usual` reading left out.
fn other_readings(
    mail: &MimePart,
    usual: &Body,
    pages: &Pages,
    cx: ReadContext,
) -> Vec<OtherReading> {
    let shown =
        usual.preferences.iter().map(|&kind| (ReadingKind::AsShown, BodyView::Preferring(kind)));
    let everything = usual.has_left_out.then_some((ReadingKind::Everything, BodyView::Everything));
    let read = |(kind, view)| {
        let body = Body::read(mail, view, pages, cx);
        (!body.is_only_a_subject()).then_some(OtherReading { kind, text: body.text, headers: None })
    };
    shown.chain(everything).filter_map(read).collect()
}

/// A sender can imitate a wrapper, and attach a harmless "original" to be judged in its place.
fn readings_of_wrapper(mail: &MimePart, pages: &Pages, cx: ReadContext) -> [OtherReading; 2] {
    [BodyView::Preferring(Alternative::Plain), BodyView::Everything].map(|view| OtherReading {
        kind: ReadingKind::Wrapper,
        text: Body::read(mail, view, pages, cx).text,
        headers: cx.options.headers.then(|| mail.all_but_subject(cx, &mut 0)),
    })
}

fn without_envelope(mut bytes: &[u8]) -> &[u8] {
    while is_envelope(bytes.strip_prefix(b">").unwrap_or(bytes)) {
        bytes = &bytes[line_length(bytes)..];
    }
    bytes
}

/// The original inside an earlier filter's report.
fn unwrapped(mail: &MimePart) -> Option<Vec<u8>> {
    let inside = |mail: &MimePart| Some(without_envelope(&wrapper::original(mail)?).to_vec());
    std::iter::successors(inside(mail), |bytes| inside(&MimePart::of_mail(bytes)))
        .take(MOST_WRAPPERS)
        .last()
}

/// A file that is one message. Its name may hold its date.
pub(crate) fn read_file(bytes: &[u8], label: Option<&Label>, cx: ReadContext, batch: &mut Batch) {
    let path = cx.name;
    let (folder, name) = paths::split(path);
    let (bytes, flagged) = if name.ends_with(".emlx") {
        apple::unwrapped(bytes)
    } else {
        (bytes, maildir::reason_to_leave_out(path))
    };
    // A file that the user named directly is read whatever its flags.
    if let Some(reason) = flagged.filter(|_| !folder.is_empty()) {
        return batch.account.skip(path, reason);
    }
    let mut message = read(bytes, path.to_owned(), cx, batch);
    message.date = message.date.or_else(|| {
        paths::date_in_name(name).inspect(|_| batch.account.guess("dates from file names"))
    });
    message.label = label.cloned();
    let kind = if maildir::holds(path) { OriginKind::Maildir } else { OriginKind::Folder };
    batch.add(folder, kind, vec![message]);
}
