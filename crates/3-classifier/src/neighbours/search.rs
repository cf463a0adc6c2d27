//! Finds each query's shortlist in the index. A whole batch of queries visits one block, which fits
//! the processor's cache, before the next is read.

use spamlab_splitter::Seen;
use spamlab_tokenizer::WordId;
use spamlab_tokenizer::counting::{BitRow, LANES, Probe, highest};

use super::index::{LabelRun, NeighbourIndex, Selection};
use super::shortlist::Shortlist;
use super::ties::{Neighbour, Ranking};

/// A search of the messages in `selection`. `seen` is the same messages, as their model numbers
/// them.
#[derive(Clone, Copy)]
pub(super) struct IndexSearch<'a> {
    pub(super) index: &'a NeighbourIndex,
    pub(super) selection: &'a Selection,
    pub(super) seen: &'a Seen,
    pub(super) ranking: &'a Ranking,
}

/// One query's state during the search.
struct Cursor<'a> {
    probe: Probe<'a>,
    shortlist: Shortlist<'a>,
}

impl<'a> IndexSearch<'a> {
    pub(super) fn shortlists(self, queries: &[&[WordId]]) -> Vec<Shortlist<'a>> {
        let cursor = |words: &&[WordId]| Cursor {
            probe: self.index.words.probe(words),
            shortlist: Shortlist::new(self.ranking, words.len()),
        };
        let mut cursors: Vec<_> = queries.iter().map(cursor).collect();
        let mut counts = Vec::new();
        for block in (0..self.index.runs.len()).filter(|&b| !self.selection.lanes[b].is_empty()) {
            self.index.kernel.run(
                #[inline(always)]
                || {
                    for cursor in &mut cursors {
                        self.visit(cursor, block, &mut counts);
                    }
                },
            );
        }
        cursors.into_iter().map(|cursor| cursor.shortlist).collect()
    }

    #[inline(always)]
    fn visit(self, cursor: &mut Cursor, block: usize, counts: &mut Vec<BitRow>) {
        let runs = &self.index.runs[block];
        if runs.iter().any(|run| self.could_matter(cursor, run, cursor.shortlist.query_size as u32))
        {
            cursor.probe.count(block, counts);
            for run in runs {
                self.offer(cursor, run, counts);
            }
        }
    }

    /// Whether any message of `run` could make the shortlist by sharing at most `most` words.
    #[inline]
    fn could_matter(self, cursor: &Cursor, run: &LabelRun, most: u32) -> bool {
        let shared = most.min(self.index.sizes[run.slots.start]);
        let shortest = self.index.sizes[run.slots.end - 1];
        cursor.shortlist.wants(run.class, (shared, shared.max(shortest)))
    }

    /// Takes the run's messages from the highest count down, for as long as they could matter.
    #[inline(always)]
    fn offer(self, cursor: &mut Cursor, run: &LabelRun, counts: &[BitRow]) {
        let block = run.slots.start / LANES;
        let mut left = run.lanes & self.selection.lanes[block];
        loop {
            let (shared, best) = highest(counts, left);
            if !self.could_matter(cursor, run, shared) {
                return;
            }
            best.for_each_lane(|lane| {
                let slot = block * LANES + lane;
                if cursor.shortlist.wants(run.class, (shared, self.index.sizes[slot]))
                    && let Some(stored) = self.selection.stored[self.index.positions[slot] as usize]
                {
                    let neighbour = Neighbour::new(self.seen, stored as usize, shared as usize);
                    cursor.shortlist.add(neighbour);
                }
            });
            left = left ^ best;
        }
    }
}
