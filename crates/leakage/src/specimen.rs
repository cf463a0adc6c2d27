//! Real messages, shown as examples.

use std::collections::HashSet;

use serde::Serialize;
use spamlab_corpus::Label;
use spamlab_splitter::{Dataset, Split};
use spamlab_tokenizer::words;

const EXCERPT_LENGTH: usize = 120;
const MOST_DIFFERENCES: usize = 8;

/// A message that is shown as an example.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Specimen {
    /// Its row in the dataset.
    #[serde(skip)]
    pub row: usize,
    /// Where to find it.
    pub id: String,
    /// Its true label.
    pub label: Label,
    /// The start of its text.
    pub excerpt: String,
}

impl Specimen {
    pub(crate) fn at(dataset: &Dataset, row: usize) -> Specimen {
        let example = dataset.example(row);
        let (id, label) = (example.message.id.clone(), dataset.labels()[example.class].clone());
        Specimen { row, id, label, excerpt: example.message.excerpt(EXCERPT_LENGTH) }
    }
}

/// Two near copies. Across a split, the first is the training message.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CopyPair {
    /// One of the two.
    pub first: Specimen,
    /// The other.
    pub second: Specimen,
    /// The share of their words that both have.
    pub similarity: f64,
    /// The first few words that only the first has.
    pub only_in_first: Vec<String>,
    /// The same for the second.
    pub only_in_second: Vec<String>,
}

impl CopyPair {
    /// The pair at these two rows.
    pub fn at(dataset: &Dataset, first: usize, second: usize) -> CopyPair {
        let only_in = |one: usize, other: usize| {
            let spelled =
                |row: usize| words(&dataset.messages()[row].text).into_iter().map(|word| word.text);
            let mut known: HashSet<String> = spelled(other).collect();
            spelled(one).filter(|word| known.insert(word.clone())).take(MOST_DIFFERENCES).collect()
        };
        CopyPair {
            first: Specimen::at(dataset, first),
            second: Specimen::at(dataset, second),
            similarity: dataset.similarity(first, second),
            only_in_first: only_in(first, second),
            only_in_second: only_in(second, first),
        }
    }
}

/// For each test message with a near copy in training: that copy's row, and its own.
pub(crate) fn crossings(split: &Split) -> Vec<(usize, usize)> {
    let copies = split.test.copies_in(split.train.seen());
    let rows = copies.iter().zip(split.test.rows());
    rows.filter_map(|(&stored, &row)| Some((split.train.rows()[stored?], row))).collect()
}
