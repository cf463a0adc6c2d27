//! Letters from one script that are put into a word of another, so that it looks the same and is
//! not. Only a word that mixes Latin letters with others is changed, so real Russian and Greek stay.

use std::ops::RangeInclusive;

use unicode_security::skeleton;

use crate::edits::{Edits, beyond_ascii};

/// The blocks with letters that pass for Latin ones: Greek, Cyrillic, Armenian, Cherokee, Coptic and Lisu.
const SCRIPTS: [RangeInclusive<char>; 6] = [
    '\u{370}'..='\u{3FF}',
    '\u{400}'..='\u{52F}',
    '\u{530}'..='\u{58F}',
    '\u{13A0}'..='\u{13FF}',
    '\u{2C80}'..='\u{2CFF}',
    '\u{A4D0}'..='\u{A4FF}',
];
/// The alphabets whose own words are disguised with Latin letters: Cyrillic and Greek.
const ALPHABETS: [RangeInclusive<char>; 2] = ['Ѐ'..='џ', 'Α'..='ω'];

/// Every letter that passes for a Latin one, with that one.
pub fn look_alikes() -> impl Iterator<Item = (char, char)> {
    SCRIPTS.into_iter().flatten().filter_map(|letter| Some((letter, as_latin(letter)?)))
}

/// The edits that put each word in one script.
pub(crate) fn swaps(text: &str) -> Edits {
    let mut swaps = Vec::new();
    let mut end = 0;
    for (at, letter) in beyond_ascii(text) {
        if at < end || !is_of_other_script(letter) {
            continue;
        }
        let start = text[..at].trim_end_matches(is_in_word).len();
        end = text.len() - text[at..].trim_start_matches(is_in_word).len();
        let word = &text[start..end];
        if word.contains(is_latin) {
            for (offset, old, new) in in_one_script(word).unwrap_or_default() {
                swaps.push((start + offset..start + offset + old.len_utf8(), Some(new)));
            }
        }
    }
    Edits(swaps)
}

/// Latin, if every other letter passes for a Latin one. Otherwise that of a letter that does not.
fn in_one_script(word: &str) -> Option<Vec<(usize, char, char)>> {
    let swaps = |is_foreign: fn(char) -> bool, swap: &dyn Fn(char) -> Option<char>| {
        let foreign = word.char_indices().filter(|&(_, letter)| is_foreign(letter));
        foreign.map(|(at, letter)| Some((at, letter, swap(letter)?))).collect::<Option<Vec<_>>>()
    };
    swaps(is_of_other_script, &as_latin).or_else(|| {
        let unlike_latin = word
            .chars()
            .find(|&letter| is_of_other_script(letter) && as_latin(letter).is_none())?;
        let alphabet = ALPHABETS.iter().find(|alphabet| alphabet.contains(&unlike_latin))?;
        swaps(is_latin, &|latin| alphabet.clone().find(|&letter| as_latin(letter) == Some(latin)))
    })
}

/// By Unicode's table of confusables, in which `I` is written as `l`.
fn as_latin(letter: char) -> Option<char> {
    let mut buffer = [0; 4];
    let mut shape = skeleton(letter.encode_utf8(&mut buffer));
    match (shape.next()?, shape.next()) {
        _ if !letter.is_alphabetic() => None,
        ('l', None) if letter.is_uppercase() => Some('I'),
        (latin, None) => is_latin(latin).then_some(latin),
        _ => None,
    }
}

fn is_latin(letter: char) -> bool {
    letter.is_ascii_alphabetic()
}

fn is_of_other_script(letter: char) -> bool {
    SCRIPTS.iter().any(|script| script.contains(&letter)) && letter.is_alphabetic()
}

fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric()
        || ('\u{C0}'..='\u{24F}').contains(&character)
        || is_of_other_script(character)
}
