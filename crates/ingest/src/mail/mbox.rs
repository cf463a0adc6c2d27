//! Many mails in one file, each after a line such as `From ann@example.org Thu Aug 22 12:36 2002`.
//! mail-parser would split at every line that starts with "From ".

use std::io::Read;

use itertools::Itertools;
use memchr::memmem;
use spamlab_corpus::Label;

use super::envelope::{LOOK_AHEAD, is_envelope, trim_bom_and_space};
use super::headers::{MimePart, unfolded};
use super::message;
use crate::batch::OriginKind;
use crate::decode::line_length;
use crate::error::At;
use crate::mailboxes::roles::FolderRole;
use crate::mailboxes::{gmail, thunderbird};
use crate::{Batch, ReadContext, Result, limits, paths};

const BLOCK_BYTES: usize = 4 << 20;

pub(crate) fn read_mbox(input: &mut dyn Read, cx: ReadContext, batch: &mut Batch) -> Result<()> {
    let name = cx.name;
    let mut window = Vec::with_capacity(64 << 10);
    let mut line = 1;
    let mut count = 0;
    // Set while skipping the rest of a mail that is too large.
    let mut skipping = false;
    loop {
        let wanted = window.len().clamp(BLOCK_BYTES, 8 * BLOCK_BYTES);
        let ended = input.take(wanted as u64).read_to_end(&mut window).at(name)? < wanted;
        let mut ends = starts_of_later_mails(&window, ended);
        if ended && ends.is_empty() && line == 1 && !skipping && !is_mailbox(name, &window) {
            // Mail programs save single mails with their `From ` line too.
            message::read_file(trim_bom_and_space(&window), None, cx, batch);
            return Ok(());
        }
        let too_large = ends.is_empty() && window.len() > limits::MESSAGE_BYTES;
        if ended || too_large {
            ends.push(if ended { window.len() } else { window.len() - LOOK_AHEAD });
        }

        let mut mails = Vec::new();
        let mut start = 0;
        for end in ends {
            let mail = &window[start..end];
            if !std::mem::take(&mut skipping) && !mail.trim_ascii().is_empty() {
                mails.push((line, mail));
            }
            line += memchr::memchr_iter(b'\n', mail).count();
            start = end;
        }
        skipping |= too_large;
        count += mails.len();
        limits::check_count("mails", count, limits::RECORDS).at(name)?;
        batch.account.format("mbox");
        batch.read_each(&mails, |&(line, mail), batch| {
            read_mail(mail, line, cx, batch);
            Ok(())
        })?;
        if ended {
            return Ok(());
        }
        window.drain(..start);
    }
}

fn is_mailbox(name: &str, start: &[u8]) -> bool {
    let file = paths::split(name).1;
    let is_one_word = file.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_one_word && (file == "mbox" || Label::new(file).meaning().is_some())
        || paths::is_in("mbox mbx", &paths::extension(name))
        || thunderbird::is_folder(name, start)
}

/// The offset of each mail in the window after the first. Unless `ended`, more of the file may
/// follow.
fn starts_of_later_mails(window: &[u8], ended: bool) -> Vec<usize> {
    let mut current = window.len() - trim_bom_and_space(window).len();
    let sure_up_to = if ended { window.len() } else { window.len() - LOOK_AHEAD };
    let lines = memmem::find_iter(window, b"\nFrom ").map(|at| at + 1);
    let envelopes = lines
        .filter(|&at| current < at && at < sure_up_to && is_envelope(&window[at..]))
        .collect_vec();
    let mut starts = Vec::new();
    while let Some(&next) = envelopes.get(envelopes.partition_point(|&at| at <= current)) {
        // Dovecot does not quote `From ` lines, and states each body's length instead. The length
        // is trusted only if it leads to another mail or to the end of the file.
        let stated = stated_length(&window[current..next]).map(|length| current + length);
        let after = |end: usize| window.len() - window[end..].trim_ascii_start().len();
        current = match stated.filter(|&end| end > next) {
            Some(end) if !ended && (end >= sure_up_to || after(end) >= sure_up_to) => break,
            Some(end) if end > window.len() => next,
            Some(end) if after(end) == window.len() => break,
            Some(end) if envelopes.binary_search(&after(end)).is_ok() => after(end),
            _ => next,
        };
        starts.push(current);
    }
    starts
}

/// The length of a mail, including its `From ` line, according to its `Content-Length`.
fn stated_length(mail: &[u8]) -> Option<usize> {
    let part = MimePart::split(&mail[line_length(mail)..]);
    let stated = str::from_utf8(part.get("content-length")?).ok()?.trim().parse().ok()?;
    (mail.len() - part.body.len())
        .checked_add(stated)
        .filter(|&all| all < limits::MESSAGE_BYTES / 2)
}

fn read_mail(bytes: &[u8], line: usize, cx: ReadContext, batch: &mut Batch) {
    let id = format!("{}:{line}", cx.name);
    if bytes.len() > limits::MESSAGE_BYTES {
        return batch.account.skip(id, limits::too_large("it", limits::MESSAGE_BYTES));
    }
    let bytes = trim_bom_and_space(bytes);
    // An mbox that was cut out of a longer one may lack its first `From ` line.
    let mail = if is_envelope(bytes) { &bytes[line_length(bytes)..] } else { bytes };
    let headers = MimePart::split(mail);
    if line == 1 && headers.get("x-imap").is_some() {
        return batch.account.ignore(id, "the IMAP server's own record");
    }
    // The flags A, F, T and D mean answered, flagged, draft and deleted. Other programs write words
    // in this header.
    let is_flagged = headers.trimmed("x-status").is_some_and(|flags| {
        flags.contains(&b'D') && flags.iter().all(|flag| b"AFTD".contains(flag))
    });
    if is_flagged || thunderbird::is_deleted(|name| headers.get(name)) {
        return batch.account.skip(id, "it is marked as moved or deleted");
    }
    let mut label = None;
    let mut kind = OriginKind::Mbox;
    if gmail::is_exported(mail) {
        let labels =
            gmail::labels(&unfolded(headers.get(gmail::HEADER).unwrap_or_default(), cx, &mut 0));
        batch.gmail_labels.extend(labels.clone());
        if cx.label.is_none() {
            kind = OriginKind::Gmail;
        }
        label = match gmail::role(&labels) {
            Some(FolderRole::Junk) => Some(Label::new("spam")),
            Some(FolderRole::Inbox | FolderRole::Archive) => Some(Label::new("ham")),
            _ if !cx.needs_labels() => None,
            Some(FolderRole::LeftOut(reason)) => return batch.account.skip(id, reason),
            None => labels.first().cloned(),
        };
    }
    let mut message = message::read(mail, id, cx, batch);
    message.label = label;
    batch.add(cx.name, kind, vec![message]);
}
