//! A header, or a word in one, that predicts a label.

use spamlab_corpus::Message;
use spamlab_splitter::Dataset;

use super::rule::{Rule, RuleTally, ranked};

pub(crate) fn rules(dataset: &Dataset) -> Vec<Rule> {
    let tallies =
        RuleTally::of_each(dataset, dataset.all().rows(), |row| features(&dataset.messages()[row]));
    let shortcuts = tallies.into_iter().filter(|(_, tally)| tally.is_shortcut());
    ranked(shortcuts.map(|(condition, tally)| Rule { condition, tally }))
}

/// The presence of each header, and each word of its value.
fn features(message: &Message) -> Vec<String> {
    let mut features = Vec::new();
    for (name, value) in message.header_lines().filter_map(|line| line.split_once(':')) {
        let name = name.to_lowercase();
        features.push(format!("the header {name}"));
        spamlab_tokenizer::for_each_word(value, |word, _| {
            features.push(format!("\"{word}\" in the header {name}"))
        });
    }
    features.sort_unstable();
    features.dedup();
    features
}
