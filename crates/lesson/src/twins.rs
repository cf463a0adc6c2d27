//! Near copies that random folds put on two sides.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::Serialize;
use spamlab_corpus::Label;
use spamlab_splitter::{Dataset, Split};
use spamlab_tokenizer::shared_words;
use ts_rs::TS;

use super::decency::is_fit_to_project;
use spamlab_leakage::specimen::{excerpt_with_difference, words_only_in};

const MOST_PAIRS: usize = 8;
const MOST_CHARACTERS: usize = 1200;
/// Long enough to be a real message, short enough to compare at a glance.
const PREFERRED_BYTES: usize = 400;

#[derive(Serialize, TS)]
pub(super) struct Twins {
    training: Twin,
    test: Twin,
    shared_words: usize,
    similarity: f64,
}

#[derive(Serialize, TS)]
struct Twin {
    label: Label,
    /// Its number of distinct words.
    words: usize,
    /// `None` once redacted.
    text: Option<String>,
    /// The words of `text` that the other message lacks.
    own_words: BTreeSet<String>,
}

/// One pair for each group. Pairs that differ come first: removing exact duplicates misses those.
pub(super) fn across(dataset: &Dataset, folds: &[Split]) -> Vec<Twins> {
    let pairs = folds.iter().flat_map(Split::crossings).sorted_by_cached_key(|&(train, test)| {
        let length = dataset.messages()[test].text.len();
        let is_crude =
            [train, test].iter().any(|&row| !is_fit_to_project(&dataset.messages()[row]));
        (is_crude, dataset.similarity(train, test) == 1.0, length.abs_diff(PREFERRED_BYTES))
    });
    let one_of_each_group = pairs.unique_by(|&(_, test)| dataset.groups().of(test));
    let twins = |(train, test)| Twins {
        training: Twin::at(dataset, train, test),
        test: Twin::at(dataset, test, train),
        shared_words: shared_words(dataset.body_words(train), dataset.body_words(test)),
        similarity: dataset.similarity(train, test),
    };
    one_of_each_group.take(MOST_PAIRS).map(twins).collect()
}

impl Twins {
    pub(super) fn redact(&mut self) {
        for twin in [&mut self.training, &mut self.test] {
            twin.text = None;
            twin.own_words.clear();
        }
    }
}

impl Twin {
    fn at(dataset: &Dataset, row: usize, other: usize) -> Twin {
        let other = &dataset.messages()[other];
        let shown = excerpt_with_difference(&dataset.messages()[row], other, MOST_CHARACTERS);
        Twin {
            label: dataset.labels()[dataset.class(row)].clone(),
            words: dataset.body_words(row).len(),
            own_words: words_only_in(&shown, &other.text).collect(),
            text: Some(shown),
        }
    }
}
