//! Counts the characters that could not be decoded, and says so as loudly as they deserve.

use spamlab_advice::{Setting, advice};
use spamlab_corpus::figures::several;

use crate::Account;

#[derive(Default)]
pub(crate) struct Undecodable {
    characters: usize,
    /// How many single messages have some.
    messages: usize,
    in_a_table: bool,
    first_place: Option<String>,
}

impl Undecodable {
    pub(crate) fn in_message(&mut self, characters: usize, place: &str) {
        self.add(characters, place);
        self.messages += usize::from(characters > 0);
    }

    pub(crate) fn in_table(&mut self, characters: usize, place: &str) {
        self.add(characters, place);
        self.in_a_table |= characters > 0;
    }

    fn add(&mut self, characters: usize, place: &str) {
        if characters > 0 {
            self.characters += characters;
            self.first_place.get_or_insert_with(|| place.to_owned());
        }
    }

    pub(crate) fn append(&mut self, later: Undecodable) {
        self.characters += later.characters;
        self.messages += later.messages;
        self.in_a_table |= later.in_a_table;
        self.first_place = self.first_place.take().or(later.first_place);
    }

    /// A table has one encoding, which the flag can name. Any real mailbox has a few mails that
    /// declare theirs wrongly, each in its own way, and those get only a mention.
    pub(crate) fn report(&self, kept: usize, account: &mut Account) {
        let Some(place) = &self.first_place else { return };
        let characters = several(self.characters, "character");
        if !self.in_a_table && self.messages * 10 < kept {
            let messages = several(self.messages, "message");
            let note = format!("{characters} undecodable in {messages} (see ");
            account.guess(&advice![note, Setting::Encoding, ")"].to_string());
        } else {
            account.warn(advice![
                format!(
                    "{characters} could not be decoded and became \u{fffd}, the first in {place}. "
                ),
                "If you know the encoding, name it, for example ",
                Setting::Encoding.to("windows-1252"),
            ]);
        }
    }
}
