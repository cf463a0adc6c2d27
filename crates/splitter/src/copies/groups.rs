use std::ops::{ControlFlow, Range};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};

use rayon::prelude::*;

use super::index::{Finder, Index, Queries};
use super::{BATCH, Content, Similarity, UnionFind};
use crate::Progress;

/// Near copies, chained: if A is a copy of B and B of C, all three are one group.
/// A message with no copy is a group of one.
#[derive(Clone, Debug)]
pub struct Groups {
    of_row: Vec<usize>,
    sizes: Vec<usize>,
}

impl Groups {
    /// `contents` belong to `rows`, whose order decides how the groups are numbered.
    pub(crate) fn find(
        contents: &[Content],
        rows: &[usize],
        similarity: Similarity,
        progress: &dyn Progress,
    ) -> Groups {
        let index = Index::new(contents, similarity, Queries::NoSmaller);
        let joined = Search::new(&index).run(progress);
        let mut numbers = vec![None; index.sets.len()];
        let mut groups = Groups { of_row: vec![0; rows.len()], sizes: Vec::new() };
        for (&row, &set) in rows.iter().zip(&index.set_of) {
            let group = *numbers[joined.root(set)].get_or_insert_with(|| {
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

    /// How many messages each group has.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }
}

struct Search<'a> {
    index: &'a Index<'a>,
    joined: UnionFind,
    /// How many entries from each one on are known to be in one group. Stepping over them keeps a
    /// campaign of 100,000 variants from being compared with itself pair by pair.
    runs: Vec<AtomicU32>,
}

impl<'a> Search<'a> {
    fn new(index: &'a Index<'a>) -> Search<'a> {
        let runs = index.entries.iter().map(|_| AtomicU32::new(1)).collect();
        Search { index, joined: UnionFind::new(index.sets.len()), runs }
    }

    fn run(self, progress: &dyn Progress) -> UnionFind {
        let sets = self.index.sets.len();
        progress.start("finding near copies", sets as u64);
        // Batches are taken in order, so that the sets a query meets are already joined.
        let next = AtomicUsize::new(0);
        (0..rayon::current_num_threads()).into_par_iter().for_each(|_| {
            loop {
                let start = next.fetch_add(BATCH, Relaxed);
                let batch = start..sets.min(start + BATCH);
                if batch.is_empty() {
                    break;
                }
                for set in batch.clone() {
                    let words = self.index.sets[set].words;
                    self.index.search(words, set, &mut Joiner { search: &self, set });
                }
                progress.advance(batch.len() as u64);
            }
        });
        self.joined
    }
}

/// Joins one set to its copies among the earlier ones.
struct Joiner<'a> {
    search: &'a Search<'a>,
    set: usize,
}

impl Finder for Joiner<'_> {
    fn found(&mut self, copy: usize) -> ControlFlow<()> {
        self.search.joined.join(self.set, copy);
        ControlFlow::Continue(())
    }

    /// Steps over the set's own group.
    fn first_wanted(&mut self, Range { start, end }: Range<usize>) -> usize {
        let Search { index, joined, runs } = self.search;
        let (own, mut at) = (joined.root(self.set), start);
        while at < end && joined.root(index.entries[at] as usize) == own {
            at += runs[at].load(Relaxed) as usize;
        }
        if at > start + 1 {
            runs[start].store((at - start) as u32, Relaxed);
        }
        at
    }
}
