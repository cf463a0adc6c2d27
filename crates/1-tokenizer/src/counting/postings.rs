use std::ops::Range;

use crate::WordId;

/// For each word, its *posting list*: the positions of the sets that have it, in ascending order.
pub struct Postings {
    /// The list of word `w` is `entries[starts[w]..starts[w + 1]]`.
    starts: Vec<usize>,
    /// All the lists, one after another.
    pub entries: Vec<u32>,
}

impl Postings {
    /// The words of each set must be in ascending order.
    pub fn new(sets: &[&[WordId]]) -> Postings {
        let mut starts = vec![0; id_limit(sets) + 2];
        for &word in sets.iter().copied().flatten() {
            starts[word as usize + 2] += 1;
        }
        for word in 1..starts.len() {
            starts[word] += starts[word - 1];
        }
        let mut entries = vec![0; starts[starts.len() - 1]];
        for (&set, position) in sets.iter().zip(0..) {
            for &word in set {
                let next = &mut starts[word as usize + 1];
                entries[*next] = position;
                *next += 1;
            }
        }
        Postings { starts, entries }
    }

    /// Where a word's list is among the entries.
    #[inline]
    pub fn place_of(&self, word: WordId) -> Range<usize> {
        match self.starts.get(word as usize..) {
            Some(&[start, end, ..]) => start..end,
            _ => 0..0,
        }
    }

    /// A word's list. It is empty if no set has the word.
    #[inline]
    pub fn of(&self, word: WordId) -> &[u32] {
        &self.entries[self.place_of(word)]
    }
}

/// One more than the largest id in any of the sets.
pub(super) fn id_limit(sets: &[&[WordId]]) -> usize {
    sets.iter().filter_map(|set| set.last()).max().map_or(0, |&id| id as usize + 1)
}
