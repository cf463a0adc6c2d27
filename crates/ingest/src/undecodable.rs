//! Counts the characters that could not be decoded, and refuses text in which they spoil the words.

use spamlab_common::{Setting, advice};
use spamlab_corpus::Message;
use spamlab_corpus::figures::several;

use crate::{Account, Error, Result};

/// Read as UTF-8, Kaggle's `spam.csv` has invalid bytes in under 1% of its words. A western
/// European language in the wrong encoding has them in more than this share.
const GARBLED_SHARE: f64 = 0.02;

#[derive(Default)]
pub(crate) struct Undecodable {
    characters: usize,
    /// How many single messages have some, and those messages' words.
    messages: usize,
    words: Words,
    in_a_table: bool,
    first_place: Option<String>,
}

#[derive(Clone, Copy, Default)]
struct Words {
    all: usize,
    damaged: usize,
}

impl Words {
    fn count(&mut self, text: &str) {
        for word in text.split_whitespace() {
            // A lost currency sign or dash spoils no word.
            let lost = word.matches(char::REPLACEMENT_CHARACTER).count();
            self.all += 1;
            self.damaged +=
                usize::from(lost > 1 || lost == 1 && word.contains(char::is_alphabetic));
        }
    }

    /// A single damaged word is never an error.
    fn refuse_if_garbled(self, place: &str) -> Result<()> {
        if self.damaged <= 1 || self.damaged as f64 <= GARBLED_SHARE * self.all as f64 {
            return Ok(());
        }
        let cause = advice![
            format!("{} could not be decoded. ", several(self.damaged, "word")),
            "Name the encoding that it was saved in, for example ",
            Setting::Encoding.to("windows-1252"),
            " for western Europe, windows-1251 for Cyrillic or gbk for Chinese",
        ];
        Err(Error::new(place, cause))
    }
}

impl Undecodable {
    pub(crate) fn in_message(&mut self, characters: usize, message: &Message) {
        if characters > 0 {
            self.add(characters, &message.id);
            self.messages += 1;
            self.words.count(&message.text);
        }
    }

    /// `cells` are all that the table at `place` holds.
    pub(crate) fn in_table<'a>(
        &mut self,
        characters: usize,
        place: &str,
        cells: impl Iterator<Item = &'a str>,
    ) -> Result<()> {
        let mut words = Words::default();
        if characters > 0 {
            self.add(characters, place);
            self.in_a_table = true;
            cells.for_each(|cell| words.count(cell));
        }
        words.refuse_if_garbled(place)
    }

    /// Where most of the `kept` messages are garbled, they were all saved in another encoding.
    pub(crate) fn refuse_garbled_messages(&self, kept: usize) -> Result<()> {
        match &self.first_place {
            Some(place) if self.messages > 1 && self.messages * 2 > kept => {
                self.words.refuse_if_garbled(&format!("{place} and most other messages"))
            }
            _ => Ok(()),
        }
    }

    fn add(&mut self, characters: usize, place: &str) {
        self.characters += characters;
        self.first_place.get_or_insert_with(|| place.to_owned());
    }

    pub(crate) fn append(&mut self, later: Undecodable) {
        self.characters += later.characters;
        self.messages += later.messages;
        self.words.all += later.words.all;
        self.words.damaged += later.words.damaged;
        self.in_a_table |= later.in_a_table;
        self.first_place = self.first_place.take().or(later.first_place);
    }

    /// Warns, since `--encoding` can fix a table. Any real mailbox has a few mails that declare
    /// various wrong encodings, so those get only a note in the summary.
    pub(crate) fn report(&self, kept: usize, account: &mut Account) {
        let Some(place) = &self.first_place else { return };
        let characters = several(self.characters, "character");
        if !self.in_a_table && self.messages * 10 < kept {
            let messages = several(self.messages, "message");
            let note = format!("{characters} undecodable in {messages} (see ");
            account.guess(advice![note, Setting::Encoding, ")"]);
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
