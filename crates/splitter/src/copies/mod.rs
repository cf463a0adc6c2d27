//! The exact search for near copies.

mod across;
mod crowd;
mod groups;
mod index;
mod pairs;
mod search;
mod similarity;
mod union_find;

pub(crate) use across::first_copies;
pub use groups::Groups;
pub use pairs::{Pair, Pairs};
pub use similarity::Similarity;
use spamlab_tokenizer::WordId;
pub(crate) use union_find::UnionFind;

/// How many sets a thread takes at a time.
const BATCH: usize = 256;

/// What a message is compared by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Content<'a> {
    words: &'a [WordId],
    /// Tells apart messages with no words; 0 for all others.
    text_hash: u64,
}

impl<'a> Content<'a> {
    pub(crate) fn new(words: &'a [WordId], text_hash: u64) -> Content<'a> {
        Content { words, text_hash: if words.is_empty() { text_hash } else { 0 } }
    }
}
