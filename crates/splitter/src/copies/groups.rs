use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};

use foldhash::HashSet;
use rayon::prelude::*;

use super::index::{Index, Queries};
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
            let mut tried = HashSet::default();
            loop {
                let start = next.fetch_add(BATCH, Relaxed);
                let batch = start..sets.min(start + BATCH);
                if batch.is_empty() {
                    break;
                }
                batch.clone().for_each(|set| self.join_to_earlier(set, &mut tried));
                progress.advance(batch.len() as u64);
            }
        });
        self.joined
    }

    fn join_to_earlier(&self, set: usize, tried: &mut HashSet<u32>) {
        let query = &self.index.sets[set];
        let mut has_copy = false;
        tried.clear();
        for (rank, list) in self.index.lists(query, set) {
            let mut at = list.start;
            while at < list.end {
                if has_copy {
                    at = self.skip_own_group(set, at, list.end);
                    if at >= list.end {
                        break;
                    }
                }
                let entry = self.index.entries[at];
                if self.index.is_candidate(query, rank, entry)
                    && tried.insert(entry.set)
                    && self.index.is_copy(query, entry.set as usize)
                {
                    self.joined.join(set, entry.set as usize);
                    has_copy = true;
                } else {
                    at += 1;
                }
            }
        }
    }

    fn skip_own_group(&self, set: usize, start: usize, end: usize) -> usize {
        let own = self.joined.root(set);
        let mut at = start;
        while at < end && self.joined.root(self.index.entries[at].set as usize) == own {
            at += self.runs[at].load(Relaxed) as usize;
        }
        if at > start + 1 {
            self.runs[start].store((at - start) as u32, Relaxed);
        }
        at
    }
}
