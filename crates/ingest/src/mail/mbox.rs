//! Many mails in one file, each after a line such as `From ann@example.org Thu Aug 22 12:36 2002`.

use std::io::Read;

use memchr::memmem;
use spamlab_corpus::Label;

use super::envelope::{LOOK_AHEAD, is_envelope, without_lead};
use super::headers::Headers;
use super::message;
use crate::batch::{Batch, HomeKind};
use crate::decode::line_length;
use crate::error::At;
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
        if ended && ends.is_empty() && line == 1 && !passing_over && !is_mailbox_name(name) {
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
            read_mail(mail, format!("{name}:{line}"), cx, batch);
            batch.settle(name, HomeKind::Mailbox);
            Ok(())
        })?;
        if ended {
            return Ok(());
        }
        window.drain(..start);
    }
}

/// Thunderbird calls its mailboxes `Inbox` and `Junk`, with no extension.
fn is_mailbox_name(name: &str) -> bool {
    let own = paths::split(name).1;
    let is_one_word = own.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_one_word && (own == "mbox" || Label::new(own).meaning().is_some())
        || matches!(paths::extension(name).as_str(), "mbox" | "mbx")
}

fn starts_of_later_mails(window: &[u8], ended: bool) -> Vec<usize> {
    let first = window.len() - without_lead(window).len();
    let sure_up_to = if ended { window.len() } else { window.len() - LOOK_AHEAD };
    let starts = memmem::find_iter(window, b"\nFrom ").map(|at| at + 1);
    starts.filter(|&at| first < at && at < sure_up_to && is_envelope(&window[at..])).collect()
}

fn read_mail(bytes: &[u8], id: String, cx: Context, batch: &mut Batch) {
    if bytes.len() > limits::MESSAGE_BYTES {
        return batch.account.skip(id, limits::too_large("it", limits::MESSAGE_BYTES));
    }
    let bytes = without_lead(bytes);
    if let Some(mut message) = message::read(bytes, id, cx, batch) {
        if cx.label.is_none() {
            message.label = gmail_label(&bytes[line_length(bytes)..])
                .inspect(|_| batch.account.guess("labels from X-Gmail-Labels"));
        }
        batch.messages.push(message);
    }
}

/// Google's export puts spam and ham in one file, and tells them apart in a header near the top.
fn gmail_label(mail: &[u8]) -> Option<Label> {
    if !mail.starts_with(b"X-GM-THRID:") && !mail.starts_with(b"X-Gmail-Labels:") {
        return None;
    }
    let labels = Headers::split(mail).0.get("x-gmail-labels").unwrap_or_default();
    let mut labels = labels.split(|&byte| byte == b',').map(<[u8]>::trim_ascii);
    Some(Label::new(if labels.any(|name| name == b"Spam") { "spam" } else { "ham" }))
}
