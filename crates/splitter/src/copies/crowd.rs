//! The way out for a query whose rarest words are not rare: one of a campaign, or made from a
//! template. Its lists would name most sets of its size, so it is compared with all of those, a
//! block at a time. That is quadratic too, but far faster than pair by pair.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::Relaxed;

use spamlab_tokenizer::WordId;

use super::index::{Index, Set};
use crate::counting::{LANES, Row, WordIndex, at_least};

/// Work is measured in list entries read.
pub(super) struct Crowd {
    words: OnceLock<WordIndex>,
    /// The work that searches may still waste before it is worth making `words`.
    allowance: AtomicIsize,
}

impl Crowd {
    pub(super) fn new(sets: &[Set]) -> Crowd {
        let words: usize = sets.iter().map(|set| set.words.len()).sum();
        Crowd { words: OnceLock::new(), allowance: (10 * words as isize).into() }
    }

    /// The work of [`Index::copies_by_block`] for a query and so many sets.
    pub(super) fn work(query: &[WordId], sets: usize) -> usize {
        (sets / LANES + 2) * (5 * query.len() + 100)
    }

    /// Notes that a search has done more work than that, and says whether it should give up.
    pub(super) fn is_better_after(&self, work: usize) -> bool {
        self.words.get().is_some() || self.allowance.fetch_sub(work as isize, Relaxed) <= 0
    }
}

impl Index<'_> {
    /// Tells `found` of each block that has near copies among the first `limit` sets, and of their
    /// lanes. The query must have words.
    pub(super) fn copies_by_block(
        &self,
        query: &[WordId],
        limit: usize,
        mut found: impl FnMut(usize, Row),
    ) {
        let words = self.crowd.words.get_or_init(|| {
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
