//! Invisible characters, which spam uses to break up its words.

use crate::edits::{Edits, beyond_ascii};
use crate::unicode::{is_of_unspaced_script, is_symbol};

/// The edits that remove Unicode's default-ignorable characters, in order. Two with a visible effect
/// stay: a zero-width space between the words of an unspaced script, and the joiner inside an emoji.
pub(crate) fn removals(text: &str) -> Edits {
    let mut edits = Vec::new();
    let mut shown = ' ';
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
            edits.push((at..end, None));
        }
    }
    Edits(edits)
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
