//! Invisible characters, which spam uses to break up its words. They are removed before any other
//! rule sees the text.

use std::borrow::Cow;
use std::ops::Range;

use crate::unicode::{is_of_unspaced_script, is_symbol};

/// `text` without Unicode's default-ignorable characters. Two with a visible effect are kept: a
/// zero-width space between the words of an unspaced script, and the joiner inside an emoji.
pub fn visible(text: &str) -> Cow<'_, str> {
    without(text, &find(text))
}

/// The bytes to remove, in order.
pub(crate) fn find(text: &str) -> Vec<Range<usize>> {
    let (mut places, mut shown) = (Vec::new(), ' ');
    for (at, character) in beyond_ascii(text) {
        if text.as_bytes()[..at].last().is_some_and(u8::is_ascii) {
            shown = ' ';
        }
        if !is_default_ignorable(character) {
            shown = character;
            continue;
        }
        let end = at + character.len_utf8();
        let stays = match character {
            '\u{200B}' => {
                is_of_unspaced_script(shown) && text[end..].starts_with(is_of_unspaced_script)
            }
            '\u{200D}' => is_symbol(shown) && text[end..].starts_with(is_symbol),
            _ => false,
        };
        if !stays {
            places.push(at..end);
        }
    }
    places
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

pub(crate) fn without<'a>(text: &'a str, places: &[Range<usize>]) -> Cow<'a, str> {
    if places.is_empty() {
        return text.into();
    }
    let (mut kept, mut start) = (String::with_capacity(text.len()), 0);
    for place in places {
        kept.push_str(&text[start..place.start]);
        start = place.end;
    }
    (kept + &text[start..]).into()
}

/// Turns a place in the text [`without`] those `places` into the place in the whole text.
pub(crate) fn restorer(places: &[Range<usize>]) -> impl Fn(Range<usize>) -> Range<usize> {
    // Where each removal is in the shorter text, and how many bytes are gone by its end.
    let (mut cuts, mut gone) = (vec![(0, 0)], 0);
    for place in places {
        cuts.push((place.start - gone, gone + place.len()));
        gone += place.len();
    }
    move |Range { start, end }| {
        let gone_by = |byte: usize| cuts[cuts.partition_point(|&(at, _)| at <= byte) - 1].1;
        start + gone_by(start)..end + gone_by(end - 1)
    }
}

#[rustfmt::skip]
fn is_default_ignorable(c: char) -> bool {
    c >= '\u{AD}' && matches!(c,
        '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}'..='\u{1160}' | '\u{17B4}'..='\u{17B5}'
        | '\u{180B}'..='\u{180F}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}'
        | '\u{2060}'..='\u{206F}' | '\u{3164}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{FFA0}'
        | '\u{FFF0}'..='\u{FFF8}' | '\u{1BCA0}'..='\u{1BCA3}' | '\u{1D173}'..='\u{1D17A}'
        | '\u{E0000}'..='\u{E0FFF}')
}
