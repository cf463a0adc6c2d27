//! Near copies between two lists. It uses no groups, so it can check a split made from them.

use std::ops::ControlFlow;

use rayon::prelude::*;
use spamlab_common::Progress;
use spamlab_tokenizer::counting::LANES;

use super::index::{CopyIndex, QuerySizes};
use super::search::{BATCH, Fallback, Searched};
use super::{MessageContent, Similarity};

/// For each query, the position of a stored near copy that `accept(query, stored)` allows,
/// preferring equal content. Of stored messages with the same content or template key, only the
/// first is considered.
pub(crate) fn first_copies(
    stored: &[MessageContent],
    queries: &[MessageContent],
    similarity: Similarity,
    accept: impl Fn(usize, usize) -> bool + Sync,
    progress: &dyn Progress,
) -> Vec<Option<usize>> {
    progress.start("checking for copies", queries.len() as u64);
    let index = CopyIndex::new(stored, similarity, QuerySizes::Any);
    let first_copy = |position: usize| {
        let query = &queries[position];
        let accept = |&stored: &usize| accept(position, stored);
        let same_key = query.keys.iter().filter_map(|key| index.first_with_key.get(&key));
        let mut copy =
            index.first_with.get(query).into_iter().chain(same_key).copied().find(accept);
        if copy.is_some() {
            return copy;
        }
        let mut take = |set: usize| {
            copy = Some(index.sets[set].first).filter(accept);
            copy.map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
        };
        if index.search(query.words, usize::MAX, Fallback::Allowed, &mut take) == Searched::GaveUp {
            let mut has_one = false;
            index.copies_by_block(query.words, usize::MAX, |block, lanes| {
                if !has_one {
                    lanes.for_each_lane(|lane| {
                        has_one |= accept(&index.sets[block * LANES + lane].first)
                    });
                }
            });
            // Which copy is named must not depend on whether a search gave up.
            if has_one {
                index.search(query.words, usize::MAX, Fallback::Never, &mut take);
            }
        }
        copy
    };
    let mut copies = vec![None; queries.len()];
    copies.par_chunks_mut(BATCH).enumerate().for_each(|(batch, copies)| {
        for (offset, copy) in copies.iter_mut().enumerate() {
            *copy = first_copy(batch * BATCH + offset);
        }
        progress.advance(copies.len() as u64);
    });
    copies
}
