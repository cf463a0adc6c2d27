//! The fallback when no word of a query is rare, as in a campaign or mail made from a template. The
//! index would then return most sets of the query's size, so the query is compared with all of
//! them, a block at a time. That is also quadratic, but far faster than pair by pair.

use std::sync::atomic::Ordering::Relaxed;

use spamlab_tokenizer::WordId;
use spamlab_tokenizer::counting::{BitRow, LANES, WordIndex, at_least};

use super::index::CopyIndex;

impl CopyIndex<'_> {
    /// The cost of a block scan over so many sets. Costs are measured in list entries read.
    pub(super) fn block_scan_cost(query: &[WordId], sets: usize) -> usize {
        (sets / LANES + 2) * (5 * query.len() + 100)
    }

    /// Records that a search has cost more than a block scan would, and says whether to switch.
    pub(super) fn prefers_block_scan_after(&self, cost: usize) -> bool {
        self.blocks.get().is_some() || self.allowance.fetch_sub(cost as isize, Relaxed) <= 0
    }

    /// Calls `found` with each block that has near copies among the first `limit` sets, and with
    /// their lanes. The query must have words.
    pub(super) fn copies_by_block(
        &self,
        query: &[WordId],
        limit: usize,
        mut found: impl FnMut(usize, BitRow),
    ) {
        let words = self.blocks.get_or_init(|| {
            let sets: Vec<_> = self.sets.iter().map(|set| set.words).collect();
            WordIndex::new(&sets, None)
        });
        let sizes = self.similarity.sizes(query.len());
        let mut start = self.count_smaller(*sizes.start());
        let end = self.count_smaller(sizes.end() + 1).min(limit);
        let mut probe = words.probe(query);
        let mut counts = Vec::new();
        self.kernel.run(
            #[inline(always)]
            || {
                while start < end {
                    let block = start / LANES;
                    let mut copies = BitRow::default();
                    let first = block * LANES;
                    let block_end = end.min((block + 1) * LANES);
                    probe.count(block, &mut counts);
                    while start < block_end {
                        let size = self.sets[start].words.len();
                        let size_end = self.count_smaller(size + 1).min(block_end);
                        let needed = self.similarity.needed(query.len(), size);
                        let of_size = BitRow::of(start - first..size_end - first);
                        copies = copies | at_least(&counts, needed, of_size);
                        start = size_end;
                    }
                    if !copies.is_empty() {
                        found(block, copies);
                    }
                }
            },
        );
    }
}
