//! Reads one query's posting lists, and compares it with the sets that are in enough of them.

use std::ops::{ControlFlow, Range};

use itertools::Itertools;
use spamlab_tokenizer::WordId;

use super::index::{CopyIndex, matches_required, signature};

/// How many sets a thread takes at a time.
pub(super) const BATCH: usize = 256;
/// A list this long may be a campaign, where finding one copy lets the search skip the rest.
const LONG_LIST: usize = 256;
/// How many entries of a long list are compared regardless of their match count, at its start and
/// after each copy.
const TRIES: usize = 3;
/// Marks a set as already compared. It is above any required count, and one more cannot overflow
/// it.
const COMPARED: u8 = 200;
/// A list is left unread if it is this many times as long as those that must be read.
const TOO_LONG: usize = 4;
/// The cost of checking a candidate, and of each word of a comparison, in list entries read.
const COST_PER_CANDIDATE: usize = 12;
const COST_PER_WORD: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fallback {
    /// The search may give up where [`CopyIndex::copies_by_block`] would be faster. That depends on
    /// thread timing, so the caller must get the same result either way.
    Allowed,
    Never,
}

#[derive(PartialEq)]
pub(super) enum Searched {
    Done,
    GaveUp,
}

/// What a search does with the copies that it finds.
pub(super) trait Finder {
    /// Called once for each copy.
    fn found(&mut self, set: usize) -> ControlFlow<()>;

    /// The first of these entries that cannot be skipped.
    fn first_wanted(&mut self, entries: Range<usize>) -> usize {
        entries.start
    }
}

impl<F: FnMut(usize) -> ControlFlow<()>> Finder for F {
    fn found(&mut self, set: usize) -> ControlFlow<()> {
        self(set)
    }
}

/// A near copy is among `sets`, and in `enough` of these stretches of the index's entries.
struct Lists {
    lists: Vec<Range<usize>>,
    enough: usize,
    sets: Range<usize>,
}

/// In how many of one query's lists each set has been found.
struct Matches {
    /// By set, from set `first` on.
    counts: Vec<u8>,
    first: usize,
    signature: u64,
    /// The most words in which the query and a near copy differ.
    most_different: usize,
}

impl Matches {
    /// Counts a match for each set that its signature does not rule out. Returns the position of
    /// the first to reach `enough` matches.
    #[inline(always)]
    fn next_candidate(&mut self, enough: u8, sets: &[u32], signatures: &[u64]) -> usize {
        let Matches { first, signature, most_different, .. } = *self;
        let counts = &mut self.counts[..];
        let candidate = sets.iter().zip(signatures).position(|(&set, other)| {
            let count = &mut counts[set as usize - first];
            *count += u8::from((signature ^ other).count_ones() as usize <= most_different);
            *count >= enough
        });
        candidate.unwrap_or(sets.len())
    }
}

impl CopyIndex<'_> {
    /// Gives `finder` the query's near copies among the first `limit` sets, until it breaks off.
    pub(super) fn search(
        &self,
        query: &[WordId],
        limit: usize,
        fallback: Fallback,
        finder: &mut impl Finder,
    ) -> Searched {
        let Some(Lists { lists, enough, sets }) = self.lists(query, limit) else {
            return Searched::Done;
        };
        let mut matches = Matches {
            counts: vec![0; sets.len()],
            first: sets.start,
            signature: signature(query),
            most_different: self.similarity.sizes(query.len()).end() - query.len(),
        };
        let mut work = 0;
        let enough_work = Self::block_scan_cost(query, matches.counts.len());
        for Range { start: mut at, end } in lists {
            let tries = if end - at >= LONG_LIST { TRIES } else { 0 };
            let mut try_until = at + tries;
            while at < end {
                if work > enough_work && fallback == Fallback::Allowed {
                    if self.prefers_block_scan_after(work) {
                        return Searched::GaveUp;
                    }
                    work = 0;
                }
                if at >= try_until {
                    let stop = end.min(at + enough_work);
                    let sets = &self.postings.entries[at..stop];
                    let signatures = &self.signatures[at..stop];
                    let passed = self.kernel.run(
                        #[inline(always)]
                        || matches.next_candidate(enough as u8, sets, signatures),
                    );
                    at += passed;
                    work += passed;
                    if at == stop {
                        continue;
                    }
                }
                let set = self.postings.entries[at] as usize;
                let is_new =
                    std::mem::replace(&mut matches.counts[set - sets.start], COMPARED) < COMPARED;
                let wanted = finder.first_wanted(at..end);
                work += COST_PER_CANDIDATE;
                if wanted > at {
                    at = wanted;
                    try_until = wanted + tries;
                    continue;
                }
                at += 1;
                if !is_new {
                    continue;
                }
                work += COST_PER_WORD * query.len();
                if self.similarity.holds_for(query, self.sets[set].words) {
                    if finder.found(set).is_break() {
                        return Searched::Done;
                    }
                    try_until = at + tries;
                }
            }
        }
        Searched::Done
    }

    /// `None` if the query can have no near copy.
    fn lists(&self, query: &[WordId], limit: usize) -> Option<Lists> {
        let smallest = *self.similarity.sizes(query.len()).start();
        let first = self.count_smaller(smallest);
        let mut enough = matches_required(smallest);
        // The sets that can still be near copies when only the `left` commonest words remain.
        let reach = |left: usize| {
            let shared = query.len().min(left + enough - 1);
            let largest = self.similarity.largest_sharing(shared, query.len());
            first..self.count_smaller(largest + 1).min(limit)
        };
        // Fetch all the lists before searching any, so that the cache misses overlap.
        let places = (smallest - enough..query.len()).rev();
        let whole = places.map(|place| (self.list(query[place]), place)).collect_vec();
        let narrowed = |(list, place)| self.narrowed(list, reach(place + 1));
        let mut lists = whole.into_iter().filter_map(narrowed).collect_vec();
        if lists.is_empty() || lists.len() < enough {
            return None;
        }
        let sets = reach(query.len());

        // The longest lists, of a template's words, are skipped. Each skipped list lowers the
        // matches required by one.
        let must_read: usize = lists[..=lists.len() - enough].iter().map(Range::len).sum();
        let too_long = LONG_LIST.max(TOO_LONG * must_read);
        while enough > 1 && lists.pop_if(|list| list.len() >= too_long).is_some() {
            enough -= 1;
        }
        Some(Lists { lists, enough, sets })
    }
}
