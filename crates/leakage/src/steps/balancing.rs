//! Balances the labels by copying the rare one's messages.

use spamlab_splitter::Part;

/// Beyond this, more copies of the same messages leak nothing more.
const MOST_COPIES_EACH: f64 = 10.0;

/// How many copies of each message would make a label of `rare` messages as common as `common`.
pub fn copies_each(rare: usize, common: usize) -> f64 {
    (common as f64 / rare as f64 - 1.0).min(MOST_COPIES_EACH)
}

/// The rows of the extra copies of the `rare` class's messages, `each` of each on average.
pub fn copies(part: &Part, rare: usize, each: f64) -> Vec<usize> {
    let originals = part.filter(|row| part.dataset().class(row) == rare);
    let wanted = (originals.len() as f64 * each) as usize;
    originals.rows().iter().copied().cycle().take(wanted).collect()
}
