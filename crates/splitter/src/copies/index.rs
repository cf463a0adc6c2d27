//! Narrows the search for near copies without missing one.
//!
//! Near copies share most of their words, so they must share one of their few rarest: only those
//! are indexed. Three cheap bounds then rule out almost every candidate before words are counted:
//! its size, the place of the shared word, and a bit signature.

use std::collections::hash_map::Entry as Slot;
use std::ops::Range;

use foldhash::{HashMap, HashMapExt};
use rayon::prelude::*;
use spamlab_tokenizer::{WordId, shared_words};

use super::{Content, Similarity};

/// Which queries an index must serve.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Queries {
    /// Only sets at least as large as the stored one, which lets it index half as many words.
    NoSmaller,
    Any,
}

pub(super) struct Index<'a> {
    similarity: Similarity,
    /// The distinct word sets, smallest first.
    pub(super) sets: Vec<Set<'a>>,
    /// The set that each of the given messages has.
    pub(super) set_of: Vec<usize>,
    /// The first of the given messages that has each content.
    pub(super) first_with: HashMap<Content<'a>, usize>,
    /// Word `w`'s entries are `starts[w]..starts[w + 1]`, in the order of the sets.
    starts: Vec<usize>,
    pub(super) entries: Vec<Entry>,
}

pub(super) struct Set<'a> {
    pub(super) words: &'a [WordId],
    /// The first of the given messages that has it.
    pub(super) first: usize,
    signature: [u64; 4],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub(super) set: u32,
    size: u32,
    /// How many of the set's words are this one or commoner.
    rank: u32,
}

impl<'a> Set<'a> {
    pub(super) fn new(words: &'a [WordId], first: usize) -> Set<'a> {
        let mut signature = [0; 4];
        for word in words {
            let bit = word.wrapping_mul(0x9E37_79B1) >> 24;
            signature[bit as usize / 64] ^= 1 << (bit % 64);
        }
        Set { words, first, signature }
    }
}

impl<'a> Index<'a> {
    pub(super) fn new(
        messages: &[Content<'a>],
        similarity: Similarity,
        queries: Queries,
    ) -> Index<'a> {
        let mut first_with = HashMap::with_capacity(messages.len());
        let mut firsts = Vec::new();
        let mut set_of = Vec::with_capacity(messages.len());
        for (message, &content) in messages.iter().enumerate() {
            set_of.push(match first_with.entry(content) {
                Slot::Occupied(slot) => *slot.get(),
                Slot::Vacant(slot) => {
                    firsts.push((content.words.len(), message));
                    *slot.insert(message)
                }
            });
        }
        firsts.par_sort_unstable();
        let sets: Vec<Set> =
            firsts.par_iter().map(|&(_, first)| Set::new(messages[first].words, first)).collect();
        let mut position = vec![0; messages.len()];
        sets.iter().enumerate().for_each(|(index, set)| position[set.first] = index);
        set_of.iter_mut().for_each(|first| *first = position[*first]);

        let indexed = |size: usize| {
            let smallest =
                if queries == Queries::Any { *similarity.sizes(size).start() } else { size };
            similarity.needed(size, smallest).min(size).max(1) - 1..size
        };
        let largest_id = sets.iter().filter_map(|set| set.words.last()).max();
        let mut starts = vec![0; largest_id.map_or(0, |&id| id as usize + 1) + 2];
        for set in &sets {
            set.words[indexed(set.words.len())]
                .iter()
                .for_each(|&word| starts[word as usize + 2] += 1);
        }
        (1..starts.len()).for_each(|word| starts[word] += starts[word - 1]);
        let mut entries = vec![Entry::default(); starts[starts.len() - 1]];
        for (index, Set { words, .. }) in sets.iter().enumerate() {
            for place in indexed(words.len()) {
                let next = &mut starts[words[place] as usize + 1];
                entries[*next] =
                    Entry { set: index as u32, size: words.len() as u32, rank: place as u32 + 1 };
                *next += 1;
            }
        }
        Index { similarity, sets, set_of, first_with, starts, entries }
    }

    /// For each of the query's rarest words: its rank, and its entries among the first `limit`
    /// sets that have a fitting size.
    pub(super) fn lists(
        &self,
        query: &Set,
        limit: usize,
    ) -> impl Iterator<Item = (usize, Range<usize>)> {
        let sizes = self.similarity.sizes(query.words.len());
        let (smallest, largest) = (*sizes.start(), *sizes.end());
        (smallest.max(1)..=query.words.len()).rev().filter_map(move |rank| {
            let word = query.words[rank - 1] as usize;
            let (start, end) = (*self.starts.get(word)?, *self.starts.get(word + 1)?);
            let list = &self.entries[start..end];
            let from = list.partition_point(|entry| (entry.size as usize) < smallest);
            let to = list.partition_point(|entry| {
                entry.size as usize <= largest && (entry.set as usize) < limit
            });
            (from < to).then_some((rank, start + from..start + to))
        })
    }

    /// False for most sets that are not near copies. True for a near copy, at least at the rarest
    /// word that the two share.
    #[inline]
    pub(super) fn is_candidate(&self, query: &Set, rank: usize, entry: Entry) -> bool {
        let (a, b) = (query.words.len(), entry.size as usize);
        if !self.similarity.is_met(rank.min(entry.rank as usize), a, b) {
            return false;
        }
        // Each differing bit needs a word that only one of the two has.
        let bits = query.signature.iter().zip(&self.sets[entry.set as usize].signature);
        let differing: u32 = bits.map(|(x, y)| (x ^ y).count_ones()).sum();
        self.similarity.is_met((a + b).saturating_sub(differing as usize) / 2, a, b)
    }

    pub(super) fn is_copy(&self, query: &Set, set: usize) -> bool {
        let other = self.sets[set].words;
        self.similarity.is_met(shared_words(query.words, other), query.words.len(), other.len())
    }

    /// The query's near copies among the first `limit` sets, each once.
    pub(super) fn copies(&self, query: &Set, limit: usize) -> impl Iterator<Item = usize> {
        let mut tried = foldhash::HashSet::default();
        self.lists(query, limit)
            .flat_map(move |(rank, list)| {
                self.entries[list]
                    .iter()
                    .filter(move |&&entry| self.is_candidate(query, rank, entry))
            })
            .map(|entry| entry.set as usize)
            .filter(move |&set| tried.insert(set) && self.is_copy(query, set))
    }
}
