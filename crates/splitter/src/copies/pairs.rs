use std::ops::ControlFlow;

use rayon::prelude::*;
use spamlab_counting::{LANES, Row};
use spamlab_progress::Progress;

use super::index::{Index, Queries};
use super::search::{Fallback, Searched};
use super::{Content, Similarity};

/// Every pair of near copies in a dataset. They are found as they are asked for, since one large
/// campaign has more pairs than memory holds.
pub struct Pairs<'a> {
    index: Index<'a>,
    /// The rows that have each distinct word set.
    members: Vec<Vec<usize>>,
    progress: &'a dyn Progress,
}

impl<'a> Pairs<'a> {
    pub(crate) fn new(
        contents: &[Content<'a>],
        rows: &[usize],
        similarity: Similarity,
        progress: &'a dyn Progress,
    ) -> Pairs<'a> {
        let index = Index::new(contents, similarity, Queries::NoSmaller);
        let mut members = vec![Vec::new(); index.sets.len()];
        rows.iter().zip(&index.set_of).for_each(|(&row, &set)| members[set].push(row));
        Pairs { index, members, progress }
    }

    /// How many pairs there are.
    pub fn count(&self) -> u64 {
        self.progress.start("counting pairs of copies", self.members.len() as u64);
        let size = |set: usize| self.members[set].len() as u64;
        let mut repeated = vec![Row::default(); self.members.len().div_ceil(LANES)];
        for set in (0..self.members.len()).filter(|&set| size(set) > 1) {
            repeated[set / LANES].set(set % LANES);
        }
        let pairs_of = |set: usize| {
            let (words, mut near) = (self.index.sets[set].words, 0);
            let mut count = |copy: usize| {
                near += size(copy);
                ControlFlow::Continue(())
            };
            if self.index.search(words, set, Fallback::Allowed, &mut count) == Searched::GaveUp {
                near = 0;
                self.index.copies_by_block(words, set, |block, lanes| {
                    near += u64::from(lanes.count());
                    let repeats = lanes & repeated[block];
                    repeats.for_each_lane(|lane| near += size(block * LANES + lane) - 1);
                });
            }
            self.progress.advance(1);
            size(set) * (size(set) - 1) / 2 + size(set) * near
        };
        (0..self.members.len()).into_par_iter().map(pairs_of).sum()
    }

    /// The rows of each pair, once, in an order that depends on content alone.
    pub fn iter(&self) -> impl Iterator<Item = (usize, usize)> {
        self.members.iter().enumerate().flat_map(move |(set, own)| {
            let equal =
                (0..own.len()).flat_map(move |i| own[..i].iter().map(move |&a| (a, own[i])));
            let near = self.earlier_copies(set).flat_map(|other| &self.members[other]);
            equal.chain(near.flat_map(move |&a| own.iter().map(move |&b| (a, b))))
        })
    }

    fn earlier_copies(&self, set: usize) -> impl Iterator<Item = usize> {
        let mut copies = Vec::new();
        let mut collect = |copy: usize| {
            copies.push(copy);
            ControlFlow::Continue(())
        };
        self.index.search(self.index.sets[set].words, set, Fallback::Never, &mut collect);
        copies.into_iter()
    }
}
