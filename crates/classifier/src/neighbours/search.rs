//! Finds each query's shortlist in the index. Blocks are taken a few at a time, as many as fit the
//! processor's cache, and a whole batch of queries visits those before the next are read.

use std::ops::Range;

use spamlab_splitter::Seen;
use spamlab_tokenizer::WordId;

use super::counters::{self, LANES, ROWS_AT_ONCE, Row};
use super::index::{Index, Run, Selection};
use super::shortlist::Shortlist;
use super::ties::{Neighbour, Ranking};

const BLOCKS_AT_ONCE: usize = 2;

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
    /// Filled up with the number of the empty row.
    common: Vec<[u16; ROWS_AT_ONCE]>,
    /// What is left of each rare word's posting list.
    rare: Vec<&'a [u32]>,
    size: u32,
    shortlist: Shortlist<'a>,
}

impl<'a> Search<'a> {
    pub(super) fn shortlists(self, queries: &[&[WordId]]) -> Vec<Shortlist<'a>> {
        let mut visitors: Vec<Visitor> = queries.iter().map(|words| self.visitor(words)).collect();
        let (mut counts, blocks) = (Vec::new(), self.index.blocks.len());
        self.index.layout.kernel.run(
            #[inline(always)]
            || {
                for first in (0..blocks).step_by(BLOCKS_AT_ONCE) {
                    for visitor in &mut visitors {
                        self.visit(visitor, first..blocks.min(first + BLOCKS_AT_ONCE), &mut counts);
                    }
                }
            },
        );
        visitors.into_iter().map(|visitor| visitor.shortlist).collect()
    }

    fn visitor(self, words: &[WordId]) -> Visitor<'a> {
        let layout = self.index.layout;
        let (common, rare) = layout.common_and_rare(words);
        let mut rows =
            vec![[layout.common_words as u16; ROWS_AT_ONCE]; common.len().div_ceil(ROWS_AT_ONCE)];
        rows.as_flattened_mut().iter_mut().zip(common).for_each(|(row, &word)| *row = word as u16);
        Visitor {
            common: rows,
            rare: rare.iter().filter_map(|&word| self.index.postings(word)).collect(),
            size: words.len() as u32,
            shortlist: Shortlist::new(self.ranking, words.len()),
        }
    }

    #[inline(always)]
    fn visit(self, visitor: &mut Visitor, blocks: Range<usize>, counts: &mut Vec<Row>) {
        if !blocks.clone().any(|block| self.is_worth_counting(visitor, block)) {
            return;
        }
        let digits = counters::digits_for(visitor.size as usize);
        counts.clear();
        counts.resize(blocks.len() * digits, Row::default());
        add_rare_words(&mut visitor.rare, blocks.start * LANES..blocks.end * LANES, counts, digits);
        for (number, counts) in blocks.zip(counts.chunks_exact_mut(digits)) {
            let block = &self.index.blocks[number];
            counters::add_rows(counts, &block.rows, &visitor.common);
            for run in &block.runs {
                self.offer(visitor, run, counts);
            }
        }
    }

    fn is_worth_counting(self, visitor: &Visitor, block: usize) -> bool {
        let mut runs = self.index.blocks[block].runs.iter();
        !self.selection.lanes[block].is_empty()
            && runs.any(|run| self.could_matter(visitor, run, visitor.size))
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
            let (shared, best) = counters::highest(counts, left);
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

#[inline(always)]
fn add_rare_words(lists: &mut [&[u32]], slots: Range<usize>, counts: &mut [Row], digits: usize) {
    for list in lists {
        if list.first().is_some_and(|&slot| (slot as usize) < slots.start) {
            // Earlier blocks were passed over.
            *list = &list[list.partition_point(|&slot| (slot as usize) < slots.start)..];
        }
        while let Some((&slot, rest)) = list.split_first()
            && (slot as usize) < slots.end
        {
            let block = (slot as usize - slots.start) / LANES;
            counters::add_one(&mut counts[block * digits..], slot as usize % LANES);
            *list = rest;
        }
    }
}
