//! Near copies between two lists. It uses no groups, so it can check a split made from them.

use std::ops::ControlFlow;

use rayon::prelude::*;

use super::index::{Index, Queries};
use super::{BATCH, Content, Similarity};
use crate::Progress;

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
            let mut copy = None;
            index.search(queries[position].words, usize::MAX, &mut |set: usize| {
                copy = Some(index.sets[set].first).filter(counts);
                copy.map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
            });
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
