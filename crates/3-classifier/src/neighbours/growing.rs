//! Nearest neighbours over a store that grows one message at a time.

use spamlab_splitter::{Example, Query};

use super::Measure;
use super::shortlist::Shortlist;
use super::ties::{Neighbour, Ranking};
use crate::learner::OnlineLearner;
use crate::{Assessment, Predictor};

pub(crate) struct Growing {
    ranking: Ranking,
    stored: Vec<Neighbour>,
    /// The stored messages that have each word.
    postings: Vec<Vec<u32>>,
}

impl Growing {
    pub(crate) fn new(classes: usize, measure: Measure, k: usize) -> Growing {
        let ranking = Ranking { measure, k, class_ranks: vec![usize::MAX; classes] };
        Growing { ranking, stored: Vec::new(), postings: Vec::new() }
    }
}

impl Predictor for Growing {
    fn assess(&self, query: &Query) -> Assessment {
        let mut counts = vec![0_u32; self.stored.len()];
        for list in query.words.iter().filter_map(|&word| self.postings.get(word as usize)) {
            for &stored in list {
                counts[stored as usize] += 1;
            }
        }
        let mut shortlist = Shortlist::new(&self.ranking, query.words.len());
        for (neighbour, shared) in self.stored.iter().zip(counts) {
            if shortlist.wants(neighbour.class, (shared, neighbour.size)) {
                shortlist.add(Neighbour { shared, ..*neighbour });
            }
        }
        shortlist.vote()
    }
}

impl OnlineLearner for Growing {
    fn learn(&mut self, &Example { query, class, hash, .. }: &Example) {
        let stored = self.stored.len();
        let needed = query.words.last().map_or(0, |&word| word as usize + 1);
        self.postings.resize(self.postings.len().max(needed), Vec::new());
        for &word in query.words {
            self.postings[word as usize].push(stored as u32);
        }
        let size = query.words.len() as u32;
        self.stored.push(Neighbour { stored, class, shared: 0, size, hash, peers: 1 });
        // Each message lowers its label's rank, so the commonest label comes first.
        self.ranking.class_ranks[class] -= 1;
    }
}
