//! The fallback when no word of a query is rare, as in a campaign or mail made from a template. The
//! index would then return most sets of the query's size, so the query is compared with all of
//! them, a block at a time. That is also quadratic, but far faster than pair by pair.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use spamlab_tokenizer::WordId;
use spamlab_tokenizer::counting::{LANES, Row, WordIndex, at_least};

use super::index::{BlockScan, Index};

impl Index<'_> {
    /// The cost of a block scan over so many sets. Costs are measured in list entries read.
    pub(super) fn block_scan_cost(query: &[WordId], sets: usize) -> usize {
        (sets / LANES + 2) * (5 * query.len() + 100)
    }

    /// Records that a search has cost more than a block scan would, and says whether to switch.
    pub(super) fn prefers_block_scan_after(&self, cost: usize) -> bool {
        let BlockScan { words, allowance } = &self.block_scan;
        words.get().is_some() || allowance.fetch_sub(cost as isize, Relaxed) <= 0
    }

    /// Calls `found` with each block that has near copies among the first `limit` sets, and with
    /// their lanes. The query must have words.
    pub(super) fn copies_by_block(
        &self,
        query: &[WordId],
        limit: usize,
        mut found: impl FnMut(usize, Row),
    ) {
        let words = self.block_scan.words.get_or_init(|| {
            let sets = Vec::from_iter(self.sets.iter().map(|set| set.words));
            WordIndex::new(&sets, None)
        });
        let sizes = self.similarity.sizes(query.len());
        let Range { mut start, end } =
            self.count_smaller(*sizes.start())..self.count_smaller(sizes.end() + 1).min(limit);
        let (mut probe, mut counts) = (words.probe(query), Vec::new());
        self.kernel.run(
            #[inline(always)]
            || {
                while start < end {
                    let (block, mut copies) = (start / LANES, Row::default());
                    let (first, block_end) = (block * LANES, end.min((block + 1) * LANES));
                    probe.count(block, &mut counts);
                    while start < block_end {
                        let size = self.sets[start].words.len();
                        let size_end = self.count_smaller(size + 1).min(block_end);
                        let needed = self.similarity.needed(query.len(), size);
                        let of_size = Row::of(start - first..size_end - first);
                        (copies, start) = (copies | at_least(&counts, needed, of_size), size_end);
                    }
                    if !copies.is_empty() {
                        found(block, copies);
                    }
                }
            },
        );
    }
}
