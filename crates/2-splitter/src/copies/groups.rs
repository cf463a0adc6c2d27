use std::ops::{ControlFlow, Range};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use spamlab_common::Progress;
use spamlab_tokenizer::counting::{BitRow, LANES};

use super::index::{CopyIndex, QuerySizes};
use super::search::{BATCH, Fallback, Finder, Searched};
use super::{MessageContent, Similarity, UnionFind};

/// Groups of near copies, or families. Both chain: if A is linked to B and B to C, all three are one
/// group. A message with no link is a group of one.
#[derive(Clone, Debug)]
pub struct Groups {
    of_row: Vec<usize>,
    sizes: Vec<usize>,
}

impl Groups {
    /// `contents` belong to `rows`, whose order decides how the groups are numbered.
    pub(crate) fn find(
        contents: &[MessageContent],
        rows: &[usize],
        similarity: Similarity,
        progress: &dyn Progress,
    ) -> Groups {
        let index = &CopyIndex::new(contents, similarity, QuerySizes::NoSmaller);
        let sets = index.sets.len();
        let search = GroupSearch {
            index,
            joined: UnionFind::new(sets),
            runs: index.postings.entries.iter().map(|_| AtomicU32::new(1)).collect(),
            in_one_group: index.sets.chunks(LANES).map(|_| Mutex::default()).collect(),
        };
        progress.start("finding near copies", sets as u64);
        // The bridge hands out the batches in order, so that a query's candidates are already joined.
        (0..sets).step_by(BATCH).par_bridge().for_each(|start| {
            let end = sets.min(start + BATCH);
            for set in start..end {
                search.join_to_earlier_copies(set);
            }
            progress.advance((end - start) as u64);
        });
        Groups::by_key(rows, index.set_of.iter().map(|&set| search.joined.root(set)))
    }

    /// One group for each of the `keys`, which belong to `rows` and are less than their number.
    pub(crate) fn by_key(rows: &[usize], keys: impl Iterator<Item = usize>) -> Groups {
        let mut numbers = vec![None; rows.len()];
        let mut groups = Groups { of_row: vec![0; rows.len()], sizes: Vec::new() };
        for (&row, key) in rows.iter().zip(keys) {
            let group = *numbers[key].get_or_insert_with(|| {
                groups.sizes.push(0);
                groups.sizes.len() - 1
            });
            groups.sizes[group] += 1;
            groups.of_row[row] = group;
        }
        groups
    }

    /// How many groups there are.
    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    /// The number of the group that a row is in.
    pub fn of(&self, row: usize) -> usize {
        self.of_row[row]
    }

    /// How many messages a row's group has.
    pub fn size_of(&self, row: usize) -> usize {
        self.sizes[self.of(row)]
    }

    /// Whether a row's group has another message.
    pub fn has_copies(&self, row: usize) -> bool {
        self.size_of(row) > 1
    }

    /// How many messages are in a group with others.
    pub fn linked_messages(&self) -> usize {
        self.sizes.iter().filter(|&&size| size > 1).sum()
    }

    /// How many messages each group has.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }
}

struct GroupSearch<'a> {
    index: &'a CopyIndex<'a>,
    joined: UnionFind,
    /// How many entries from each one on are known to be in one group. Stepping over them keeps a
    /// campaign of 100,000 variants from being compared with itself pair by pair.
    runs: Vec<AtomicU32>,
    /// The same by block: some set, and the lanes that are known to be in its group.
    in_one_group: Vec<Mutex<(usize, BitRow)>>,
}

impl GroupSearch<'_> {
    fn join_to_earlier_copies(&self, set: usize) {
        for key in self.index.sets[set].keys.iter() {
            self.joined.join(set, self.index.set_of[self.index.first_with_key[&key]]);
        }
        let words = self.index.sets[set].words;
        let mut joiner = Joiner { search: self, set };
        if self.index.search(words, set, Fallback::Allowed, &mut joiner) == Searched::GaveUp {
            self.index
                .copies_by_block(words, set, |block, lanes| self.join_lanes(set, block, lanes));
        }
    }

    fn join_lanes(&self, set: usize, block: usize, mut lanes: BitRow) {
        let mut known = self.in_one_group[block].lock().unwrap_or_else(PoisonError::into_inner);
        let (member, group) = *known;
        if !(lanes & group).is_empty() {
            self.joined.join(set, member);
            *known = (member, group | lanes);
            lanes = lanes ^ (lanes & group);
        } else if lanes.count() > group.count() {
            *known = (set, lanes);
        }
        lanes.for_each_lane(|lane| self.joined.join(set, block * LANES + lane));
    }
}

/// Joins one set to its copies among the earlier ones.
struct Joiner<'a> {
    search: &'a GroupSearch<'a>,
    set: usize,
}

impl Finder for Joiner<'_> {
    fn found(&mut self, copy: usize) -> ControlFlow<()> {
        self.search.joined.join(self.set, copy);
        ControlFlow::Continue(())
    }

    /// Steps over the set's own group.
    fn first_wanted(&mut self, Range { start, end }: Range<usize>) -> usize {
        let GroupSearch { index, joined, runs, .. } = self.search;
        let group = joined.root(self.set);
        let mut at = start;
        while at < end && joined.root(index.postings.entries[at] as usize) == group {
            at += runs[at].load(Relaxed) as usize;
        }
        if at > start + 1 {
            runs[start].store((at - start) as u32, Relaxed);
        }
        at
    }
}
