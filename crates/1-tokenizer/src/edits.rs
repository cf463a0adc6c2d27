//! Changes to a text that can be traced back to the bytes that they came from.

use std::borrow::Cow;
use std::ops::Range;

/// Bytes of a text, in order, each with what takes their place.
pub(crate) struct Edits(pub(crate) Vec<(Range<usize>, Option<char>)>);

impl Edits {
    pub(crate) fn applied<'a>(&self, text: Cow<'a, str>) -> Cow<'a, str> {
        if self.0.is_empty() {
            return text;
        }
        let mut edited = String::with_capacity(text.len());
        let mut start = 0;
        for (place, letter) in &self.0 {
            edited.push_str(&text[start..place.start]);
            edited.extend(letter);
            start = place.end;
        }
        (edited + &text[start..]).into()
    }

    /// Turns a place in the edited text into the place in the text as it was.
    pub(crate) fn restorer(&self) -> impl Fn(Range<usize>) -> Range<usize> + use<> {
        // Where each edit ends, in the edited text and in the old one, and whether it is a swap.
        let mut ends = vec![(0, 0, false)];
        for (place, letter) in &self.0 {
            let (new, old, _) = ends[ends.len() - 1];
            let new_end = new + place.start - old + letter.map_or(0, char::len_utf8);
            ends.push((new_end, place.end, letter.is_some()));
        }
        move |Range { start, end }| {
            let (new, old, _) = ends[ends.partition_point(|&(new, ..)| new <= start) - 1];
            // A word takes in none of the characters that were removed after it.
            let passed =
                ends.partition_point(|&(new, _, is_swap)| new < end || is_swap && new == end);
            let (last_new, last_old, _) = ends[passed - 1];
            old + start - new..last_old + end - last_new
        }
    }
}

/// The characters that an edit may concern, with their places.
/// Mail is nearly all ASCII, which is passed over a block at a time.
pub(crate) fn beyond_ascii(text: &str) -> impl Iterator<Item = (usize, char)> {
    let blocks = (0..).step_by(64).zip(text.as_bytes().chunks(64));
    let bytes =
        blocks.filter(|(_, block)| !block.is_ascii()).flat_map(|(at, block)| (at..).zip(block));
    bytes
        .filter(|(_, byte)| !byte.is_ascii())
        .filter_map(|(at, _)| Some((at, text.get(at..)?.chars().next()?)))
}
