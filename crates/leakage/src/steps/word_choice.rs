//! Keeps only the words that best tell two labels apart.

use std::cmp::Reverse;

use foldhash::HashSet;
use spamlab_corpus::Message;
use spamlab_splitter::{Example, Part};

/// How many are kept.
pub const WORDS: usize = 100;

/// The words whose presence differs most between the two labels in `part`, by chi-squared.
pub fn best_words(part: &Part) -> HashSet<&str> {
    let vocabulary = part.dataset().vocabulary();
    let mut counts = vec![[0_u64; 2]; vocabulary.len()];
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
    let mut words: Vec<_> = counts
        .into_iter()
        .zip(vocabulary.iter())
        .filter(|&(counts, _)| counts != [0, 0])
        .map(|(counts, word)| (Reverse(strength(counts)), word))
        .collect();
    if words.len() > WORDS {
        words.select_nth_unstable(WORDS);
    }
    words.into_iter().take(WORDS).map(|(_, word)| word).collect()
}

/// Each message of `part` with its label, and with no other words than `words`.
pub fn reduced(part: &Part, words: &HashSet<&str>) -> Vec<Message> {
    let reduce = |example: Example| {
        let kept: Vec<&str> = example.query.spelled().filter(|word| words.contains(word)).collect();
        let mut message = Message::new("", kept.join("\n"));
        message.label.clone_from(&example.message.label);
        message.columns.clone_from(&example.message.columns);
        message
    };
    part.examples().map(reduce).collect()
}
