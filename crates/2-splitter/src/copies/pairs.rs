use std::ops::ControlFlow;

use foldhash::HashMap;
use itertools::Itertools;
use rayon::prelude::*;
use spamlab_common::Progress;
use spamlab_tokenizer::counting::{BitRow, LANES};

use super::index::{CopyIndex, QuerySizes, Set};
use super::search::{Fallback, Searched};
use super::{MessageContent, Similarity};

/// Every pair of near copies in a dataset. They are found as they are asked for, since one large
/// campaign has more pairs than memory holds.
pub struct Pairs<'a> {
    index: CopyIndex<'a>,
    /// The rows that have each distinct content.
    members: Vec<Vec<usize>>,
    /// For each template key that several sets have: those sets, in ascending order.
    with_key: HashMap<u64, Vec<usize>>,
    progress: &'a dyn Progress,
}

impl<'a> Pairs<'a> {
    pub(crate) fn new(
        contents: &[MessageContent<'a>],
        rows: &[usize],
        similarity: Similarity,
        progress: &'a dyn Progress,
    ) -> Pairs<'a> {
        let index = CopyIndex::new(contents, similarity, QuerySizes::NoSmaller);
        let mut members = vec![Vec::new(); index.sets.len()];
        for (&row, &set) in rows.iter().zip(&index.set_of) {
            members[set].push(row);
        }
        let mut with_key: HashMap<u64, Vec<usize>> = HashMap::default();
        for (number, set) in index.sets.iter().enumerate() {
            for key in set.keys.iter() {
                with_key.entry(key).or_default().push(number);
            }
        }
        with_key.retain(|_, sets| sets.len() > 1);
        Pairs { index, members, with_key, progress }
    }

    /// How many pairs there are.
    pub fn count(&self) -> u64 {
        self.progress.start("counting pairs of copies", self.members.len() as u64);
        self.count_with_a_key_in_common() + self.count_without_a_key_in_common()
    }

    fn count_with_a_key_in_common(&self) -> u64 {
        let mut by_key = HashMap::default();
        let mut by_both = HashMap::default();
        for (set, rows) in self.index.sets.iter().zip(&self.members) {
            for key in set.keys.iter() {
                *by_key.entry(key).or_default() += rows.len() as u64;
            }
            if set.keys.iter().count() == 2 {
                *by_both.entry(set.keys).or_default() += rows.len() as u64;
            }
        }
        // A pair with both keys in common is counted under each.
        by_key.into_values().map(pairs_among).sum::<u64>()
            - by_both.into_values().map(pairs_among).sum::<u64>()
    }

    fn count_without_a_key_in_common(&self) -> u64 {
        let mut lanes_with_key: HashMap<(u64, usize), BitRow> = HashMap::default();
        for (&key, sets) in &self.with_key {
            for set in sets {
                lanes_with_key.entry((key, set / LANES)).or_default().set(set % LANES);
            }
        }
        let size = |set: usize| self.members[set].len() as u64;
        let mut repeated = vec![BitRow::default(); self.members.len().div_ceil(LANES)];
        for set in self.members.iter().positions(|rows| rows.len() > 1) {
            repeated[set / LANES].set(set % LANES);
        }
        let pairs_of = |set: usize| {
            let Set { words, keys, .. } = self.index.sets[set];
            let mut near = 0;
            let mut count = |copy: usize| {
                near += if keys.match_any_of(self.index.sets[copy].keys) { 0 } else { size(copy) };
                ControlFlow::Continue(())
            };
            if self.index.search(words, set, Fallback::Allowed, &mut count) == Searched::GaveUp {
                near = 0;
                self.index.copies_by_block(words, set, |block, lanes| {
                    let counted = keys.iter().filter_map(|key| lanes_with_key.get(&(key, block)));
                    let lanes = counted.fold(lanes, |lanes, &counted| lanes ^ (lanes & counted));
                    near += u64::from(lanes.count());
                    let repeats = lanes & repeated[block];
                    repeats.for_each_lane(|lane| near += size(block * LANES + lane) - 1);
                });
            }
            self.progress.advance(1);
            let equal = if keys.match_any_of(keys) { 0 } else { pairs_among(size(set)) };
            equal + size(set) * near
        };
        (0..self.members.len()).into_par_iter().map(pairs_of).sum()
    }

    /// The rows of each pair, once, in an order that depends on content alone.
    pub fn iter(&self) -> impl Iterator<Item = (usize, usize)> {
        self.members.iter().enumerate().flat_map(move |(set, rows)| {
            let equal =
                (0..rows.len()).flat_map(move |i| rows[..i].iter().map(move |&a| (a, rows[i])));
            let near = self.earlier_copies(set).flat_map(|other| &self.members[other]);
            equal.chain(near.flat_map(move |&a| rows.iter().map(move |&b| (a, b))))
        })
    }

    fn earlier_copies(&self, set: usize) -> impl Iterator<Item = usize> {
        let mut copies = Vec::new();
        let mut collect = |copy: usize| {
            copies.push(copy);
            ControlFlow::Continue(())
        };
        let Set { words, keys, .. } = self.index.sets[set];
        self.index.search(words, set, Fallback::Never, &mut collect);
        for sets in keys.iter().filter_map(|key| self.with_key.get(&key)) {
            copies.extend(sets.iter().take_while(|&&other| other < set));
        }
        copies.into_iter().sorted_unstable().dedup()
    }
}

fn pairs_among(messages: u64) -> u64 {
    messages * (messages - 1) / 2
}
