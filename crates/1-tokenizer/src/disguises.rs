//! Undoes the ways in which spam disguises its words, before any other rule sees the text.

use std::borrow::Cow;

use spamlab_common::TextRules;

use crate::{invisible, look_alikes};

/// `text` as it reads: without invisible characters, and with each word in one script.
pub fn as_read(text: &str, rules: TextRules) -> Cow<'_, str> {
    let mut text = Cow::from(text);
    if rules.removes_invisible_characters() {
        text = invisible::removals(&text).applied(text);
    }
    if rules.folds_look_alikes() {
        text = look_alikes::swaps(&text).applied(text);
    }
    text
}
