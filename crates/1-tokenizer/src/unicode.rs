//! Words in any script: Unicode's word boundaries, then NFKC, then lower case.

use std::ops::Range;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::ascii::joins;

type OnWord<'a> = dyn FnMut(&str, Range<usize>) + 'a;

pub(crate) fn words(text: &str, buffer: &mut String, found: &mut OnWord) {
    let mut emit = |place: Range<usize>| {
        normalise(&text[place.clone()], buffer);
        if !buffer.is_empty() {
            found(buffer, place);
        }
    };
    let mut unspaced = 0..0;
    for (start, segment) in text.split_word_bound_indices() {
        let end = start + segment.len();
        if segment.starts_with(is_unspaced) {
            unspaced = if unspaced.is_empty() { start..end } else { unspaced.start..end };
            continue;
        }
        pairs(text, std::mem::take(&mut unspaced), &mut emit);
        if segment.starts_with(is_symbol) {
            emit(start..end);
        } else {
            pieces(text, start..end, &mut emit);
        }
    }
    pairs(text, unspaced, &mut emit);
}

/// Unicode keeps `sorry.i` and `a_b` whole; in mail they are two words.
fn pieces(text: &str, segment: Range<usize>, emit: &mut impl FnMut(Range<usize>)) {
    let bytes = text.as_bytes();
    let cuts = segment.clone().filter(|&at| bytes[at].is_ascii_punctuation() && !joins(bytes, at));
    let mut start = segment.start;
    for end in cuts.chain([segment.end]) {
        if text[start..end].contains(char::is_alphanumeric) {
            emit(start..end);
        }
        start = end + 1;
    }
}

/// In scripts without spaces, each pair of adjacent characters (a bigram) counts as a word.
fn pairs(text: &str, run: Range<usize>, emit: &mut impl FnMut(Range<usize>)) {
    let characters = text[run.clone()].grapheme_indices(true);
    let mut paired = false;
    for ((first, _), (second, character)) in characters.tuple_windows() {
        emit(run.start + first..run.start + second + character.len());
        paired = true;
    }
    if !paired && !run.is_empty() {
        emit(run);
    }
}

fn normalise(word: &str, buffer: &mut String) {
    buffer.clear();
    for character in word.chars().filter(|&c| !is_invisible(c)).nfkc() {
        match character {
            '’' => buffer.push('\''),
            // Case pairs that `to_lowercase` would leave unequal to their usual spelling.
            'İ' => buffer.push('i'),
            'ς' => buffer.push('σ'),
            other => buffer.extend(other.to_lowercase()),
        }
    }
}

fn is_unspaced(c: char) -> bool {
    is_of_unspaced_script(c) && c.is_alphabetic()
}

/// Han, kana, Thai, Lao, Myanmar and Khmer.
pub(crate) fn is_of_unspaced_script(c: char) -> bool {
    matches!(c,
        '\u{0E00}'..='\u{0EFF}' | '\u{1000}'..='\u{109F}' | '\u{1780}'..='\u{17FF}'
        | '\u{3005}' | '\u{3040}'..='\u{30FF}' | '\u{3400}'..='\u{4DBF}' | '\u{4E00}'..='\u{9FFF}'
        | '\u{F900}'..='\u{FAFF}' | '\u{FF66}'..='\u{FF9F}' | '\u{20000}'..='\u{3FFFF}')
}

/// Currency signs and emoji, which say a lot about a message.
pub(crate) fn is_symbol(c: char) -> bool {
    matches!(c,
        '$' | '¢' | '£' | '¥' | '＄' | '￥' | '\u{20A0}'..='\u{20BF}'
        | '\u{231A}'..='\u{231B}' | '\u{23E9}'..='\u{23FA}' | '\u{2600}'..='\u{27BF}'
        | '\u{2B50}'..='\u{2B55}' | '\u{1F1E6}'..='\u{1F1FF}' | '\u{1F300}'..='\u{1FAFF}')
}

/// What version 1 drops from inside a word. Later versions remove more, and before this is reached.
fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}'
        | '\u{2060}'..='\u{2069}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}')
}
