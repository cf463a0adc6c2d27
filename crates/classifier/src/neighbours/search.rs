//! Finds each query's shortlist in the index. A whole batch of queries visits one block, which fits
//! the processor's cache, before the next is read.

use spamlab_counting::{LANES, Probe, Row, highest};
use spamlab_splitter::Seen;
use spamlab_tokenizer::WordId;

use super::index::{Index, Run, Selection};
use super::shortlist::Shortlist;
use super::ties::{Neighbour, Ranking};

/// Where to look, and for whom: `seen` is what the model of `selection` has seen.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub(super) index: &'a Index,
    pub(super) selection: &'a Selection,
    pub(super) seen: &'a Seen,
    pub(super) ranking: &'a Ranking,
}

/// One query on its way through the index.
struct Visitor<'a> {
    probe: Probe<'a>,
    size: u32,
    shortlist: Shortlist<'a>,
}

impl<'a> Search<'a> {
    pub(super) fn shortlists(self, queries: &[&[WordId]]) -> Vec<Shortlist<'a>> {
        let visitor = |words: &&[WordId]| Visitor {
            probe: self.index.words.probe(words),
            size: words.len() as u32,
            shortlist: Shortlist::new(self.ranking, words.len()),
        };
        let (mut visitors, mut counts) = (Vec::from_iter(queries.iter().map(visitor)), Vec::new());
        for block in (0..self.index.runs.len()).filter(|&b| !self.selection.lanes[b].is_empty()) {
            self.index.kernel.run(
                #[inline(always)]
                || {
                    for visitor in &mut visitors {
                        self.visit(visitor, block, &mut counts);
                    }
                },
            );
        }
        visitors.into_iter().map(|visitor| visitor.shortlist).collect()
    }

    #[inline(always)]
    fn visit(self, visitor: &mut Visitor, block: usize, counts: &mut Vec<Row>) {
        let runs = &self.index.runs[block];
        if runs.iter().any(|run| self.could_matter(visitor, run, visitor.size)) {
            visitor.probe.count(block, counts);
            for run in runs {
                self.offer(visitor, run, counts);
            }
        }
    }

    /// Whether any message of `run` could make the shortlist by sharing at most `most` words.
    #[inline]
    fn could_matter(self, visitor: &Visitor, run: &Run, most: u32) -> bool {
        let shared = most.min(self.index.sizes[run.slots.start]);
        let shortest = self.index.sizes[run.slots.end - 1];
        visitor.shortlist.wants(run.class, (shared, shared.max(shortest)))
    }

    /// Takes the run's messages from the highest count down, for as long as they could matter.
    #[inline(always)]
    fn offer(self, visitor: &mut Visitor, run: &Run, counts: &[Row]) {
        let block = run.slots.start / LANES;
        let mut left = run.lanes & self.selection.lanes[block];
        loop {
            let (shared, best) = highest(counts, left);
            if !self.could_matter(visitor, run, shared) {
                return;
            }
            best.for_each_lane(|lane| {
                let slot = block * LANES + lane;
                if visitor.shortlist.wants(run.class, (shared, self.index.sizes[slot]))
                    && let Some(stored) = self.selection.stored[self.index.positions[slot] as usize]
                {
                    let neighbour = Neighbour::new(self.seen, stored as usize, shared as usize);
                    visitor.shortlist.add(neighbour);
                }
            });
            left = left ^ best;
        }
    }
}
