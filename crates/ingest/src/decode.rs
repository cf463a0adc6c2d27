//! Bytes to text. A byte-order mark decides; otherwise the encoding that the caller names.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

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

pub(crate) fn replacements(text: &str) -> usize {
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

/// Decodes a file through a sliding window, so that the whole file is never in memory as well as
/// its messages.
pub(crate) struct TextStream<'a> {
    /// UTF-8 passes through unchecked, so that invalid bytes can be told from a `\u{fffd}` that is
    /// really in the file.
    input: BufReader<DecodeReaderBytes<Box<dyn Read + 'a>, Vec<u8>>>,
    is_utf8: bool,
    bytes: Vec<u8>,
    pub window: String,
    /// The window reaches the end of the file.
    pub ended: bool,
    pub undecodable: usize,
    /// The file's size, if it is known before reading.
    size: Option<u64>,
}

impl<'a> TextStream<'a> {
    pub(crate) fn new(
        size: Option<u64>,
        input: impl Read + 'a,
        encoding: &'static Encoding,
    ) -> Self {
        let is_utf8 = encoding == UTF_8;
        let input = DecodeReaderBytesBuilder::new()
            .encoding((!is_utf8).then_some(encoding))
            .utf8_passthru(is_utf8)
            .bom_override(true)
            .strip_bom(true)
            .build(Box::new(input) as _);
        TextStream {
            input: BufReader::new(input),
            is_utf8,
            bytes: Vec::new(),
            window: String::new(),
            ended: false,
            undecodable: 0,
            size,
        }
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
            let size = self.size.unwrap_or(0).max(self.window.len() as u64);
            if size > limits::WHOLE_FILE_BYTES as u64 {
                let cause = limits::too_large("the document", limits::WHOLE_FILE_BYTES);
                return Err(io::Error::other(cause + ". Save it as JSON Lines or CSV"));
            }
            self.read(2 << 20)?;
        }
        Ok(())
    }

    /// The window without its last line, if that line may be incomplete.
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
        self.ended = self.input.by_ref().take(wanted as u64).read_to_end(&mut self.bytes)? < wanted;
        // The rest of a character that was cut in two.
        let rest = self.input.fill_buf()?.iter().take(3).take_while(|&&byte| byte & 0xc0 == 0x80);
        let rest = rest.count() as u64;
        self.input.by_ref().take(rest).read_to_end(&mut self.bytes)?;
        let (text, had_errors) = UTF_8.decode_without_bom_handling(&self.bytes);
        if had_errors || !self.is_utf8 {
            self.undecodable += replacements(&text);
        }
        self.window.push_str(&text);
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

/// The lines that are not blank, trimmed.
pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    lines(text).map(str::trim).filter(|line| !line.is_empty())
}

pub(crate) fn starts_in_any_case(bytes: &[u8], start: &str) -> bool {
    bytes.get(..start.len()).is_some_and(|bytes| bytes.eq_ignore_ascii_case(start.as_bytes()))
}

/// The length of the first line, with its end.
pub(crate) fn line_length(bytes: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', bytes).map_or(bytes.len(), |end| match bytes[end..] {
        [b'\r', b'\n', ..] => end + 2,
        _ => end + 1,
    })
}
