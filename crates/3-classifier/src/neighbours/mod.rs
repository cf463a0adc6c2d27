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
use index::{IndexLayout, NeighbourIndex, Selection};
pub use measure::Measure;
use search::IndexSearch;
pub(crate) use shared::SharedSearch;
use shortlist::Shortlist;
use spamlab_splitter::{Query, Seen};
use spamlab_tokenizer::WordId;
use ties::Ranking;

use crate::{Assessment, Predictor};

/// Building the index costs about as much as this many single queries.
const FEWEST_QUERIES_FOR_INDEX: usize = 8;

pub(crate) struct Neighbours {
    seen: Arc<Seen>,
    ranking: Ranking,
    layout: IndexLayout,
    index: OnceLock<(NeighbourIndex, Selection)>,
}

impl Neighbours {
    pub(crate) fn new(seen: &Arc<Seen>, measure: Measure, k: usize) -> Neighbours {
        let mut class_ranks = vec![0; seen.labels().len()];
        for (rank, class) in seen.classes_by_frequency().into_iter().enumerate() {
            class_ranks[class] = rank;
        }
        let ranking = Ranking { measure, k, class_ranks };
        Neighbours {
            seen: seen.clone(),
            ranking,
            layout: IndexLayout::default(),
            index: OnceLock::new(),
        }
    }

    fn index(&self) -> &(NeighbourIndex, Selection) {
        self.index.get_or_init(|| NeighbourIndex::with_all(&self.seen, self.layout))
    }

    fn shortlists(&self, queries: &[&[WordId]]) -> Vec<Shortlist<'_>> {
        let (index, selection) = self.index();
        IndexSearch { index, selection, seen: &self.seen, ranking: &self.ranking }
            .shortlists(queries)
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

        let words: Vec<_> = queries.iter().map(|query| query.words).collect();
        self.shortlists(&words).into_iter().map(Shortlist::vote).collect()
    }
}
