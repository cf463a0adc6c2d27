//! The nearest neighbour by cosine similarity, with each word weighted by its rarity.

use std::sync::Arc;

use itertools::Itertools;
use spamlab_classifier::{Assessment, Learner, Predictor, Training};
use spamlab_splitter::{Part, Query, Seen};
use spamlab_tokenizer::WordId;
use spamlab_tokenizer::counting::{Kernel, Postings};

/// A squared weight of 1, in fixed point, so that sums are exact.
const UNIT: u64 = 10_000;
/// A word is rare if at most one stored message in so many has it.
const RARE: usize = 64;
/// A message is no longer counted once the words that are left could add only this share of a
/// similarity already found. Any share under 1 gives the same answer; this one gives it soonest.
const NEGLIGIBLE: f64 = 0.5;
/// Keeps rounding in a bound from ruling out a tie.
const MARGIN: f64 = 1.0 + 1e-6;
const SLOTS_AT_ONCE: usize = 64;

pub(super) struct Weighted {
    /// Where rarity is counted.
    pub(super) counted_on: Part,
}

pub(super) struct Store {
    seen: Arc<Seen>,
    squared_weights: Vec<u64>,
    /// The stored messages, shortest first. A position in this order is a *slot*.
    stored: Vec<usize>,
    lengths: Vec<f64>,
    /// By word, the slots that have it.
    postings: Postings,
}

impl Learner for Weighted {
    type Predictor = Store;

    fn name(&self) -> String {
        "cosine with IDF".into()
    }

    fn learn_from(&self, training: &Training) -> Store {
        let seen = training.seen().clone();
        let mut messages_with = vec![0; seen.vocabulary().count()];
        for &word in self.counted_on.examples().flat_map(|example| example.query.words) {
            messages_with[word as usize] += 1;
        }
        let rarity = |&messages: &usize| {
            libm::log((self.counted_on.len() + 1) as f64 / (messages + 1) as f64) + 1.0
        };
        let squared_weights: Vec<u64> = messages_with
            .iter()
            .map(|count| (rarity(count).powi(2) * UNIT as f64) as u64)
            .collect();
        let length = |stored: usize| {
            let weights = seen.words(stored).iter().map(|&word| squared_weights[word as usize]);
            (weights.sum::<u64>() as f64).sqrt().max(1.0)
        };
        let by_length = (0..seen.len()).map(|stored| (length(stored), stored));
        let (lengths, stored): (_, Vec<_>) =
            by_length.sorted_by(|a, b| a.0.total_cmp(&b.0)).unzip();
        let postings =
            Postings::new(&stored.iter().map(|&stored| seen.words(stored)).collect_vec());
        Store { seen, squared_weights, stored, lengths, postings }
    }
}

impl Store {
    /// `in_query` has a bit for each word. The query's own length is left out, since it is the same for every stored message.
    fn similarity(&self, in_query: &[u64], slot: usize) -> f64 {
        let weight = |&word: &WordId| {
            let has = in_query[word as usize / 64] >> (word % 64) & 1;
            has * self.squared_weights[word as usize]
        };
        self.seen.words(self.stored[slot]).iter().map(weight).sum::<u64>() as f64
            / self.lengths[slot]
    }

    /// Adds a word's weight, in whole units rounded up, to those of the slots that have it. The
    /// sums are small so as to fit the cache, and saturate at the largest value.
    #[inline(never)]
    fn count(&self, word: WordId, shared: &mut [u16]) {
        let weight = self.squared_weights[word as usize].div_ceil(UNIT) as u16;
        for &slot in self.postings.of(word) {
            let Some(shared) = shared.get_mut(slot as usize) else { break };
            *shared = shared.saturating_add(weight);
        }
    }

    /// Calls `raise` for each slot whose similarity by `shared` exceeds `bar`. It returns a new bar.
    #[inline(always)]
    fn scan(&self, shared: &[u16], mut bar: f64, mut raise: impl FnMut(usize, f64) -> f64) {
        for (chunk, first) in shared.chunks(SLOTS_AT_ONCE).zip((0..).step_by(SLOTS_AT_ONCE)) {
            let least = ((bar * self.lengths[first] / UNIT as f64) as u16).min(u16::MAX - 1);
            if chunk.iter().fold(false, |any, &shared| any | (shared > least)) {
                for (&shared, slot) in
                    chunk.iter().zip(first..).filter(|&(&shared, _)| shared > least)
                {
                    let similarity = f64::from(shared) * UNIT as f64 / self.lengths[slot];
                    if similarity > bar || shared == u16::MAX {
                        bar = bar.max(raise(slot, similarity));
                    }
                }
            }
        }
    }

    /// Only messages that could win are compared in full, so a losing label's support may be too low.
    #[inline(always)]
    fn search(&self, query: &Query) -> Assessment {
        // Another reading of a mail may have words that no message's text has.
        let words = &query.words
            [..query.words.partition_point(|&word| (word as usize) < self.squared_weights.len())];
        let is_rare = |&word: &WordId| self.postings.of(word).len() * RARE <= self.stored.len();
        let (rare, common): (Vec<WordId>, Vec<WordId>) = words.iter().copied().partition(is_rare);
        let mut shared = vec![0; self.stored.len()];
        let mut in_query = vec![0_u64; self.squared_weights.len().div_ceil(64)];
        for &word in words {
            in_query[word as usize / 64] |= 1 << (word % 64);
        }

        // The rare words point to a good neighbour.
        for word in rare {
            self.count(word, &mut shared);
        }
        let mut likely = 0;
        self.scan(&shared, 0.0, |slot, similarity| {
            likely = slot;
            similarity
        });
        let good = self.similarity(&in_query, likely);

        // The common words have long lists and weigh little. Only short messages gain much by them.
        let mut weight_so_far = 0;
        for word in common {
            weight_so_far += self.squared_weights[word as usize];
            let gains = |length: &f64| weight_so_far as f64 > NEGLIGIBLE * good * length;
            let short = self.lengths.partition_point(gains);
            self.count(word, &mut shared[..short]);
        }

        let uncounted = NEGLIGIBLE * good;
        let mut best = vec![0.0_f64; self.seen.labels().len()];
        self.scan(&shared, good / MARGIN - uncounted, |slot, _| {
            let best = &mut best[self.seen.class(self.stored[slot])];
            *best = best.max(self.similarity(&in_query, slot));
            *best / MARGIN - uncounted
        });
        Assessment::new(best)
    }
}

impl Predictor for Store {
    fn assess(&self, query: &Query) -> Assessment {
        Kernel::fastest().run(
            #[inline(always)]
            || self.search(query),
        )
    }
}

#[cfg(test)]
mod tests {
    use spamlab_classifier::Model;
    use spamlab_common::Random;
    use spamlab_corpus::Message;
    use spamlab_splitter::{By, Dataset, Settings, Sizes};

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
                let has = |word: &&WordId| seen.words(stored).binary_search(word).is_ok();
                let shared = query.words.iter().filter(has);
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
        let message = |number| {
            // A few are so long that their sums pass what 16 bits hold.
            let (length, kinds) = if number < 12 { (30_000, 200) } else { (random.below(14), 12) };
            let word = |_| format!("w{} ", random.below(kinds) * random.below(kinds));
            let text: String = (0..length).map(word).collect();
            Message::new("", text).labelled(["a", "b", "c"][random.below(3)])
        };
        let messages = (0..900).map(message).collect();
        let dataset = Dataset::of(messages, Settings::default()).unwrap();
        let split = dataset.split(&By::Random, Sizes::test(0.5), 0).unwrap();
        let learner = || Weighted { counted_on: Part::clone(&split.train) };
        let fast = Model::fit(&learner(), &split.train).predict(&split.test);
        let plain = Model::fit(&Plain(learner()), &split.train).predict(&split.test);
        assert!(fast.iter().map(|one| one.class).eq(plain.iter().map(|one| one.class)));
    }
}
