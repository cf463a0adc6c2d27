//! With `--filter`, standard input is someone's mail. It comes out again whatever goes wrong.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result};

/// Far more than the headers of any mail.
const HEAD_BYTES: u64 = 16 << 20;

/// Whether there is anything on standard input, however late it comes.
pub(crate) fn is_handed_a_mail() -> bool {
    !io::stdin().is_terminal() && io::stdin().lock().fill_buf().is_ok_and(|bytes| !bytes.is_empty())
}

/// The same, where the mail is in a file. Its program may then leave standard input open and idle.
pub(crate) fn is_handed_a_mail_at_once() -> bool {
    let (sender, answer) = mpsc::channel();
    std::thread::spawn(move || sender.send(is_handed_a_mail()));
    answer.recv_timeout(Duration::from_secs(2)).unwrap_or(false)
}

/// Copies a mail to standard output, byte for byte.
pub(crate) fn deliver(mut mail: impl Read) -> Result<()> {
    let mut out = io::stdout().lock();
    io::copy(&mut mail, &mut out).and_then(|_| out.flush()).context("cannot pass the mail on")
}

/// For a mail that got no verdict. One that it came with may be forged, and is left out.
pub(crate) fn deliver_unjudged(mut mail: impl Read) -> Result<()> {
    let mut head = Vec::new();
    let read = mail.by_ref().take(HEAD_BYTES).read_to_end(&mut head);
    deliver(crate::without_verdicts(&head).chain(mail))?;
    read.map(drop).context("cannot read the mail")
}
