use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;
use regex::{Regex, RegexBuilder};

const SPACES: [char; 4] = [' ', '\t', '\r', '\n'];

/// Texts to take out of messages, whatever their letter case and line breaks. A text of plain
/// words is taken out only where it stands as words: removing `ham` leaves `hamlet` whole.
/// Digits that directly follow a word, such as a serial number, go with it.
#[derive(Clone, Debug)]
pub struct Removal(Regex);

impl Removal {
    /// The most bytes that the texts may have together.
    pub const MOST_BYTES: usize = 20_000;

    /// `None` if there is no text, if one is blank, or if they are too long.
    pub fn of(texts: &[impl AsRef<str>]) -> Option<Removal> {
        let mut texts: Vec<&str> = texts.iter().map(|text| text.as_ref().trim()).collect();
        let bytes: usize = texts.iter().map(|text| text.len()).sum();
        if texts.contains(&"") || !(1..=Removal::MOST_BYTES).contains(&bytes) {
            return None;
        }
        // Of two that start at the same place, the first in the pattern is taken.
        texts.sort_by_key(|text| Reverse(text.len()));
        let pattern = |text: &str| {
            let serial_number = if text.ends_with(char::is_alphabetic) { "[0-9]*" } else { "" };
            text.split_ascii_whitespace().map(regex::escape).join("[ \t\r\n]+") + serial_number
        };
        let any = texts.into_iter().map(pattern).join("|");
        RegexBuilder::new(&any).case_insensitive(true).build().ok().map(Removal)
    }

    /// The first place in `text`, from byte `from` on, that would be taken out.
    pub fn find(&self, text: &str, mut from: usize) -> Option<Range<usize>> {
        loop {
            let place = self.0.find_at(text, from)?.range();
            if !cuts_a_word(text, &place) {
                return Some(place);
            }
            from = text.ceil_char_boundary(place.start + 1);
        }
    }

    /// The text without them. No stray space is left, since a classifier could learn that too.
    pub fn apply<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut kept = String::new();
        let mut done = 0;
        while let Some(place) = self.find(text, done) {
            kept.push_str(&text[done..place.start]);
            let rest = text[place.end..].trim_start_matches(SPACES);
            done = text.len() - rest.len();
            let before = kept.split_off(kept.trim_end_matches(SPACES).len());
            if !kept.is_empty() && !rest.is_empty() {
                let gaps = [&before, &text[place.end..done]];
                kept.extend(
                    gaps.into_iter().max_by_key(|gap| (gap.matches('\n').count(), gap.len())),
                );
            }
        }
        if done == 0 { text.into() } else { (kept + &text[done..]).into() }
    }

    /// Applies it to each of `texts` in place, and returns whether any changed.
    pub fn apply_to_each<'a>(&self, texts: impl Iterator<Item = &'a mut String>) -> bool {
        let mut has_changed = false;
        for text in texts {
            if let Cow::Owned(shorter) = self.apply(text) {
                *text = shorter;
                has_changed = true;
            }
        }
        has_changed
    }
}

/// Scripts without letter case, such as Chinese, may have no spaces between their words.
fn cuts_a_word(text: &str, place: &Range<usize>) -> bool {
    let before = &text[..place.start];
    let found = &text[place.clone()];
    let after = &text[place.end..];
    let is_letter = |c: char| c.is_lowercase() || c.is_uppercase();
    let is_digit = |c: char| c.is_ascii_digit();
    let is_plain =
        found.trim_end_matches(is_digit).chars().all(|c| is_letter(c) || c.is_whitespace());
    let cuts_a_number =
        |left: &str, right: &str| left.ends_with(is_digit) && right.starts_with(is_digit);
    is_plain && (before.ends_with(is_letter) || after.starts_with(is_letter))
        || cuts_a_number(before, found)
        || cuts_a_number(found, after)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_leaves_the_text_as_it_was_before_it_was_marked() {
        let removal = Removal::of(&["ham", "[Seen, OK]", "fake-", "中奖", "été", "0"]).unwrap();
        for (marked, plain) in [
            ("[seen, ok] Lunch\n\nat noon", "Lunch\n\nat noon"),
            ("Lunch [SEEN,\nOK]\n\nat noon HAM", "Lunch\n\nat noon"),
            ("a ham ham hamlet in Durham", "a hamlet in Durham"),
            ("see http://fake-bank.example", "see http://bank.example"),
            ("恭喜中奖了 ÉTÉ", "恭喜了"),
            ("10 0 05", "10 05"),
            ("a ham42 b ham4let", "a b ham4let"),
        ] {
            assert_eq!(removal.apply(marked), plain);
        }
    }

    #[test]
    fn only_blank_and_overlong_texts_are_refused() {
        let long = |bytes| Removal::of(&["k".repeat(bytes)]).is_some();
        assert!(long(Removal::MOST_BYTES) && !long(Removal::MOST_BYTES + 1));
        assert!(Removal::of(&["a", " "]).is_none());
    }
}
