//! Walks a text one run of non-space bytes at a time, and gives each to the cheapest rule that fits.

use std::ops::Range;

use crate::{ascii, shapes, unicode};

const LOWER: u8 = 1;
const UPPER: u8 = 2;
const DIGIT: u8 = 4;
const PUNCTUATION: u8 = 8;
/// Every link, address or sum of money has such a byte, or a non-ASCII one.
const SHAPE_SIGN: u8 = 16;
const NON_ASCII: u8 = 32;

/// The kind of each byte; 0 for spaces and control characters.
const KINDS: [u8; 256] = {
    let mut kinds = [0; 256];
    let mut byte = 0x21;
    while byte < 256 {
        kinds[byte] = match byte as u8 {
            b'a'..=b'z' => LOWER,
            b'A'..=b'Z' => UPPER,
            b'0'..=b'9' => DIGIT,
            b'.' | b'@' | b'$' | b'/' => SHAPE_SIGN,
            0x80.. => NON_ASCII,
            _ => PUNCTUATION,
        };
        byte += 1;
    }
    kinds
};

/// Calls `found` with each word of a text that has no disguises, and with its place.
pub(crate) fn words(text: &str, found: impl FnMut(&str, Range<usize>)) {
    Scanner { text, found, buffer: String::new() }.run();
}

struct Scanner<'a, F> {
    text: &'a str,
    found: F,
    buffer: String,
}

impl<F: FnMut(&str, Range<usize>)> Scanner<'_, F> {
    fn run(mut self) {
        let bytes = self.text.as_bytes();
        let mut start = 0;
        while start < bytes.len() {
            let mut end = start;
            let mut kinds = 0;
            while end < bytes.len() && bytes[end] > b' ' {
                kinds |= KINDS[usize::from(bytes[end])];
                end += 1;
            }
            if kinds == LOWER {
                (self.found)(&self.text[start..end], start..end);
            } else if kinds & DIGIT != 0
                && let Some(length) = shapes::phone(&self.text[start..], &mut self.buffer)
            {
                // A phone number may hold spaces, so it can extend past this run.
                (self.found)(&self.buffer, start..start + length);
                start += length;
                continue;
            } else if kinds & !PUNCTUATION != 0 {
                self.mixed(start..end, kinds);
            }
            start = end + 1;
        }
    }

    /// Finds links, addresses and money first, since Unicode's word rules would cut them up, and
    /// then the words between them.
    fn mixed(&mut self, run: Range<usize>, kinds: u8) {
        let text = &self.text[run.clone()];
        let mut done = run.start;
        if kinds & (SHAPE_SIGN | NON_ASCII) != 0 && shapes::may_hold_one(text) {
            for shape in shapes::find(text) {
                let place = run.start + shape.start..run.start + shape.end;
                self.plain(done..place.start, kinds);
                shapes::normalise(&text[shape], &mut self.buffer);
                done = place.end;
                (self.found)(&self.buffer, place);
            }
        }
        self.plain(done..run.end, kinds);
    }

    fn plain(&mut self, run: Range<usize>, kinds: u8) {
        let text = &self.text[run.clone()];
        let found = &mut self.found;
        let mut shifted = |word: &str, place: Range<usize>| {
            found(word, run.start + place.start..run.start + place.end);
        };
        if kinds & NON_ASCII == 0 {
            ascii::words(text, &mut self.buffer, &mut shifted);
        } else {
            unicode::words(text, &mut self.buffer, &mut shifted);
        }
    }
}
