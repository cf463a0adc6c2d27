//! Takes the texts that the user named out of every message.

use rayon::prelude::*;
use spamlab_common::{Setting, advice};
use spamlab_corpus::Message;
use spamlab_corpus::figures::{count, several};
use spamlab_tokenizer::Removal;

use crate::{Error, Notes, Result};

/// `None` if there are no texts.
pub(super) fn removal_of(texts: &[String]) -> Result<Option<Removal>> {
    match Removal::of(texts) {
        None if !texts.is_empty() => Err(Error::usage(advice![
            Setting::Remove,
            " takes texts that are not blank, of at most ",
            count(Removal::MOST_BYTES),
            " bytes together"
        ])),
        removal => Ok(removal),
    }
}

/// A text that is in no message was probably mistyped.
pub(super) fn warn_of_missing(texts: &[String], messages: &[Message], notes: &mut Notes) {
    for text in texts {
        let Some(removal) = Removal::of(&[text]) else { continue };
        let mut parts = messages.iter().flat_map(|one| [&one.text, &one.headers]);
        if !parts.any(|part| removal.find(part, 0).is_some()) {
            notes.warnings.push(advice![
                Setting::Remove.to(text),
                " matches nothing. Check its spelling: a word must be given whole."
            ]);
        }
    }
}

pub(super) fn remove(removal: &Removal, messages: &mut [Message], notes: &mut Notes) {
    let had_any =
        messages.par_iter_mut().map(|one| removal.apply_to_each(one.texts_and_headers_mut()));
    let changed = had_any.filter(|&had_any| had_any).count();
    notes.guess(format!("text removed from {}", several(changed, "message")));
}
