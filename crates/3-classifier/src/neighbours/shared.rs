//! One search for many trainings on parts of one dataset.
//!
//! The whole dataset is indexed once, and each query's nearest few of each label are cached. A
//! model answers with the best of those that it was trained on. If a message outside the cache
//! could still matter, the index is searched again, for that model's messages alone. So test
//! messages affect how long an answer takes, but never the answer.

use std::sync::{Arc, PoisonError, RwLock};

use foldhash::HashMap;
use itertools::Itertools;
use spamlab_splitter::{Dataset, Query, Train};
use spamlab_tokenizer::WordId;

use super::index::{IndexLayout, Selection};
use super::search::IndexSearch;
use super::shortlist::Shortlist;
use super::ties::Neighbour;
use super::{Measure, Neighbours};
use crate::{Assessment, Predictor};

/// The most neighbours cached for one query. If there are too many labels for this, only the index
/// is shared, to bound memory.
const MOST_CACHED: usize = 128;

pub(crate) struct SharedSearch {
    everything: Train,
    /// The neighbours among `everything`. Their `k` is how many of each label are cached.
    all: Neighbours,
    cache: RwLock<HashMap<Box<[WordId]>, CachedNeighbours>>,
}

/// Positions in the whole dataset with their shared words, by label and then nearest first.
type CachedNeighbours = Box<[(u32, u32)]>;

/// One training's use of a [`SharedSearch`].
pub(crate) struct SharedNeighbours {
    plain: Neighbours,
    shared: Arc<SharedSearch>,
    selection: Selection,
}

impl SharedSearch {
    /// For trainings in which about `k` neighbours vote.
    pub(crate) fn new(dataset: &Dataset, measure: Measure, k: usize) -> SharedSearch {
        // The query itself, a few copies and a fifth of the rest are usually on the test side.
        let depth = k.saturating_mul(2).saturating_add(7);
        SharedSearch::with(dataset, measure, depth, IndexLayout::default())
    }

    pub(super) fn with(
        dataset: &Dataset,
        measure: Measure,
        depth: usize,
        layout: IndexLayout,
    ) -> Self {
        let everything = dataset.train_on_all();
        let all = Neighbours { layout, ..Neighbours::new(everything.seen(), measure, depth) };
        SharedSearch { everything, all, cache: RwLock::default() }
    }

    /// `None` unless `train` is a part of the same dataset.
    pub(crate) fn fit(self: &Arc<Self>, train: &Train, k: usize) -> Option<SharedNeighbours> {
        if !std::ptr::eq(self.everything.dataset().corpus(), train.dataset().corpus()) {
            return None;
        }
        let mut by_row = vec![None; self.everything.len()];
        for (&row, stored) in train.rows().iter().zip(0..) {
            by_row[row] = Some(stored);
        }
        let stored = self.everything.rows().iter().map(|&row| by_row[row]).collect();
        Some(SharedNeighbours {
            plain: Neighbours::new(train.seen(), self.all.ranking.measure, k),
            selection: self.all.index().0.select(stored),
            shared: self.clone(),
        })
    }

    /// Caches the nearest of all messages for each query that is not cached yet.
    fn fill_cache(&self, queries: &[&[WordId]]) {
        if self.all.ranking.k.saturating_mul(self.all.ranking.class_ranks.len()) > MOST_CACHED {
            return;
        }
        let known = self.cache.read().unwrap_or_else(PoisonError::into_inner);
        let new = queries.iter().copied().filter(|&words| !known.contains_key(words)).collect_vec();
        drop(known);
        if new.is_empty() {
            return;
        }
        let found = new.iter().zip(self.all.shortlists(&new)).map(|(&words, shortlist)| {
            let nearest = shortlist.into_neighbours().map(|near| (near.stored as u32, near.shared));
            (words.into(), nearest.collect())
        });
        // Made before the lock is taken, since other threads wait for it.
        let found = found.collect_vec();
        self.cache.write().unwrap_or_else(PoisonError::into_inner).extend(found);
    }
}

impl SharedNeighbours {
    /// This model's shortlist, if the cached neighbours are enough to determine it.
    fn cached_shortlist(
        &self,
        nearest: &CachedNeighbours,
        query_size: usize,
    ) -> Option<Shortlist<'_>> {
        let everything = &self.shared.all.seen;
        let class = |&(position, _): &(u32, u32)| everything.class(position as usize);
        let mut shortlist = Shortlist::new(&self.plain.ranking, query_size);
        for of_label in nearest.chunk_by(|a, b| class(a) == class(b)) {
            let mut is_wanted = true;
            for &(position, shared) in of_label {
                let neighbour = Neighbour::new(everything, position as usize, shared as usize);
                is_wanted = shortlist.wants(neighbour.class, neighbour.counts());
                if !is_wanted {
                    break;
                }
                if let Some(stored) = self.selection.stored[position as usize] {
                    shortlist.add(Neighbour { stored: stored as usize, ..neighbour });
                }
            }
            // Messages that tie with the last of a full list may have been left off it.
            if is_wanted && of_label.len() == self.shared.all.ranking.k {
                return None;
            }
        }
        Some(shortlist)
    }
}

impl Predictor for SharedNeighbours {
    fn assess(&self, query: &Query) -> Assessment {
        self.plain.assess(query)
    }

    fn assess_batch(&self, queries: &[Query]) -> Vec<Assessment> {
        let words: Vec<_> = queries.iter().map(|query| query.words).collect();
        self.shared.fill_cache(&words);
        let known = self.shared.cache.read().unwrap_or_else(PoisonError::into_inner);
        let cached = words
            .iter()
            .map(|&words| self.cached_shortlist(known.get(words)?, words.len()))
            .collect_vec();
        drop(known);

        let unsure =
            cached.iter().positions(Option::is_none).map(|query| words[query]).collect_vec();
        let Neighbours { seen, ranking, .. } = &self.plain;
        let index = &self.shared.all.index().0;
        let search = IndexSearch { index, selection: &self.selection, seen, ranking };
        let mut found = search.shortlists(&unsure).into_iter();
        cached
            .into_iter()
            .filter_map(|shortlist| shortlist.or_else(|| found.next()))
            .map(Shortlist::vote)
            .collect()
    }
}
