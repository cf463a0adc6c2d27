use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// How a count of shared words becomes a similarity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, TS)]
#[strum(serialize_all = "lowercase")]
pub enum Measure {
    /// The count itself, which favours long messages.
    Overlap,
    /// The count over the number of words that either message has.
    Jaccard,
    /// The count over the geometric mean of the two lengths.
    Cosine,
}

/// A stored message's shared words and its number of distinct words.
pub(super) type WordCounts = (u32, u32);

impl Measure {
    pub(super) fn similarity(self, counts: WordCounts, query_size: usize) -> f64 {
        let (above, below) = self.fraction(counts, query_size);
        match self {
            Measure::Cosine => (above as f64 / (below as f64 * query_size as f64)).sqrt(),
            _ => above as f64 / below as f64,
        }
    }

    /// Exact, by cross-multiplying: rounding never makes or breaks a tie.
    #[inline]
    pub(super) fn compare(self, a: WordCounts, b: WordCounts, query_size: usize) -> Ordering {
        let a = self.fraction(a, query_size);
        let b = self.fraction(b, query_size);
        (u128::from(a.0) * u128::from(b.1)).cmp(&(u128::from(b.0) * u128::from(a.1)))
    }

    /// A fraction that rises and falls with the similarity.
    #[inline]
    fn fraction(self, (shared, size): WordCounts, query_size: usize) -> (u64, u64) {
        let shared = u64::from(shared);
        let size = u64::from(size);
        match self {
            Measure::Overlap => (shared, 1),
            Measure::Jaccard => (shared, query_size as u64 + size - shared),
            Measure::Cosine => (shared * shared, size),
        }
    }
}
