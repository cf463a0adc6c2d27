use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use spamlab_tokenizer::WordId;

const MILLION: u64 = 1_000_000;

/// The minimum Jaccard similarity of near copies: 0.8 by default. It is held in millionths, so that
/// every comparison with it is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "f64", try_from = "f64")]
pub struct Similarity(u64);

impl Similarity {
    /// The sizes that a near copy of a set of `size` words can have.
    pub(crate) fn sizes(self, size: usize) -> RangeInclusive<usize> {
        let size = size as u64;
        (size * self.0).div_ceil(MILLION) as usize..=(size * MILLION / self.0) as usize
    }

    /// The fewest words that near copies of these sizes share.
    pub(crate) fn needed(self, a: usize, b: usize) -> usize {
        ((a + b) as u64 * self.0).div_ceil(MILLION + self.0) as usize
    }

    /// The largest set that is a near copy of one of `size` words by sharing `shared` of them.
    pub(crate) fn largest_sharing(self, shared: usize, size: usize) -> usize {
        ((shared as u64 * (MILLION + self.0) / self.0) as usize).saturating_sub(size)
    }

    /// Whether two sets are near copies. It starts at the rarest words, where most pairs fail
    /// early.
    pub(crate) fn holds_for(self, a: &[WordId], b: &[WordId]) -> bool {
        let mut left_a = a.len();
        let mut left_b = b.len();
        let mut needed = self.needed(a.len(), b.len());
        while needed > 0 && needed <= left_a.min(left_b) {
            let x = a[left_a - 1];
            let y = b[left_b - 1];
            needed -= usize::from(x == y);
            left_a -= usize::from(x >= y);
            left_b -= usize::from(y >= x);
        }
        needed == 0
    }
}

impl Default for Similarity {
    fn default() -> Similarity {
        Similarity(800_000)
    }
}

impl TryFrom<f64> for Similarity {
    type Error = &'static str;

    fn try_from(value: f64) -> Result<Similarity, Self::Error> {
        let millionths = (value * MILLION as f64).round();
        if (1.0..=MILLION as f64).contains(&millionths) {
            Ok(Similarity(millionths as u64))
        } else {
            Err("give a number above 0 and at most 1, such as 0.8")
        }
    }
}

impl From<Similarity> for f64 {
    fn from(similarity: Similarity) -> f64 {
        similarity.0 as f64 / MILLION as f64
    }
}

impl FromStr for Similarity {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Similarity, Self::Err> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}

impl fmt::Display for Similarity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}
