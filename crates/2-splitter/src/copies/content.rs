use spamlab_tokenizer::WordId;

use super::template::TemplateKeys;

/// What a message is compared by. Two are near copies if their contents are equal, their words
/// are similar enough, or they have a template key in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MessageContent<'a> {
    pub(crate) words: &'a [WordId],
    pub(super) keys: TemplateKeys,
    /// Tells apart messages with no words; 0 for all others.
    text_hash: u64,
}

impl<'a> MessageContent<'a> {
    pub(crate) fn new(
        words: &'a [WordId],
        keys: TemplateKeys,
        text_hash: u64,
    ) -> MessageContent<'a> {
        MessageContent { words, keys, text_hash: if words.is_empty() { text_hash } else { 0 } }
    }
}
