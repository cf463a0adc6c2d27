use spamlab_tokenizer::WordId;

use super::template::TemplateKeys;

/// What a message is compared by. Two are near copies if their contents are equal, their words
/// are similar enough, or they have a template key in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct MessageContent<'a> {
    pub(crate) words: &'a [WordId],
    pub(crate) keys: TemplateKeys,
    /// Tells apart messages with no words; 0 for all others.
    pub(crate) text_hash: u64,
}
