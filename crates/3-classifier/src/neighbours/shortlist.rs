//! Keeps, of all the stored messages offered, the few that the ranking and the vote could use.

use super::measure::WordCounts;
use super::ties::{Neighbour, Ranking};
use super::vote::vote;
use crate::Assessment;

/// Each label's `k` nearest, with [`Neighbour::peers`] counted.
pub(super) struct Shortlist<'a> {
    ranking: &'a Ranking,
    pub(super) query_size: usize,
    by_class: Vec<Vec<Neighbour>>,
}

impl<'a> Shortlist<'a> {
    pub(super) fn new(ranking: &'a Ranking, query_size: usize) -> Shortlist<'a> {
        Shortlist { ranking, query_size, by_class: vec![Vec::new(); ranking.class_ranks.len()] }
    }

    /// Whether a message with these counts would join the list, or tie with one on it.
    #[inline]
    pub(super) fn wants(&self, class: usize, counts: WordCounts) -> bool {
        let last = self.by_class[class].get(self.ranking.k - 1);
        counts.0 > 0
            && last.is_none_or(|last| {
                self.ranking.nearer(counts, last.counts(), self.query_size).is_le()
            })
    }

    pub(super) fn add(&mut self, mut new: Neighbour) {
        let list = &mut self.by_class[new.class];
        for peer in list.iter_mut().filter(|peer| peer.counts() == (new.shared, new.size)) {
            peer.peers += 1;
            new.peers = peer.peers;
        }
        let place = list.partition_point(|old| {
            let nearer = self.ranking.nearer(old.counts(), new.counts(), self.query_size);
            nearer.then((old.hash, old.stored).cmp(&(new.hash, new.stored))).is_lt()
        });
        if place < self.ranking.k {
            list.truncate(self.ranking.k - 1);
            list.insert(place, new);
        }
    }

    /// By label, and then nearest first.
    pub(super) fn into_neighbours(self) -> impl Iterator<Item = Neighbour> {
        self.by_class.into_iter().flatten()
    }

    pub(super) fn vote(self) -> Assessment {
        let mut neighbours = self.by_class.concat();
        self.ranking.settle_ties(&mut neighbours, self.query_size);
        vote(&neighbours, self.query_size, self.ranking)
    }
}
