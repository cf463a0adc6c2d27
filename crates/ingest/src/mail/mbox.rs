//! Many mails in one file, each after a line such as `From ann@example.org Thu Aug 22 12:36 2002`.
//! mail-parser would split at every line that starts with "From ".

use std::io::Read;

use memchr::memmem;
use spamlab_corpus::Label;

use super::envelope::{LOOK_AHEAD, is_envelope, without_lead};
use super::headers::{Headers, unfolded};
use super::message;
use crate::batch::{Batch, HomeKind};
use crate::decode::line_length;
use crate::error::At;
use crate::mailboxes::roles::Role;
use crate::mailboxes::{gmail, thunderbird};
use crate::options::Context;
use crate::{Error, limits, paths};

const BLOCK_BYTES: usize = 4 << 20;

pub(crate) fn read_mbox(
    input: &mut dyn Read,
    name: &str,
    cx: Context,
    batch: &mut Batch,
) -> Result<(), Error> {
    let mut window = Vec::with_capacity(64 << 10);
    let (mut line, mut count) = (1, 0);
    // Set while passing over the rest of a mail that is too large.
    let mut passing_over = false;
    loop {
        let wanted = window.len().clamp(BLOCK_BYTES, 8 * BLOCK_BYTES);
        let ended = input.take(wanted as u64).read_to_end(&mut window).at(name)? < wanted;
        let mut ends = starts_of_later_mails(&window, ended);
        if ended && ends.is_empty() && line == 1 && !passing_over && !is_mailbox(name, &window) {
            // Mail programs save single mails with their `From ` line too.
            message::read_file(without_lead(&window), name, cx, batch);
            return Ok(());
        }
        let too_large = ends.is_empty() && window.len() > limits::MESSAGE_BYTES;
        if ended || too_large {
            ends.push(if ended { window.len() } else { window.len() - LOOK_AHEAD });
        }

        let (mut mails, mut start) = (Vec::new(), 0);
        for end in ends {
            let mail = &window[start..end];
            if !std::mem::take(&mut passing_over) && !mail.trim_ascii().is_empty() {
                mails.push((line, mail));
            }
            line += memchr::memchr_iter(b'\n', mail).count();
            start = end;
        }
        passing_over |= too_large;
        count += mails.len();
        if count > limits::RECORDS {
            return Err(Error::new(name, limits::too_many("mails", limits::RECORDS)));
        }
        batch.account.format("mbox");
        batch.read_each(&mails, |&(line, mail), batch| {
            read_mail(mail, name, line, cx, batch);
            Ok(())
        })?;
        if ended {
            return Ok(());
        }
        window.drain(..start);
    }
}

fn is_mailbox(name: &str, start: &[u8]) -> bool {
    let own = paths::split(name).1;
    let is_one_word = own.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_one_word && (own == "mbox" || Label::new(own).meaning().is_some())
        || matches!(paths::extension(name).as_str(), "mbox" | "mbx")
        || thunderbird::is_folder(name, start)
}

fn starts_of_later_mails(window: &[u8], ended: bool) -> Vec<usize> {
    let first = window.len() - without_lead(window).len();
    let sure_up_to = if ended { window.len() } else { window.len() - LOOK_AHEAD };
    let starts = memmem::find_iter(window, b"\nFrom ").map(|at| at + 1);
    starts.filter(|&at| first < at && at < sure_up_to && is_envelope(&window[at..])).collect()
}

fn read_mail(bytes: &[u8], name: &str, line: usize, cx: Context, batch: &mut Batch) {
    let id = format!("{name}:{line}");
    if bytes.len() > limits::MESSAGE_BYTES {
        return batch.account.skip(id, limits::too_large("it", limits::MESSAGE_BYTES));
    }
    let bytes = without_lead(bytes);
    let mail = &bytes[line_length(bytes)..];
    let headers = Headers::split(mail).0;
    if line == 1 && headers.get("x-imap").is_some() {
        return batch.account.ignore(id, "the IMAP server's own record");
    }
    let is_flagged = headers.get("x-status").is_some_and(|flags| {
        flags.trim_ascii().iter().all(u8::is_ascii_uppercase) && flags.contains(&b'D')
    });
    if is_flagged || thunderbird::is_deleted(|name| headers.get(name)) {
        return batch.account.skip(id, "it is marked as moved or deleted");
    }
    let (mut label, mut kind) = (None, HomeKind::Mailbox);
    if gmail::is_exported(mail) {
        let own =
            gmail::labels(&unfolded(headers.get(gmail::HEADER).unwrap_or_default(), cx, &mut 0));
        batch.gmail_labels.extend(own.iter().cloned());
        kind = if cx.label.is_some() { kind } else { HomeKind::Gmail };
        label = match gmail::role(&own) {
            Some(Role::Junk) => Some(Label::new("spam")),
            Some(Role::Inbox) => Some(Label::new("ham")),
            _ if cx.options.labels_optional || cx.label.is_some() => None,
            Some(Role::LeftOut(reason)) => return batch.account.skip(id, reason),
            None => own.into_iter().next(),
        };
    }
    if let Some(mut message) = message::read(bytes, id, cx, batch) {
        message.label = label;
        batch.messages.push(message);
        batch.settle(name, kind);
    }
}
