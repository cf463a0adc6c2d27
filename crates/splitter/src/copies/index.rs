//! Narrows the search for near copies without missing one.
//!
//! Near copies share most of their words, so they must share several of their few rarest. Only
//! those are indexed, and two sets are compared only once they have met in enough of the lists.

use std::collections::hash_map::Entry;
use std::ops::{ControlFlow, Range};

use foldhash::{HashMap, HashMapExt};
use rayon::prelude::*;
use spamlab_tokenizer::WordId;

use super::{Content, Similarity};

/// A list this long may be a campaign, where one comparison spares reading the rest.
const LONG_LIST: usize = 256;
/// How many entries of a long list are compared unasked, at its start and after each copy.
const TRIES: usize = 3;
/// In place of a count of meetings: above any that is needed, with room to count one more.
const COMPARED: u8 = 200;

/// Which queries an index must serve.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Queries {
    /// Only sets at least as large as the stored one, which lets it index half as many words.
    NoSmaller,
    Any,
}

pub(super) struct Index<'a> {
    similarity: Similarity,
    /// The distinct word sets, smallest first.
    pub(super) sets: Vec<Set<'a>>,
    /// The set that each of the given messages has.
    pub(super) set_of: Vec<usize>,
    /// The first of the given messages that has each content.
    pub(super) first_with: HashMap<Content<'a>, usize>,
    /// How many sets are smaller than each size.
    smaller_than: Vec<u32>,
    /// The sets listed under word `w` are `entries[starts[w]..starts[w + 1]]`, ascending.
    starts: Vec<usize>,
    pub(super) entries: Vec<u32>,
}

pub(super) struct Set<'a> {
    pub(super) words: &'a [WordId],
    /// The first of the given messages that has it.
    pub(super) first: usize,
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

/// How many lists two sets must meet in. Each one more means one more word to index, and far fewer
/// strangers to compare. It never falls as `size` grows.
fn meetings_for(size: usize) -> usize {
    (2 + size / 50).min(size).min(100)
}

/// Counts a meeting with each set in turn, and stops at the first that has had `least`.
/// `meetings` starts at set `first`.
#[inline(never)]
fn meet_until(sets: &[u32], meetings: &mut [u8], first: usize, least: u8) -> usize {
    let meet = |&set: &u32| {
        let met = &mut meetings[set as usize - first];
        *met += 1;
        *met >= least
    };
    sets.iter().position(meet).unwrap_or(sets.len())
}

impl<'a> Index<'a> {
    pub(super) fn new(
        messages: &[Content<'a>],
        similarity: Similarity,
        queries: Queries,
    ) -> Index<'a> {
        let mut first_with = HashMap::with_capacity(messages.len());
        let mut sets = Vec::new();
        let mut set_of = Vec::with_capacity(messages.len());
        for (message, &content) in messages.iter().enumerate() {
            set_of.push(match first_with.entry(content) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => {
                    sets.push(Set { words: content.words, first: message });
                    *entry.insert(message)
                }
            });
        }
        sets.par_sort_unstable_by_key(|set| (set.words.len(), set.first));
        let (mut position, mut smaller_than) = (vec![0; messages.len()], Vec::new());
        for (index, set) in sets.iter().enumerate() {
            position[set.first] = index;
            smaller_than.resize(set.words.len() + 1, index as u32);
        }
        set_of.iter_mut().for_each(|first| *first = position[*first]);

        let rarest = |&Set { words, .. }: &Set<'a>| {
            let size = words.len();
            let other =
                if queries == Queries::Any { *similarity.sizes(size).start() } else { size };
            &words[similarity.needed(size, other).saturating_sub(meetings_for(size))..]
        };
        let largest_id = sets.iter().filter_map(|set| set.words.last()).max();
        let mut starts = vec![0; largest_id.map_or(0, |&id| id as usize + 1) + 2];
        sets.iter().flat_map(rarest).for_each(|&word| starts[word as usize + 2] += 1);
        (1..starts.len()).for_each(|word| starts[word] += starts[word - 1]);
        let mut entries = vec![0; starts[starts.len() - 1]];
        for (set, index) in sets.iter().zip(0..) {
            for &word in rarest(set) {
                entries[starts[word as usize + 1]] = index;
                starts[word as usize + 1] += 1;
            }
        }
        Index { similarity, sets, set_of, first_with, smaller_than, starts, entries }
    }

    /// Gives `finder` the query's near copies among the first `limit` sets, until it breaks off.
    pub(super) fn search(&self, query: &[WordId], limit: usize, finder: &mut impl Finder) {
        let smallest = *self.similarity.sizes(query.len()).start();
        let (first, enough) = (self.count_smaller(smallest), meetings_for(smallest));
        // The sets that a word can still make near copies, if `left` words are it or commoner.
        let reach = |left: usize| {
            let shared = query.len().min(left + enough - 1);
            let largest = self.similarity.largest_sharing(shared, query.len());
            first..self.count_smaller(largest + 1).min(limit)
        };
        let lists: Vec<Range<usize>> = (smallest - enough..query.len())
            .rev()
            .filter_map(|place| self.list(query[place], reach(place + 1)))
            .collect();
        if lists.is_empty() || lists.len() < enough {
            return;
        }

        let mut meetings = vec![0_u8; reach(query.len()).len()];
        for Range { start: mut at, end } in lists {
            let tries = if end - at >= LONG_LIST { TRIES } else { 0 };
            let mut try_until = at + tries;
            while at < end {
                let least = if at < try_until { 0 } else { enough as u8 };
                at += meet_until(&self.entries[at..end], &mut meetings, first, least);
                if at == end {
                    break;
                }
                let set = self.entries[at] as usize;
                let is_new = std::mem::replace(&mut meetings[set - first], COMPARED) <= COMPARED;
                let wanted = finder.first_wanted(at..end);
                if wanted > at {
                    (at, try_until) = (wanted, wanted + tries);
                    continue;
                }
                at += 1;
                if is_new && self.similarity.holds_for(query, self.sets[set].words) {
                    if finder.found(set).is_break() {
                        return;
                    }
                    try_until = at + tries;
                }
            }
        }
    }

    fn count_smaller(&self, size: usize) -> usize {
        self.smaller_than.get(size).map_or(self.sets.len(), |&count| count as usize)
    }

    /// Where a word's entries for these sets are, if it has any.
    fn list(&self, word: WordId, sets: Range<usize>) -> Option<Range<usize>> {
        let (start, end) = (*self.starts.get(word as usize)?, *self.starts.get(word as usize + 1)?);
        let [from, to] = [sets.start, sets.end]
            .map(|bound| self.entries[start..end].partition_point(|&set| (set as usize) < bound));
        (from < to).then_some(start + from..start + to)
    }
}
