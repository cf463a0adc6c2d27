//! Nearest neighbours. Start at `scan.rs`.

mod explain;
mod growing;
mod index;
mod measure;
mod scan;
mod search;
mod shared;
mod shortlist;
mod single;
#[cfg(test)]
mod tests;
mod ties;
mod vote;

use std::sync::{Arc, OnceLock};

pub(crate) use growing::Growing;
use index::{Index, Layout, Selection};
pub use measure::Measure;
use search::Search;
pub(crate) use shared::SharedSearch;
use shortlist::Shortlist;
use spamlab_splitter::{Query, Seen};
use ties::Ranking;

use crate::{Assessment, Predictor};

/// Building the index costs about as much as this many single queries.
const FEWEST_QUERIES_FOR_INDEX: usize = 8;

pub(crate) struct Neighbours {
    seen: Arc<Seen>,
    ranking: Ranking,
    index: OnceLock<(Index, Selection)>,
}

impl Neighbours {
    pub(crate) fn new(seen: &Arc<Seen>, measure: Measure, k: usize) -> Neighbours {
        let mut class_ranks = vec![0; seen.labels().len()];
        for (rank, class) in seen.classes_by_frequency().into_iter().enumerate() {
            class_ranks[class] = rank;
        }
        let ranking = Ranking { measure, k, class_ranks };
        Neighbours { seen: seen.clone(), ranking, index: OnceLock::new() }
    }
}

impl Predictor for Neighbours {
    fn assess(&self, query: &Query) -> Assessment {
        scan::classify(query.words, &self.seen, &self.ranking)
    }

    fn assess_batch(&self, queries: &[Query]) -> Vec<Assessment> {
        if queries.len() < FEWEST_QUERIES_FOR_INDEX && self.index.get().is_none() {
            let alone = |query: &Query| single::classify(query.words, &self.seen, &self.ranking);
            return queries.iter().map(alone).collect();
        }
        let (index, selection) =
            self.index.get_or_init(|| Index::with_all(&self.seen, Layout::default()));
        let words: Vec<_> = queries.iter().map(|query| query.words).collect();
        let search = Search { index, selection, seen: &self.seen, ranking: &self.ranking };
        search.shortlists(&words).into_iter().map(Shortlist::vote).collect()
    }
}
