//! Near copies between two lists. It uses no groups, so it can check a split made from them.

use std::ops::ControlFlow;

use rayon::prelude::*;
use spamlab_common::Progress;
use spamlab_tokenizer::counting::LANES;

use super::index::{Index, Queries};
use super::search::{BATCH, Fallback, Searched};
use super::{Content, Similarity};

/// For each query, the position of a stored near copy that `accept(query, stored)` allows,
/// preferring equal content. Of stored messages with the same content or template key, only the
/// first is considered.
pub(crate) fn first_copies(
    stored: &[Content],
    queries: &[Content],
    similarity: Similarity,
    accept: impl Fn(usize, usize) -> bool + Sync,
    progress: &dyn Progress,
) -> Vec<Option<usize>> {
    progress.start("checking for copies", queries.len() as u64);
    let index = Index::new(stored, similarity, Queries::Any);
    let first_copy = |position: usize| {
        let accept = |&stored: &usize| accept(position, stored);
        let equal = index.first_with.get(&queries[position]).into_iter();
        let same_key =
            queries[position].keys.iter().filter_map(|key| index.first_with_key.get(&key));
        equal.chain(same_key).copied().find(accept).or_else(|| {
            let (words, mut copy) = (queries[position].words, None);
            let mut take = |set: usize| {
                copy = Some(index.sets[set].first).filter(accept);
                copy.map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
            };
            if index.search(words, usize::MAX, Fallback::Allowed, &mut take) == Searched::GaveUp {
                let mut has_one = false;
                index.copies_by_block(words, usize::MAX, |block, lanes| {
                    if !has_one {
                        let sets = &index.sets[block * LANES..];
                        lanes.for_each_lane(|lane| has_one |= accept(&sets[lane].first));
                    }
                });
                // Which copy is named must not depend on whether a search gave up.
                if has_one {
                    index.search(words, usize::MAX, Fallback::Never, &mut take);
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
