//! Many mails in one file, each after a line such as `From ann@example.org Thu Aug 22 12:36 2002`.

use std::io::Read;

use memchr::memmem;
use spamlab_corpus::Label;

use super::headers::Headers;
use crate::batch::{Batch, HomeKind};
use crate::decode::line_length;
use crate::error::At;
use crate::options::Context;
use crate::{Error, file, limits, paths};

const BLOCK_BYTES: usize = 4 << 20;
/// Enough to hold a `From ` line and the start of the next.
const LOOK_AHEAD: usize = 1100;

pub(crate) fn starts_with_envelope(bytes: &[u8]) -> bool {
    is_envelope(without_lead(bytes))
}

fn without_lead(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start()
}

/// Not every program quotes a sentence that starts with "From ", so the line must also have a
/// time in it or be no sentence, and a header must follow.
pub(super) fn is_envelope(bytes: &[u8]) -> bool {
    let Some(rest) = bytes.strip_prefix(b"From ") else { return false };
    let rest = &rest[..rest.len().min(LOOK_AHEAD - 5)];
    let (line, next) = rest.split_at(line_length(rest));
    let is_time =
        |five: &[u8]| matches!(five, [b'0'..=b'9', b'0'..=b'9', b':', b'0'..=b'9', b'0'..=b'9']);
    let name =
        next.iter().take_while(|&&b| b.is_ascii_alphanumeric() || b == b'-' || b == b'_').count();
    let is_header = name > 0 && next.get(name) == Some(&b':') || next.starts_with(b">From ");
    let is_bare = !line.trim_ascii().contains(&b' ')
        && (line.contains(&b'@') || line.contains(&b'-') || line.trim_ascii().is_empty());
    is_header && (is_bare || line.windows(5).any(is_time))
}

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
            file::read_message(without_lead(&window), name, cx, batch);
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
    if let Some(mut message) = super::read(bytes, id, cx, batch) {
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
