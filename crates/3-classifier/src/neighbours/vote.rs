//! From neighbours, nearest first, to support for each label.

use super::ties::{Neighbour, Ranking};
use crate::Assessment;
use crate::decision::put_ahead;

/// With one neighbour, a label's support is its best similarity. With more it is its votes, plus
/// its best similarity scaled to under one vote.
pub(super) fn vote(neighbours: &[Neighbour], query_size: usize, ranking: &Ranking) -> Assessment {
    let votes = tally(neighbours, ranking);
    let most = votes.iter().max();
    // A tied vote goes to the nearest neighbour among the tied labels.
    let Some(winner) = neighbours.iter().find(|neighbour| Some(&votes[neighbour.class]) == most)
    else {
        return Assessment::no_evidence();
    };
    let mut support = vec![0.0; votes.len()];
    for neighbour in neighbours.iter().rev() {
        support[neighbour.class] = ranking.measure.similarity(neighbour.counts(), query_size);
    }
    if ranking.k > 1 {
        let perfect =
            ranking.measure.similarity((query_size as u32, query_size as u32), query_size);
        for (support, &votes) in support.iter_mut().zip(&votes) {
            *support = votes as f64 + *support / (2.0 * perfect);
        }
    }
    put_ahead(&mut support, winner.class);
    Assessment { support: Some(support), neighbour: Some(neighbours[0].stored) }
}

pub(super) fn tally(neighbours: &[Neighbour], ranking: &Ranking) -> Vec<usize> {
    let mut votes = vec![0; ranking.class_ranks.len()];
    for neighbour in neighbours.iter().take(ranking.k) {
        votes[neighbour.class] += 1;
    }
    votes
}
