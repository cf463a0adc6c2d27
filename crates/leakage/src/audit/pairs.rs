//! Near copies to read side by side.

use std::collections::HashSet;

use itertools::Itertools;
use serde::Serialize;
use spamlab_splitter::{Dataset, Pairs, Split};
use spamlab_tokenizer::words;
use ts_rs::TS;

use crate::Specimen;
use crate::specimen::excerpt_with_difference;

const MOST_PAIRS: usize = 500;
const TEXT_LENGTH: usize = 600;

/// Two near copies. Across a split, the first is the training message.
#[derive(Debug, Serialize, TS)]
pub struct MarkedPair {
    /// The share of their words that both have.
    pub similarity: f64,
    /// Each, with an excerpt of its text in pieces. Every second piece is words that both have.
    pub messages: [(Specimen, Vec<String>); 2],
}

/// The least alike first: if those are copies, so are the rest.
pub(super) fn to_browse(dataset: &Dataset, split: Option<&Split>, all: &Pairs) -> Vec<MarkedPair> {
    let pairs: Vec<_> = match split {
        Some(split) => split.crossings().collect(),
        None => all.iter().take(4 * MOST_PAIRS).collect(),
    };
    let pairs = pairs.into_iter().map(|(a, b)| (dataset.similarity(a, b), a, b));
    let marked = |(similarity, a, b)| MarkedPair {
        similarity,
        messages: [(a, b), (b, a)]
            .map(|(own, other)| (Specimen::at(dataset, own), pieces(dataset, own, other))),
    };
    pairs.sorted_by(|a, b| a.0.total_cmp(&b.0)).take(MOST_PAIRS).map(marked).collect()
}

fn pieces(dataset: &Dataset, own: usize, other: usize) -> Vec<String> {
    let theirs: HashSet<&str> =
        dataset.body_words(other).iter().map(|&id| dataset.vocabulary().word(id)).collect();
    let text =
        excerpt_with_difference(&dataset.messages()[own], &dataset.messages()[other], TEXT_LENGTH);
    let (mut cuts, mut in_run) = (vec![0], false);
    for word in words(&text) {
        let is_shared = theirs.contains(&*word.text);
        let last = cuts.len() - 1;
        if is_shared && in_run {
            cuts[last] = cuts[last].max(word.place.end);
        } else if is_shared {
            // In a script without spaces, such as Chinese, words overlap.
            cuts.extend([word.place.start, word.place.end].map(|at| at.max(cuts[last])));
        }
        in_run = is_shared;
    }
    cuts.push(text.len());
    cuts.array_windows().map(|&[from, to]| text[from..to].to_owned()).collect()
}
