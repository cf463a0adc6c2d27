//! The order of neighbours. It never depends on file order, label spelling or the true label.

use std::cmp::Ordering;

use spamlab_splitter::Seen;

use super::Measure;
use super::measure::WordCounts;

#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    pub(super) stored: usize,
    pub(super) class: usize,
    pub(super) shared: u32,
    /// Its number of distinct words.
    pub(super) size: u32,
    pub(super) hash: u64,
    /// How many stored messages of its label are as similar and as long, itself included.
    pub(super) peers: u32,
}

impl Neighbour {
    pub(super) fn new(seen: &Seen, stored: usize, shared: usize) -> Neighbour {
        Neighbour {
            stored,
            class: seen.class(stored),
            shared: shared as u32,
            size: seen.words(stored).len() as u32,
            hash: seen.hash(stored),
            peers: 1,
        }
    }

    pub(super) fn counts(&self) -> WordCounts {
        (self.shared, self.size)
    }
}

pub(super) struct Ranking {
    pub(super) measure: Measure,
    pub(super) k: usize,
    /// Each class's place from commonest to rarest. It settles the last tie: one text, two labels.
    pub(super) class_ranks: Vec<usize>,
}

impl Ranking {
    /// Orders all the stored messages that share a word with the query.
    pub(super) fn put_nearest_first(&self, neighbours: &mut [Neighbour], query_size: usize) {
        neighbours.sort_unstable_by(|a, b| {
            self.nearer(a.counts(), b.counts(), query_size).then(a.class.cmp(&b.class))
        });
        for peers in neighbours.chunk_by_mut(|a, b| (a.counts(), a.class) == (b.counts(), b.class))
        {
            let count = peers.len() as u32;
            for neighbour in peers {
                neighbour.peers = count;
            }
        }
        self.settle_ties(neighbours, query_size);
    }

    /// The whole rule, for neighbours whose peers have been counted.
    pub(super) fn settle_ties(&self, neighbours: &mut [Neighbour], query_size: usize) {
        neighbours.sort_by(|a, b| {
            self.nearer(a.counts(), b.counts(), query_size)
                .then(b.peers.cmp(&a.peers))
                .then(a.hash.cmp(&b.hash))
                .then(self.class_ranks[a.class].cmp(&self.class_ranks[b.class]))
                .then(a.stored.cmp(&b.stored))
        });
    }

    /// Highest similarity first, then fewest words. Without the second rule a message would tie
    /// with any longer one that holds all its words, and training data would not score 100%.
    #[inline]
    pub(super) fn nearer(&self, a: WordCounts, b: WordCounts, query_size: usize) -> Ordering {
        self.measure.compare(b, a, query_size).then(a.1.cmp(&b.1))
    }
}
