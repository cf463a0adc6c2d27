//! The nearest neighbour by cosine similarity, with each word weighted by its rarity.

use std::sync::Arc;

use spamlab_classifier::{Assessment, Learner, Predictor, Training};
use spamlab_splitter::{Part, Query, Seen};
use spamlab_tokenizer::WordId;

/// Words are added up until those left could give a new message only this share of the best
/// similarity so far. Any share under 1 gives the same answer, and this one gives it soonest.
const ENOUGH: f64 = 0.8;
/// Keeps rounding in a bound from ruling out a tie.
const MARGIN: f64 = 1.0 + 1e-9;

pub(super) struct Weighted {
    /// Where rarity is counted; by default on the training side.
    pub(super) counted_on: Option<Part>,
}

pub(super) struct Store {
    seen: Arc<Seen>,
    squared_weights: Vec<u64>,
    lengths: Vec<f64>,
    postings: Vec<Vec<u32>>,
}

impl Learner for Weighted {
    type Predictor = Store;

    fn name(&self) -> String {
        "cosine with IDF".into()
    }

    fn learn_from(&self, training: &Training) -> Store {
        let seen = training.seen().clone();
        let counted: Vec<&[WordId]> = match &self.counted_on {
            Some(part) => part.examples().map(|example| example.query.words).collect(),
            None => training.examples().map(|example| example.query.words).collect(),
        };
        let mut messages_with = vec![0; seen.vocabulary().len()];
        counted.iter().copied().flatten().for_each(|&word| messages_with[word as usize] += 1);
        let rarity =
            |&messages: &usize| libm::log((counted.len() + 1) as f64 / (messages + 1) as f64) + 1.0;
        let squared_weights: Vec<u64> =
            messages_with.iter().map(|count| (rarity(count).powi(2) * 1e4) as u64).collect();
        let mut postings: Vec<_> = messages_with.into_iter().map(Vec::with_capacity).collect();
        let mut lengths = Vec::new();
        for stored in 0..seen.len() {
            let words = seen.words(stored).iter().map(|&word| word as usize);
            words.clone().for_each(|word| postings[word].push(stored as u32));
            let squared: u64 = words.map(|word| squared_weights[word]).sum();
            lengths.push((squared as f64).sqrt().max(1.0));
        }
        Store { seen, squared_weights, lengths, postings }
    }
}

impl Store {
    fn weight_of<'a>(&self, words: impl IntoIterator<Item = &'a WordId>) -> u64 {
        words.into_iter().map(|&word| self.squared_weights[word as usize]).sum()
    }

    /// The query's own length is left out, since it is the same for every stored message.
    fn similarity(&self, shared: u64, stored: usize) -> f64 {
        shared as f64 / self.lengths[stored]
    }
}

impl Predictor for Store {
    /// Rare words come first. The common ones have long lists and weigh little, so they are looked
    /// up only in the messages that could still win. A losing label's support may thus be too low.
    fn assess(&self, query: &Query) -> Assessment {
        let (mut shared, mut met) = (vec![0; self.lengths.len()], Vec::new());
        let (mut common, mut left, mut lead) = (query.words, self.weight_of(query.words), 0.0);
        // A message that shares only the words that are left has a similarity of at most this root.
        while let Some((&word, rest)) = common.split_last()
            && (left as f64).sqrt() >= ENOUGH * lead
        {
            let weight = self.squared_weights[word as usize];
            for stored in self.postings[word as usize].iter().map(|&stored| stored as usize) {
                if shared[stored] == 0 {
                    met.push(stored);
                }
                shared[stored] += weight;
                if shared[stored] as f64 > lead * self.lengths[stored] {
                    lead = self.similarity(shared[stored], stored);
                }
            }
            (common, left) = (rest, left - weight);
        }
        let mut best = vec![0.0_f64; self.seen.labels().len()];
        for stored in met {
            if (shared[stored] + left) as f64 * MARGIN >= lead * self.lengths[stored] {
                let has = |word: &&WordId| self.seen.words(stored).binary_search(word).is_ok();
                let all = shared[stored] + self.weight_of(common.iter().filter(has));
                let best = &mut best[self.seen.class(stored)];
                *best = best.max(self.similarity(all, stored));
                lead = lead.max(*best);
            }
        }
        Assessment::new(best)
    }
}

#[cfg(test)]
mod tests {
    use spamlab_classifier::Model;
    use spamlab_corpus::Message;
    use spamlab_splitter::{By, Random, Settings, Sizes};

    use super::*;

    /// Compares the query with every stored message.
    struct Plain<L>(L);

    impl Learner for Plain<Weighted> {
        type Predictor = Plain<Store>;

        fn name(&self) -> String {
            "plain".into()
        }

        fn learn_from(&self, training: &Training) -> Plain<Store> {
            Plain(self.0.learn_from(training))
        }
    }

    impl Predictor for Plain<Store> {
        fn assess(&self, query: &Query) -> Assessment {
            let (store, seen) = (&self.0, &self.0.seen);
            let mut best = vec![0.0_f64; seen.labels().len()];
            for stored in 0..seen.len() {
                let shared = query.words.iter().filter(|word| seen.words(stored).contains(word));
                let best = &mut best[seen.class(stored)];
                *best = best.max(store.similarity(store.weight_of(shared), stored));
            }
            Assessment::new(best)
        }
    }

    #[test]
    fn the_verdicts_are_those_of_comparing_with_every_message() {
        let mut random = Random::new(0, "weighted");
        let message = |_| {
            let length = random.below(14);
            let word = |_| format!("w{} ", random.below(12) * random.below(12));
            let text: String = (0..length).map(word).collect();
            Message::new("", text).labelled(["a", "b", "c"][random.below(3)])
        };
        let messages = (0..900).map(message).collect();
        let dataset = crate::datasets::dataset_of(messages, Settings::default()).unwrap();
        let split = dataset.split(&By::Random, Sizes::test(0.5), 0).unwrap();
        let learner = || Weighted { counted_on: None };
        let fast = Model::fit(&learner(), &split.train).predict(&split.test);
        let plain = Model::fit(&Plain(learner()), &split.train).predict(&split.test);
        assert!(fast.iter().map(|one| one.class).eq(plain.iter().map(|one| one.class)));
    }
}
