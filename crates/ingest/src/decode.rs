//! Bytes to text. A byte-order mark decides; otherwise the encoding that the caller names.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding};

use crate::limits;

/// Decodes `bytes`, and adds the characters that had to be replaced to `undecodable`.
pub(crate) fn decode<'a>(
    bytes: &'a [u8],
    encoding: &'static Encoding,
    undecodable: &mut usize,
) -> Cow<'a, str> {
    let (text, _, had_errors) = encoding.decode(bytes);
    if had_errors {
        *undecodable += replacements(&text);
    }
    text
}

fn replacements(text: &str) -> usize {
    text.matches(char::REPLACEMENT_CHARACTER).count()
}

/// Appends `text` with Windows and old Macintosh line ends made `\n`.
pub(crate) fn push_lines(out: &mut String, text: &str) {
    out.reserve(text.len());
    let mut start = 0;
    for at in memchr::memchr_iter(b'\r', text.as_bytes()) {
        out.push_str(&text[start..at]);
        start = at + 1;
        if !matches!(text.as_bytes()[start..], [b'\n', ..] | [b'\r', b'\n', ..]) {
            out.push('\n');
        }
    }
    out.push_str(&text[start..]);
}

/// A window that moves over a long text, so that the file is never in memory beside its messages.
pub(crate) struct TextStream<'a> {
    input: &'a mut dyn Read,
    decoder: Decoder,
    bytes: Vec<u8>,
    pub window: String,
    /// The window reaches the end of the file.
    pub ended: bool,
    pub undecodable: usize,
}

impl<'a> TextStream<'a> {
    pub(crate) fn new(input: &'a mut dyn Read, encoding: &'static Encoding) -> TextStream<'a> {
        let (decoder, window) = (encoding.new_decoder(), String::new());
        TextStream { input, decoder, bytes: Vec::new(), window, ended: false, undecodable: 0 }
    }

    /// Drops the first `used` bytes of the window, and reads on.
    pub(crate) fn advance(&mut self, used: usize) -> io::Result<()> {
        self.window.drain(..used);
        if self.window.len() > limits::MESSAGE_BYTES {
            return Err(io::Error::other(limits::too_large("the row", limits::MESSAGE_BYTES)));
        }
        // A long row doubles the window, so that it is not searched for its end many times.
        self.read(self.window.len().clamp(2 << 20, 32 << 20))
    }

    /// Widens the window to the rest of the file.
    pub(crate) fn read_all(&mut self) -> io::Result<()> {
        while !self.ended {
            if self.window.len() > limits::WHOLE_FILE_BYTES {
                let cause = limits::too_large("the document", limits::WHOLE_FILE_BYTES);
                return Err(io::Error::other(cause + ". Save it as JSON Lines or CSV"));
            }
            self.read(2 << 20)?;
        }
        Ok(())
    }

    /// The window without its last line, if that may go on.
    pub(crate) fn whole_lines(&self) -> &str {
        if self.ended {
            return &self.window;
        }
        // A `\r` at the very end may be half of a `\r\n`.
        let text = self.window.strip_suffix('\r').unwrap_or(&self.window);
        &text[..memchr::memrchr2(b'\n', b'\r', text.as_bytes()).map_or(0, |end| end + 1)]
    }

    fn read(&mut self, wanted: usize) -> io::Result<()> {
        self.bytes.clear();
        self.ended = self.input.take(wanted as u64).read_to_end(&mut self.bytes)? < wanted;
        let (start, mut rest, mut had_errors) = (self.window.len(), &self.bytes[..], false);
        loop {
            self.window.reserve(rest.len() + 16);
            let (result, read, errors) =
                self.decoder.decode_to_string(rest, &mut self.window, self.ended);
            (rest, had_errors) = (&rest[read..], had_errors || errors);
            if result == encoding_rs::CoderResult::InputEmpty {
                break;
            }
        }
        if had_errors {
            self.undecodable += replacements(&self.window[start..]);
        }
        Ok(())
    }
}

/// The lines of `text` with their ends, which may be `\n`, `\r\n` or `\r`.
pub(crate) fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let line;
        (line, text) = text.split_at(line_length(text.as_bytes()));
        (!line.is_empty()).then_some(line)
    })
}

/// The length of the first line, with its end.
pub(crate) fn line_length(bytes: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', bytes).map_or(bytes.len(), |end| match bytes[end..] {
        [b'\r', b'\n', ..] => end + 2,
        _ => end + 1,
    })
}
