//! One mail in, and the same mail out with its verdict in a header.

use spamlab_common::{Setting, Step, Task, advice};
use spamlab_ingest::Source;
use spamlab_report::terminal::harmless;

use super::Model;
use crate::{Error, ErrorKind, Message, Options, Result};

const HEADER: &str = "X-Spamlab";
/// The bytes of memory that reading may take for each byte of a mail, and judging for each of text.
const MEMORY_TO_READ: usize = 16;
const MEMORY_TO_JUDGE: usize = 64;
/// How much of each reading is judged where memory is too short for all of it.
const SHORT_TEXT_BYTES: usize = 256 << 10;

impl Model {
    /// Adds `X-Spamlab: LABEL; score=SCORE` to exactly one mail, below any `From ` line and in the
    /// mail's own line ends. Such a header that is already there may be forged, and is removed.
    ///
    /// A model that is only for teaching, or that knows one label, is refused.
    pub fn filter(&self, mail: &[u8], options: &Options) -> Result<Vec<u8>> {
        self.require_fit_to_file()?;
        if !has_memory(MEMORY_TO_READ.saturating_mul(mail.len())) {
            return Err(Error::input("there is too little memory to read this mail"));
        }
        let (mail, end) = (without_verdicts(mail), line_end(mail));
        let (envelope, rest) = split_envelope(&mail, end);
        // The extension makes it one mail, whatever lines it holds.
        let mut messages =
            self.read_new([Source::from_bytes("mail.eml", rest.to_vec())], options)?.list;
        let text_bytes: usize = messages.iter().flat_map(Message::texts).map(String::len).sum();
        if !has_memory(MEMORY_TO_JUDGE.saturating_mul(text_bytes)) {
            for text in messages.iter_mut().flat_map(Message::texts_and_headers_mut) {
                text.truncate(text.floor_char_boundary(SHORT_TEXT_BYTES));
            }
        }
        let ([verdict], false) =
            (&self.classify(&messages, options)[..], mail.trim_ascii().is_empty())
        else {
            return Err(Error::input("the input is not one mail. Give exactly one"));
        };
        let is_windows = lines(rest, b'\n').next().is_some_and(|line| line.ends_with(b"\r\n"));
        let end = if is_windows { &b"\r\n"[..] } else { &[end] };
        let header =
            format!("{HEADER}: {}; score={}", harmless(verdict.predicted.as_str()), verdict.score);
        Ok([envelope, header.as_bytes(), end, rest].concat())
    }

    fn require_fit_to_file(&self) -> Result<()> {
        let fault = match (self.fitted.classifier().why_unfit_to_file(), self.fitted.labels()) {
            (Some(fault), _) => fault.to_owned(),
            (_, [only]) => format!("it would call all mail \"{only}\""),
            _ => return Ok(()),
        };
        let choices = [Setting::Classifier.to("linear"), Setting::Output.to("filter.model")];
        let advice = advice![
            format!(
                "this model is not fit to file mail: {fault}. Train one on your ham and spam with: "
            ),
            Step::new(Task::Train).on(["CORPUS"]).with(choices),
        ];
        Err(Error::new(ErrorKind::Unsuitable, advice))
    }
}

/// Running out of memory would end the program before the mail is passed on, so this asks first.
fn has_memory(bytes: usize) -> bool {
    let mut room = Vec::<u8>::new();
    let is_granted = room.try_reserve_exact(bytes).is_ok();
    // The compiler may leave out an allocation that is not used.
    std::hint::black_box(room);
    is_granted
}

/// The mail without any `X-Spamlab` header. Use it to pass on a mail that got no verdict, so that
/// its sender cannot have supplied one.
pub fn without_verdicts(mail: &[u8]) -> Vec<u8> {
    let (mut kept, mut in_verdict, mut length) = (Vec::with_capacity(mail.len()), false, 0);
    let is_empty = |line: &[u8]| matches!(line, [b'\n' | b'\r'] | b"\r\n");
    for mut line in lines(mail, line_end(mail)).take_while(|line| !is_empty(line)) {
        length += line.len();
        while let Some(first) = line.first() {
            if !b" \t".contains(first) {
                let name = line.split(|&byte| byte == b':').next().unwrap_or_default();
                in_verdict = name.trim_ascii_end().eq_ignore_ascii_case(HEADER.as_bytes());
            }
            if !in_verdict {
                break;
            }
            // Where line ends are mixed, what follows a lone `\r` may be the rest of the mail.
            let lone_return =
                line.windows(2).position(|two| two[0] == b'\r' && !b"\r\n".contains(&two[1]));
            line = &line[lone_return.map_or(line.len(), |at| at + 1)..];
        }
        kept.extend(line);
    }
    kept.extend(&mail[length..]);
    kept
}

/// Old Macintosh mail has `\r` alone. A delivery agent may have added `\n` after it.
fn line_end(mail: &[u8]) -> u8 {
    let mail = mail.trim_ascii_end();
    if mail.contains(&b'\r') && !mail.contains(&b'\n') { b'\r' } else { b'\n' }
}

fn lines(bytes: &[u8], end: u8) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(move |&byte| byte == end)
}

fn split_envelope(mail: &[u8], end: u8) -> (&[u8], &[u8]) {
    // `From : Ann` is a header in an obsolete form.
    let is_envelope = |line: &&[u8]| {
        line.ends_with(&[end])
            && line
                .strip_prefix(b"From ")
                .is_some_and(|rest| !rest.trim_ascii_start().starts_with(b":"))
    };
    mail.split_at(lines(mail, end).next().filter(is_envelope).map_or(0, <[u8]>::len))
}
