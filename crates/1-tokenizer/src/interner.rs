//! A vocabulary that grows. Every word of a corpus is looked up here and cache misses dominate the
//! cost, so one table entry holds all that a look-up needs.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::{Vocabulary, WordId};

#[derive(Default)]
pub(crate) struct Interner {
    pub(crate) vocabulary: Vocabulary,
    entries: HashTable<WordEntry>,
    hasher: RandomState,
}

#[repr(align(32))]
pub(crate) struct WordEntry {
    ends: Ends,
    length: u32,
    pub(crate) id: WordId,
    /// How many texts have the word, and the number of the last that did.
    pub(crate) texts: u32,
    pub(crate) last_text: u32,
}

/// A word's first and last bytes. With its length, they identify any word of up to 16 bytes.
type Ends = (u64, u64);
const LONGEST_INLINE: usize = 16;

#[inline]
fn ends(word: &[u8]) -> Ends {
    if let (Some(first), Some(last)) = (word.first_chunk(), word.last_chunk()) {
        (u64::from_le_bytes(*first), u64::from_le_bytes(*last))
    } else if let (Some(first), Some(last)) = (word.first_chunk(), word.last_chunk()) {
        (u32::from_le_bytes(*first).into(), u32::from_le_bytes(*last).into())
    } else if let (Some(&first), Some(&last)) = (word.first(), word.last()) {
        (u16::from_le_bytes([first, word[word.len() / 2]]).into(), last.into())
    } else {
        (0, 0)
    }
}

#[inline]
fn hash<'a>(hasher: &RandomState, ends: Ends, length: u32, word: impl Fn() -> &'a str) -> u64 {
    match length as usize {
        ..=LONGEST_INLINE => hasher.hash_one(ends),
        _ => hasher.hash_one(word()),
    }
}

impl Interner {
    /// A new word gets the next id.
    #[inline]
    pub(crate) fn entry(&mut self, word: &str) -> &mut WordEntry {
        let Interner { vocabulary, entries, hasher } = self;
        let ends = ends(word.as_bytes());
        let length = word.len() as u32;
        let is_same = |entry: &WordEntry| {
            (entry.ends == ends) & (entry.length == length)
                && (word.len() <= LONGEST_INLINE || vocabulary.word(entry.id) == word)
        };
        let word_hash = hash(hasher, ends, length, || word);
        match entries.find_entry(word_hash, is_same) {
            Ok(found) => found.into_mut(),
            Err(absent) => {
                let entry =
                    WordEntry { ends, length, id: vocabulary.push(word), texts: 0, last_text: 0 };
                let rehash = |old: &WordEntry| {
                    hash(hasher, old.ends, old.length, || vocabulary.word(old.id))
                };
                absent.into_table().insert_unique(word_hash, entry, rehash).into_mut()
            }
        }
    }

    /// How many texts have each word, by id.
    pub(crate) fn text_counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.vocabulary.count()];
        for entry in &self.entries {
            counts[entry.id as usize] = entry.texts;
        }
        counts
    }

    /// Adds another's words and counts, and gives the id that each of its words has here.
    pub(crate) fn absorb(&mut self, other: &Interner) -> Vec<WordId> {
        let add = |(word, texts)| {
            let entry = self.entry(word);
            entry.texts += texts;
            entry.id
        };
        other.vocabulary.iter().zip(other.text_counts()).map(add).collect()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn words_that_differ_only_in_length_or_in_one_byte_stay_apart() {
        let mut interner = super::Interner::default();
        let variants = |length: usize| {
            let changed = move |at| format!("{}b{}", "a".repeat(at), "a".repeat(length - at - 1));
            (0..length).map(changed).chain(["a".repeat(length)])
        };
        let words: Vec<String> = (0..40).flat_map(variants).collect();
        for _ in 0..2 {
            assert!(words.iter().map(|word| interner.entry(word).id).eq(0..words.len() as u32));
        }
    }
}
