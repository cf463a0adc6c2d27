//! Narrows the search for near copies without missing one.
//!
//! Near copies share most of their words, so they must share several of their rarest (prefix
//! filtering). Only those are indexed, and two sets are compared only if enough posting lists
//! match.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::AtomicIsize;

use foldhash::{HashMap, HashMapExt};
use itertools::Itertools;
use rayon::prelude::*;
use spamlab_tokenizer::WordId;
use spamlab_tokenizer::counting::{Kernel, Postings, WordIndex};

use super::{MessageContent, Similarity, TemplateKeys};

/// Which queries an index must serve.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum QuerySizes {
    /// Only sets at least as large as the stored one, which lets it index half as many words.
    NoSmaller,
    Any,
}

pub(super) struct CopyIndex<'a> {
    pub(super) similarity: Similarity,
    /// The distinct contents, fewest words first.
    pub(super) sets: Vec<Set<'a>>,
    /// The set that each of the given messages has.
    pub(super) set_of: Vec<usize>,
    /// The first of the given messages that has each content.
    pub(super) first_with: HashMap<MessageContent<'a>, usize>,
    /// The first of the given messages that has each template key.
    pub(super) first_with_key: HashMap<u64, usize>,
    /// How many sets are smaller than each size.
    smaller_than: Vec<u32>,
    /// The sets that are listed under each word.
    pub(super) postings: Postings,
    /// The signature of each entry's set. Stored inline, it rejects most non-matches without
    /// another lookup.
    pub(super) signatures: Vec<u64>,
    pub(super) kernel: Kernel,
    /// The second index, which `block_scan.rs` builds only if searches turn out to need it.
    pub(super) blocks: OnceLock<WordIndex>,
    /// How many more list entries searches may waste before `blocks` is worth building.
    pub(super) allowance: AtomicIsize,
}

#[derive(Clone, Copy)]
pub(super) struct Set<'a> {
    pub(super) words: &'a [WordId],
    pub(super) keys: TemplateKeys,
    /// The first of the given messages that has it.
    pub(super) first: usize,
}

/// How many posting lists must match before two sets are compared. Each extra match means one more
/// word to index, and far fewer false candidates. It never falls as `size` grows.
pub(super) fn matches_required(size: usize) -> usize {
    (2 + size / 50).min(size).min(100)
}

/// Each word flips one bit, so the number of differing bits is a lower bound on the number of
/// differing words.
pub(super) fn signature(words: &[WordId]) -> u64 {
    words.iter().fold(0, |bits, word| bits ^ 1 << (word.wrapping_mul(0x9e37_79b1) >> 26))
}

impl<'a> CopyIndex<'a> {
    pub(super) fn new(
        messages: &[MessageContent<'a>],
        similarity: Similarity,
        queries: QuerySizes,
    ) -> CopyIndex<'a> {
        let mut first_with = HashMap::with_capacity(messages.len());
        let mut first_with_key = HashMap::with_capacity(2 * messages.len());
        let mut sets = Vec::new();
        let mut set_of = Vec::with_capacity(messages.len());
        for (message, &content) in messages.iter().enumerate() {
            set_of.push(*first_with.entry(content).or_insert_with(|| {
                sets.push(Set { words: content.words, keys: content.keys, first: message });
                for key in content.keys.iter() {
                    first_with_key.entry(key).or_insert(message);
                }
                message
            }));
        }
        sets.par_sort_unstable_by_key(|set| (set.words.len(), set.first));
        let mut position = vec![0; messages.len()];
        let mut smaller_than = Vec::new();
        for (index, set) in sets.iter().enumerate() {
            position[set.first] = index;
            smaller_than.resize(set.words.len() + 1, index as u32);
        }
        for first in &mut set_of {
            *first = position[*first];
        }

        let rarest = |&Set { words, .. }: &Set<'a>| {
            let size = words.len();
            let other =
                if queries == QuerySizes::Any { *similarity.sizes(size).start() } else { size };
            &words[similarity.needed(size, other).saturating_sub(matches_required(size))..]
        };
        let postings = Postings::new(&sets.iter().map(rarest).collect_vec());
        let by_set: Vec<u64> =
            sets.par_iter().with_min_len(256).map(|set| signature(set.words)).collect();
        let signatures = postings.entries.iter().map(|&set| by_set[set as usize]).collect();
        let words: usize = sets.iter().map(|set| set.words.len()).sum();
        CopyIndex {
            similarity,
            sets,
            set_of,
            first_with,
            first_with_key,
            smaller_than,
            postings,
            signatures,
            kernel: Kernel::fastest(),
            blocks: OnceLock::new(),
            allowance: (10 * words as isize).into(),
        }
    }

    pub(super) fn count_smaller(&self, size: usize) -> usize {
        self.smaller_than.get(size).map_or(self.sets.len(), |&count| count as usize)
    }

    /// Where a word's entries are, and the first set among them.
    pub(super) fn list(&self, word: WordId) -> (Range<usize>, usize) {
        let list = self.postings.place_of(word);
        let first = self.postings.entries.get(list.start).map_or(0, |&set| set as usize);
        (list, first)
    }

    /// The part of a list that is for these sets, if it has any.
    pub(super) fn narrowed(
        &self,
        (list, first): (Range<usize>, usize),
        sets: Range<usize>,
    ) -> Option<Range<usize>> {
        if first >= sets.end {
            return None;
        }
        let [from, to] = [sets.start, sets.end].map(|bound| {
            self.postings.entries[list.clone()].partition_point(|&set| (set as usize) < bound)
        });
        (from < to).then_some(list.start + from..list.start + to)
    }
}
