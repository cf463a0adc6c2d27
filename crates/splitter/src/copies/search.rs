//! Reads the index's lists for one query, and compares it with the sets that it meets often enough.

use std::ops::{ControlFlow, Range};

use spamlab_tokenizer::WordId;

use super::index::{Index, meetings_for, signature};

/// How many sets a thread takes at a time.
pub(super) const BATCH: usize = 256;
/// A list this long may be a campaign, where one comparison spares reading the rest.
const LONG_LIST: usize = 256;
/// How many entries of a long list are compared unasked, at its start and after each copy.
const TRIES: usize = 3;
/// In place of a count of meetings: above any that is needed, with room to count one more.
const COMPARED: u8 = 200;
/// A list is left unread if it is this many times as long as those that must be read.
const TOO_LONG: usize = 4;
/// Work is measured in list entries read. These are for singling out a set, and for each word of
/// a comparison.
const WORK_OF_A_LOOK: usize = 12;
const WORK_OF_COMPARING: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Patience {
    /// The search may give up where [`Index::copies_by_block`] would be faster. Whether it does
    /// depends on the timing of threads, so both ways must give the caller one result.
    Limited,
    Endless,
}

#[derive(PartialEq)]
pub(super) enum Searched {
    Done,
    GaveUp,
}

/// What a search does with the copies that it finds.
pub(super) trait Finder {
    /// Told of each copy once.
    fn found(&mut self, set: usize) -> ControlFlow<()>;

    /// The first of these entries that it still cares about.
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

/// How often one query has met each set.
struct Meetings {
    /// By set, from set `first` on.
    counts: Vec<u8>,
    first: usize,
    signature: u64,
    /// The most words in which the query and a near copy differ.
    most_different: usize,
}

impl Meetings {
    /// Meets each set that is not plainly a stranger, and stops at the first met `enough` times.
    #[inline(always)]
    fn until(&mut self, enough: u8, sets: &[u32], signatures: &[u64]) -> usize {
        let Meetings { first, signature, most_different, .. } = *self;
        let counts = &mut self.counts[..];
        let meet = |(&set, other): (&u32, &u64)| {
            let met = &mut counts[set as usize - first];
            *met += u8::from((signature ^ other).count_ones() as usize <= most_different);
            *met >= enough
        };
        sets.iter().zip(signatures).position(meet).unwrap_or(sets.len())
    }
}

impl Index<'_> {
    /// Gives `finder` the query's near copies among the first `limit` sets, until it breaks off.
    pub(super) fn search(
        &self,
        query: &[WordId],
        limit: usize,
        patience: Patience,
        finder: &mut impl Finder,
    ) -> Searched {
        let Some(Lists { lists, enough, sets }) = self.lists(query, limit) else {
            return Searched::Done;
        };
        let mut meetings = Meetings {
            counts: vec![0; sets.len()],
            first: sets.start,
            signature: signature(query),
            most_different: self.similarity.sizes(query.len()).end() - query.len(),
        };
        let (mut work, enough_work) = (0, Self::block_scan_cost(query, meetings.counts.len()));
        for Range { start: mut at, end } in lists {
            let tries = if end - at >= LONG_LIST { TRIES } else { 0 };
            let mut try_until = at + tries;
            while at < end {
                if work > enough_work && patience == Patience::Limited {
                    if self.prefers_block_scan_after(work) {
                        return Searched::GaveUp;
                    }
                    work = 0;
                }
                if at >= try_until {
                    let stop = end.min(at + enough_work);
                    let (sets, signatures) = (&self.entries[at..stop], &self.signatures[at..stop]);
                    let passed = self.kernel.run(
                        #[inline(always)]
                        || meetings.until(enough as u8, sets, signatures),
                    );
                    (at, work) = (at + passed, work + passed);
                    if at == stop {
                        continue;
                    }
                }
                let set = self.entries[at] as usize;
                let is_new =
                    std::mem::replace(&mut meetings.counts[set - sets.start], COMPARED) < COMPARED;
                let wanted = finder.first_wanted(at..end);
                work += WORK_OF_A_LOOK;
                if wanted > at {
                    (at, try_until) = (wanted, wanted + tries);
                    continue;
                }
                at += 1;
                work += if is_new { WORK_OF_COMPARING * query.len() } else { 0 };
                if is_new && self.similarity.holds_for(query, self.sets[set].words) {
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
        let (first, mut enough) = (self.count_smaller(smallest), meetings_for(smallest));
        // The sets that a word can still make near copies, if `left` words are it or commoner.
        let reach = |left: usize| {
            let shared = query.len().min(left + enough - 1);
            let largest = self.similarity.largest_sharing(shared, query.len());
            first..self.count_smaller(largest + 1).min(limit)
        };
        // All are fetched before any is searched, so that the waits for memory overlap.
        let places = (smallest - enough..query.len()).rev();
        let whole = Vec::from_iter(places.map(|place| (self.list(query[place]), place)));
        let narrowed = |(list, place)| self.narrowed(list, reach(place + 1));
        let mut lists = Vec::from_iter(whole.into_iter().filter_map(narrowed));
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
