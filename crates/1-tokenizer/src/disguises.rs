//! Undoes the ways in which spam disguises its words, before any other rule sees the text.

use std::borrow::Cow;
use std::ops::Range;

use spamlab_common::TextRules;

use crate::{invisible, look_alikes};

/// `text` as it reads: without invisible characters, and with each word in one script.
pub fn as_read(text: &str, rules: TextRules) -> Cow<'_, str> {
    if !rules.removes_invisible_characters() {
        return text.into();
    }
    let visible = Edits::of_invisible(text).applied(text.into());
    if rules.folds_look_alikes() {
        Edits::of_look_alikes(&visible).applied(visible)
    } else {
        visible
    }
}

/// Bytes of a text, in order, each with what takes their place.
pub(crate) struct Edits(Vec<(Range<usize>, Option<char>)>);

impl Edits {
    pub(crate) fn of_invisible(text: &str) -> Edits {
        Edits(
            invisible::find(text, beyond_ascii(text))
                .into_iter()
                .map(|place| (place, None))
                .collect(),
        )
    }

    pub(crate) fn of_look_alikes(text: &str) -> Edits {
        let swaps = look_alikes::find(text, beyond_ascii(text));
        Edits(swaps.into_iter().map(|(place, letter)| (place, Some(letter))).collect())
    }

    pub(crate) fn applied<'a>(&self, text: Cow<'a, str>) -> Cow<'a, str> {
        if self.0.is_empty() {
            return text;
        }
        let (mut edited, mut start) = (String::with_capacity(text.len()), 0);
        for (place, letter) in &self.0 {
            edited.push_str(&text[start..place.start]);
            edited.extend(letter);
            start = place.end;
        }
        (edited + &text[start..]).into()
    }

    /// Turns a place in the edited text into the place in the text as it was.
    pub(crate) fn restorer(&self) -> impl Fn(Range<usize>) -> Range<usize> + use<> {
        // Where each edit ends, in the edited text and in the old one.
        let mut ends = vec![(0, 0)];
        for (place, letter) in &self.0 {
            let (new, old) = ends[ends.len() - 1];
            ends.push((new + place.start - old + letter.map_or(0, char::len_utf8), place.end));
        }
        let swapped =
            Vec::from_iter([false].into_iter().chain(self.0.iter().map(|edit| edit.1.is_some())));
        move |Range { start, end }| {
            let (new, old) = ends[ends.partition_point(|&(new, _)| new <= start) - 1];
            // A word takes in none of the characters that were removed after it.
            let next = ends.partition_point(|&(new, _)| new < end);
            let is_swap_end = ends.get(next).is_some_and(|&(new, _)| new == end) && swapped[next];
            let (last_new, last_old) = ends[if is_swap_end { next } else { next - 1 }];
            old + start - new..last_old + end - last_new
        }
    }
}

/// Mail is nearly all ASCII, which is passed over a block at a time.
fn beyond_ascii(text: &str) -> impl Iterator<Item = (usize, char)> {
    let blocks = (0..).step_by(64).zip(text.as_bytes().chunks(64));
    let bytes =
        blocks.filter(|(_, block)| !block.is_ascii()).flat_map(|(at, block)| (at..).zip(block));
    bytes
        .filter(|(_, byte)| !byte.is_ascii())
        .filter_map(|(at, _)| Some((at, text.get(at..)?.chars().next()?)))
}
