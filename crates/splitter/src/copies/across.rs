//! Near copies between two lists. It uses no groups, so it can check a split made from them.

use std::ops::ControlFlow;

use rayon::prelude::*;

use super::index::{Index, Queries};
use super::search::{BATCH, Patience, Searched};
use super::{Content, Similarity};
use spamlab_counting::LANES;
use spamlab_progress::Progress;

/// For each query, the position of a stored near copy for which `counts(query, stored)` holds: an
/// equal word set if there is one. Of equal stored sets, only the first is offered.
pub(crate) fn first_copies(
    stored: &[Content],
    queries: &[Content],
    similarity: Similarity,
    counts: impl Fn(usize, usize) -> bool + Sync,
    progress: &dyn Progress,
) -> Vec<Option<usize>> {
    progress.start("checking for copies", queries.len() as u64);
    let index = Index::new(stored, similarity, Queries::Any);
    let first_copy = |position: usize| {
        let counts = |&stored: &usize| counts(position, stored);
        index.first_with.get(&queries[position]).copied().filter(counts).or_else(|| {
            let (words, mut copy) = (queries[position].words, None);
            let mut take = |set: usize| {
                copy = Some(index.sets[set].first).filter(counts);
                copy.map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
            };
            if index.search(words, usize::MAX, Patience::Limited, &mut take) == Searched::GaveUp {
                let mut has_one = false;
                index.copies_by_block(words, usize::MAX, |block, lanes| {
                    if !has_one {
                        let sets = &index.sets[block * LANES..];
                        lanes.for_each_lane(|lane| has_one |= counts(&sets[lane].first));
                    }
                });
                // Which copy is named must not depend on whether a search gave up.
                if has_one {
                    index.search(words, usize::MAX, Patience::Endless, &mut take);
                }
            }
            copy
        })
    };
    let mut copies = vec![None; queries.len()];
    copies.par_chunks_mut(BATCH).enumerate().for_each(|(batch, copies)| {
        (batch * BATCH..)
            .zip(copies.iter_mut())
            .for_each(|(position, copy)| *copy = first_copy(position));
        progress.advance(copies.len() as u64);
    });
    copies
}
