//! Real messages, shown as examples.

use std::collections::HashSet;

use itertools::Itertools;
use serde::Serialize;
use spamlab_corpus::{Label, Message};
use spamlab_evaluator::quoted_labels;
use spamlab_splitter::Dataset;
use spamlab_tokenizer::words;
use ts_rs::TS;

const EXCERPT_LENGTH: usize = 120;
const MOST_DIFFERENCES: usize = 8;

/// A message that is shown as an example.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Specimen {
    /// Where to find it.
    pub id: String,
    /// Its true label.
    pub label: Label,
    /// The start of its text.
    pub excerpt: String,
}

impl Specimen {
    pub(crate) fn at(dataset: &Dataset, row: usize) -> Specimen {
        let message = &dataset.messages()[row];
        let label = dataset.labels()[dataset.class(row)].clone();
        Specimen { id: message.id.clone(), label, excerpt: message.excerpt(EXCERPT_LENGTH) }
    }
}

/// The labels of the first few of these `classes`, for a sentence.
pub(crate) fn named(dataset: &Dataset, classes: &[usize]) -> String {
    quoted_labels(&classes.iter().map(|&class| dataset.labels()[class].clone()).collect_vec())
}

/// Two near copies. Across a split, the first is the training message.
#[derive(Clone, Debug, Serialize, TS)]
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
        let only_in = |row: usize, other: usize| {
            let messages = dataset.messages();
            words_only_in(&messages[row].text, &messages[other].text)
                .take(MOST_DIFFERENCES)
                .collect()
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

/// The distinct words of `text` that `other` lacks, in their order.
pub fn words_only_in(text: &str, other: &str) -> impl Iterator<Item = String> {
    let mut known: HashSet<String> = words(other).into_iter().map(|word| word.text).collect();
    words(text).into_iter().map(|word| word.text).filter(move |word| known.insert(word.clone()))
}

/// At most `length` characters of `message`, on one line. If it is the same as `other` for most of
/// that, it starts shortly before they differ.
pub fn excerpt_with_difference(message: &Message, other: &Message, length: usize) -> String {
    let text = message.text.split_whitespace().join(" ");
    let others = other.text.split_whitespace().join(" ");
    let same = text.chars().zip(others.chars()).take_while(|(a, b)| a == b).count();
    let fits = [&text, &others].iter().all(|text| text.chars().count() <= length);
    if fits || text == others || same < length * 3 / 4 {
        return message.excerpt(length);
    }
    let rest: String = text.chars().skip(same - length / 3).collect();
    let whole_words =
        rest.split_once(' ').filter(|(cut, _)| cut.len() < 20).map_or(&*rest, |(_, rest)| rest);
    format!("…{}", Message::new("", whole_words).excerpt(length))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_long_copies_are_shown_where_they_differ() {
        let [a, b] = ["red", "blue"].map(|end| Message::new("", "one two ".repeat(50) + end));
        assert_eq!(excerpt_with_difference(&a, &b, 30), "…one two red");
        assert_eq!(excerpt_with_difference(&a, &a, 8), "one two…");
    }
}
