//! One search for many trainings on parts of one dataset.
//!
//! The whole dataset is indexed once, and each query's nearest few of each label are cached. A
//! model answers with the best of those that it was trained on. If a message outside the cache
//! could still matter, the index is searched again, for that model's messages alone. So test
//! messages affect how long an answer takes, but never the answer.

use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use foldhash::HashMap;
use spamlab_splitter::{Dataset, Query, Train};
use spamlab_tokenizer::WordId;

use super::index::{Index, Layout, Selection};
use super::search::Search;
use super::shortlist::Shortlist;
use super::ties::{Neighbour, Ranking};
use super::{Measure, Neighbours};
use crate::{Assessment, Predictor};

/// The most neighbours cached for one query. If there are too many labels for this, only the index
/// is shared, to bound memory.
const MOST_CACHED: usize = 128;

pub(crate) struct SharedSearch {
    everything: Train,
    /// Its `k` is how many of each label are cached.
    ranking: Ranking,
    layout: Layout,
    index: OnceLock<(Index, Selection)>,
    cache: RwLock<HashMap<Box<[WordId]>, Nearest>>,
}

/// Positions in the whole dataset with their shared words, by label and then nearest first.
type Nearest = Box<[(u32, u32)]>;

/// One training's use of a [`SharedSearch`].
pub(crate) struct SharedNeighbours {
    own: Neighbours,
    shared: Arc<SharedSearch>,
    selection: Selection,
}

impl SharedSearch {
    /// For trainings in which about `k` neighbours vote.
    pub(crate) fn new(dataset: &Dataset, measure: Measure, k: usize) -> SharedSearch {
        // The query itself, a few copies and a fifth of the rest are usually on the test side.
        let depth = k.saturating_mul(2).saturating_add(7);
        SharedSearch::with(dataset, measure, depth, Layout::default())
    }

    pub(super) fn with(dataset: &Dataset, measure: Measure, depth: usize, layout: Layout) -> Self {
        let everything = dataset.train_on_all();
        let ranking = Neighbours::new(everything.seen(), measure, depth).ranking;
        let (index, cache) = Default::default();
        SharedSearch { everything, ranking, layout, index, cache }
    }

    /// `None` unless `train` is a part of the same dataset.
    pub(crate) fn fit(self: &Arc<Self>, train: &Train, k: usize) -> Option<SharedNeighbours> {
        let [ours, theirs] = [&self.everything, train].map(|part| part.dataset().corpus());
        if !std::ptr::eq(ours, theirs) {
            return None;
        }
        let mut by_row = vec![None; self.everything.len()];
        train.rows().iter().zip(0..).for_each(|(&row, stored)| by_row[row] = Some(stored));
        let stored = self.everything.rows().iter().map(|&row| by_row[row]).collect();
        Some(SharedNeighbours {
            own: Neighbours::new(train.seen(), self.ranking.measure, k),
            selection: self.index().0.select(stored),
            shared: self.clone(),
        })
    }

    fn index(&self) -> &(Index, Selection) {
        self.index.get_or_init(|| Index::with_all(self.everything.seen(), self.layout))
    }

    /// Caches the nearest of all messages for each query that is not cached yet.
    fn fill_cache(&self, queries: &[&[WordId]]) {
        if self.ranking.k.saturating_mul(self.ranking.class_ranks.len()) > MOST_CACHED {
            return;
        }
        let known = self.cache.read().unwrap_or_else(PoisonError::into_inner);
        let new =
            Vec::from_iter(queries.iter().copied().filter(|&words| !known.contains_key(words)));
        drop(known);
        if new.is_empty() {
            return;
        }
        let ((index, selection), seen) = (self.index(), self.everything.seen());
        let found = Search { index, selection, seen, ranking: &self.ranking }.shortlists(&new);
        let nearest = |shortlist: Shortlist| {
            shortlist.into_neighbours().iter().map(|one| (one.stored as u32, one.shared)).collect()
        };
        let found =
            Vec::from_iter(new.into_iter().map(Box::from).zip(found.into_iter().map(nearest)));
        self.cache.write().unwrap_or_else(PoisonError::into_inner).extend(found);
    }
}

impl SharedNeighbours {
    /// This model's shortlist, if the cached neighbours are enough to determine it.
    fn cached_shortlist(&self, nearest: &Nearest, query_size: usize) -> Option<Shortlist<'_>> {
        let everything = self.shared.everything.seen();
        let class = |&(position, _): &(u32, u32)| everything.class(position as usize);
        let mut shortlist = Shortlist::new(&self.own.ranking, query_size);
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
            if is_wanted && of_label.len() == self.shared.ranking.k {
                return None;
            }
        }
        Some(shortlist)
    }
}

impl Predictor for SharedNeighbours {
    fn assess(&self, query: &Query) -> Assessment {
        self.own.assess(query)
    }

    fn assess_batch(&self, queries: &[Query]) -> Vec<Assessment> {
        let words: Vec<_> = queries.iter().map(|query| query.words).collect();
        self.shared.fill_cache(&words);
        let known = self.shared.cache.read().unwrap_or_else(PoisonError::into_inner);
        let mut shortlists = Vec::from_iter(
            words.iter().map(|&words| self.cached_shortlist(known.get(words)?, words.len())),
        );
        drop(known);

        let (gaps, unsure): (Vec<_>, Vec<_>) =
            shortlists.iter_mut().zip(words).filter(|(cached, _)| cached.is_none()).unzip();
        let Neighbours { seen, ranking, .. } = &self.own;
        let index = &self.shared.index().0;
        let found = Search { index, selection: &self.selection, seen, ranking }.shortlists(&unsure);
        gaps.into_iter().zip(found).for_each(|(gap, found)| *gap = Some(found));
        shortlists.into_iter().flatten().map(Shortlist::vote).collect()
    }
}
