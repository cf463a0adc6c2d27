//! Keeps only the words that best tell two labels apart.

use std::cmp::Reverse;

use foldhash::HashSet;
use itertools::Itertools;
use spamlab_corpus::Message;
use spamlab_splitter::{Example, Part};

/// How many are kept.
pub const WORDS: usize = 100;

/// The words whose presence differs most between the two labels in `part`, by chi-squared.
pub fn best_words(part: &Part) -> HashSet<&str> {
    let vocabulary = part.dataset().vocabulary();
    let mut counts = vec![[0_u64; 2]; vocabulary.count()];
    for example in part.examples() {
        for &word in example.query.words {
            counts[word as usize][example.class] += 1;
        }
    }
    let sizes = part.label_counts();
    let strength = |[a, b]: [u64; 2]| {
        let difference = (a * sizes[1] as u64).abs_diff(b * sizes[0] as u64);
        (difference * difference * 1000).checked_div((a + b) * (part.len() as u64 - a - b))
    };
    let present = counts.into_iter().zip(vocabulary.iter()).filter(|&(counts, _)| counts != [0, 0]);
    let ranked = present.map(|(counts, word)| (Reverse(strength(counts)), word));
    ranked.k_smallest_relaxed(WORDS).map(|(_, word)| word).collect()
}

/// Each message of `part` with its label, and with no other words than `words`.
pub fn reduced(part: &Part, words: &HashSet<&str>) -> Vec<Message> {
    let reduce = |example: Example| Message {
        text: example.query.spelled().filter(|word| words.contains(word)).join("\n"),
        label: example.message.label.clone(),
        columns: example.message.columns.clone(),
        ..Message::default()
    };
    part.examples().map(reduce).collect()
}
