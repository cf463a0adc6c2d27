//! The nearest neighbour by cosine similarity, with each word weighted by its rarity.

use std::sync::Arc;

use spamlab_classifier::{Assessment, Learner, Predictor, Training};
use spamlab_splitter::{Part, Query, Seen};
use spamlab_tokenizer::WordId;

/// A message is no longer counted once the words that are left could add only this share of the
/// best similarity so far. Any share under 1 gives the same answer, and this one gives it soonest.
const NEGLIGIBLE: f64 = 0.5;
/// Keeps rounding in a bound from ruling out a tie.
const MARGIN: f64 = 1.0 + 1e-6;

pub(super) struct Weighted {
    /// Where rarity is counted; by default on the training side.
    pub(super) counted_on: Option<Part>,
}

pub(super) struct Store {
    seen: Arc<Seen>,
    squared_weights: Vec<u64>,
    /// By *slot*: the stored messages, shortest first.
    stored: Vec<usize>,
    lengths: Vec<f64>,
    /// By word, the slots that have it.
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
        let length = |stored: usize| {
            let weights = seen.words(stored).iter().map(|&word| squared_weights[word as usize]);
            (weights.sum::<u64>() as f64).sqrt().max(1.0)
        };
        let mut order = Vec::from_iter((0..seen.len()).map(|stored| (length(stored), stored)));
        order.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (lengths, stored): (Vec<_>, Vec<_>) = order.into_iter().unzip();
        let mut postings: Vec<_> = messages_with.into_iter().map(Vec::with_capacity).collect();
        for (&stored, slot) in stored.iter().zip(0..) {
            seen.words(stored).iter().for_each(|&word| postings[word as usize].push(slot));
        }
        Store { seen, squared_weights, stored, lengths, postings }
    }
}

impl Store {
    /// The query's own length is left out, since it is the same for every stored message.
    fn similarity(&self, query: &[WordId], slot: usize) -> f64 {
        let stored = self.seen.words(self.stored[slot]);
        let (mut i, mut j, mut shared) = (0, 0, 0);
        while let (Some(&x), Some(&y)) = (query.get(i), stored.get(j)) {
            shared += u64::from(x == y) * self.squared_weights[x as usize];
            i += usize::from(x <= y);
            j += usize::from(y <= x);
        }
        shared as f64 / self.lengths[slot]
    }

    /// By slot, the weight that it shares with the query, and the best similarity that this shows.
    /// Rare words come first. Common ones have long lists and weigh little, so they are counted
    /// only for messages that are short enough to gain much by them.
    fn count_roughly(&self, query: &[WordId]) -> (Vec<f64>, f64) {
        let weight = |word: WordId| self.squared_weights[word as usize] as f64;
        let (mut shared, mut lead) = (vec![0.0; self.lengths.len()], 0.0);
        let mut left: f64 = query.iter().copied().map(weight).sum();
        for &word in query.iter().rev() {
            let (weight, longest) = (weight(word), left / (NEGLIGIBLE * lead));
            for slot in self.postings[word as usize].iter().map(|&slot| slot as usize) {
                let length = self.lengths[slot];
                if length > longest {
                    break;
                }
                shared[slot] += weight;
                if shared[slot] > lead * length {
                    lead = shared[slot] / length;
                }
            }
            left -= weight;
        }
        (shared, lead)
    }
}

impl Predictor for Store {
    /// Only messages that could win are compared in full, so a losing label's support may be too low.
    fn assess(&self, query: &Query) -> Assessment {
        let (shared, lead) = self.count_roughly(query.words);
        let mut least = lead * (1.0 - NEGLIGIBLE * MARGIN);
        let mut best = vec![0.0_f64; self.seen.labels().len()];
        for (slot, (&shared, length)) in shared.iter().zip(&self.lengths).enumerate() {
            if shared > least * length {
                let best = &mut best[self.seen.class(self.stored[slot])];
                *best = best.max(self.similarity(query.words, slot));
                least = least.max(*best - lead * NEGLIGIBLE * MARGIN);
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
            for (&stored, length) in store.stored.iter().zip(&store.lengths) {
                let shared = query.words.iter().filter(|word| seen.words(stored).contains(word));
                let weight: u64 = shared.map(|&word| store.squared_weights[word as usize]).sum();
                let best = &mut best[seen.class(stored)];
                *best = best.max(weight as f64 / length);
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
