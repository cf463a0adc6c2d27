//! Turns text into words, with their places in the text, and many texts into word sets.
//!
//! For the idea in a few plain lines, read step 1 of
//! [`examples/from_scratch.rs`](../../../examples/from_scratch.rs).
//!
//! ```
//! let text = "WIN $1,000 at https://www.example.com/win?id=7";
//! let words = spamlab_tokenizer::words(text);
//!
//! let spelled: Vec<&str> = words.iter().map(|word| word.text.as_str()).collect();
//! assert_eq!(spelled, ["win", "$1000", "at", "example.com"]);
//! assert_eq!(&text[words[1].place.clone()], "$1,000");
//! ```

mod ascii;
mod batch;
pub mod counting;
mod disguises;
mod edits;
mod interner;
mod invisible;
mod look_alikes;
mod removal;
mod scan;
mod shapes;
mod subject;
mod unicode;
mod vocabulary;
mod word_sets;

use std::ops::Range;

pub use batch::{Tokenised, word_sets};
pub use disguises::as_read;

pub use look_alikes::look_alikes;
pub use removal::Removal;
pub use subject::subject_and_body;
pub use vocabulary::{Vocabulary, WordId};
pub use word_sets::{WordSets, shared_words};

/// A word in its normal form, and the bytes of the text that it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    /// In lower case and one Unicode form.
    pub text: String,
    /// The bytes of the text that it stands for.
    pub place: Range<usize>,
}

/// Every word of `text` in order, repeats included.
pub fn words(text: &str) -> Vec<Word> {
    let mut words = Vec::new();
    for_each_word(text, |word, place| words.push(Word { text: word.to_owned(), place }));
    words
}

/// Like [`words`], without keeping them.
pub fn for_each_word(text: &str, mut found: impl FnMut(&str, Range<usize>)) {
    let removals = invisible::removals(text);
    let visible = removals.applied(text.into());
    let swaps = look_alikes::swaps(&visible);
    let before_swaps = swaps.restorer();
    let before_removals = removals.restorer();
    let in_text = |word: &str, place| found(word, before_removals(before_swaps(place)));
    scan::words(&swaps.applied(visible), in_text);
}
