//! Copies that share too few words to be similar: those that differ in numbers or in their subject.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use spamlab_corpus::Message;
use spamlab_tokenizer::{Tokenised, WordId, subject_and_body};
use xxhash_rust::xxh3::xxh3_64;

/// Shorter texts are often the same by chance, as "see you at 5" and "see you at 8" are.
const FEWEST_WORDS: usize = 4;
const FEWEST_BODY_WORDS: usize = 8;

/// Hashes of a message's set of words and of its body's, leaving out every word with a digit in it.
/// Messages with a key in common are copies. 0 stands for no key.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct TemplateKeys([u64; 2]);

impl TemplateKeys {
    /// `tokenised` starts with the texts of `messages`.
    pub(crate) fn of_all(messages: &[Message], tokenised: &Tokenised) -> Vec<TemplateKeys> {
        let hash =
            |word: &str| if word.contains(char::is_numeric) { 0 } else { xxh3_64(word.as_bytes()) };
        let hashes: Vec<_> = tokenised.vocabulary.iter().map(hash).collect();
        // A sum does not depend on the order of the words, and the subject's can be subtracted.
        let count_and_sum = |words: &[WordId]| {
            let each = words.iter().map(|&word| hashes[word as usize]);
            each.fold((0, 0_u64), |(count, sum), hash| {
                (count + usize::from(hash != 0), sum.wrapping_add(hash))
            })
        };
        let keys = |(row, message): (usize, &Message)| {
            let (words, whole) = count_and_sum(tokenised.words.get(row));
            let (subject_words, subject) = count_and_sum(tokenised.only_in_subject.get(row));
            // Such a body is another message's, and the line above it is the reply.
            let is_quote = subject_and_body(&message.text).1.trim_start().starts_with('>');
            let has_own_body =
                subject_words > 0 && words - subject_words >= FEWEST_BODY_WORDS && !is_quote;
            TemplateKeys([
                if words >= FEWEST_WORDS { whole } else { 0 },
                if has_own_body { whole.wrapping_sub(subject) } else { 0 },
            ])
        };
        messages.par_iter().with_min_len(256).enumerate().map(keys).collect()
    }

    /// At most two, and never the same one twice.
    pub(crate) fn iter(self) -> impl Iterator<Item = u64> {
        self.0.into_iter().filter(|&key| key != 0)
    }

    pub(crate) fn match_any_of(self, other: TemplateKeys) -> bool {
        self.iter().any(|key| other.0.contains(&key))
    }
}
