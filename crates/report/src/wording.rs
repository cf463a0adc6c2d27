//! How to speak of the label that is looked for. Only a spam filter catches mail or loses it.

use serde::Serialize;
use spamlab_corpus::{Label, Meaning};

use crate::figures::named;

const NAME_LENGTH: usize = 18;

/// At most `length` characters, for a name in a table.
pub(crate) fn shortened(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some(_) => text.chars().take(length - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// A label inside a sentence that must stay short.
pub(crate) fn short_name(label: &Label) -> String {
    named(&Label::new(&shortened(label.as_str(), NAME_LENGTH)))
}

#[derive(Serialize)]
pub(crate) struct Wording {
    pub(crate) positive: String,
    /// All the mail that has the label, to follow "the".
    pub(crate) mail: String,
    /// What befalls a message that rightly gets the label, and one that rightly does not.
    pub(crate) hit: &'static str,
    pub(crate) pass: &'static str,
    /// The two kinds of error, to follow a count.
    pub(crate) eager: String,
    pub(crate) lazy: String,
    /// The same, as single events.
    pub(crate) eager_example: String,
    pub(crate) lazy_example: String,
}

impl Wording {
    pub(crate) fn of(label: &Label) -> Wording {
        let positive = short_name(label);
        match label.meaning() {
            Some(Meaning::Spam) => Wording {
                mail: positive.clone(),
                hit: "caught",
                pass: "let through",
                eager: format!("real messages lost as {positive}"),
                lazy: format!("{positive} messages let in"),
                eager_example: "a job offer lands in the junk folder".to_owned(),
                lazy_example: "an advert lands in the inbox".to_owned(),
                positive,
            },
            _ => Wording {
                mail: format!("{positive} mail"),
                hit: "found",
                pass: "left alone",
                eager: format!("other messages called {positive}"),
                lazy: format!("{positive} messages missed"),
                eager_example: format!("a message is wrongly called {positive}"),
                lazy_example: format!("a message that is {positive} is missed"),
                positive,
            },
        }
    }
}
