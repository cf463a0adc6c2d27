use spamlab_tokenizer::WordId;

/// What a message is compared by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Content<'a> {
    pub(super) words: &'a [WordId],
    /// Tells apart messages with no words; 0 for all others.
    text_hash: u64,
}

impl<'a> Content<'a> {
    pub(crate) fn new(words: &'a [WordId], text_hash: u64) -> Content<'a> {
        Content { words, text_hash: if words.is_empty() { text_hash } else { 0 } }
    }
}
