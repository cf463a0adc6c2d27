//! The rule for relatives: they share most of their rare word stems.

use foldhash::HashMap;
use itertools::Itertools;
use rayon::prelude::*;
use spamlab_tokenizer::{Vocabulary, WordId};

/// Cutting words short needs no stemmer for each language, and survives a typo near a word's end.
const STEM_LETTERS: usize = 4;
/// Shorter texts are often alike by chance.
const FEWEST_STEMS: usize = 4;
/// At 0.4, over a third of some real corpora chains into one family.
const LEAST_COSINE: f64 = 0.5;

/// An excerpt or a quote has a low cosine with the whole message, but is nearly all in it.
const EXCERPT_SHARE: f64 = 0.8;
/// A note of common words can be in another message by chance, above all in a very long one. So the
/// natural logarithm of the odds against that must reach this.
const LEAST_EXCERPT_SURPRISE: f64 = 18.0;

/// Weights are whole numbers, so that their sums do not depend on the order of the stems.
const WEIGHT_UNITS: f64 = 100.0;

pub(super) type StemId = u32;

/// Texts as sets of stems, each weighted by its inverse document frequency (IDF).
pub(super) struct Stems {
    /// Each text's distinct stems, the rarest first. A very short text has none.
    pub(super) sets: Vec<Vec<StemId>>,
    /// The stems before this one are in one family at most.
    pub(super) first_shared: StemId,
    /// Each stem's squared IDF.
    pub(super) weights: Vec<u32>,
    /// The sum of each text's weights.
    totals: Vec<u64>,
    /// The mean number of stems in a text.
    usual_size: f64,
}

impl Stems {
    /// The texts of one of `families` count as one, wherever stems are counted.
    pub(super) fn of(texts: &[&[WordId]], families: &[usize], vocabulary: &Vocabulary) -> Stems {
        // For each stem, its spelling and how many families have it.
        let mut found: Vec<(&str, usize)> = Vec::new();
        let mut places = HashMap::default();
        let place_of_stem = |stem| {
            *places.entry(stem).or_insert_with(|| {
                found.push((stem, 0));
                found.len() - 1
            })
        };
        let place_of_word = vocabulary.iter().map(stem).map(place_of_stem).collect_vec();
        let mut last_family = vec![usize::MAX; found.len()];
        for (&family, words) in families.iter().zip(texts).sorted_by_key(|&(family, _)| family) {
            for place in words.iter().map(|&word| place_of_word[word as usize]) {
                found[place].1 +=
                    usize::from(std::mem::replace(&mut last_family[place], family) != family);
            }
        }

        // A word's id depends on the order of the rows, so spellings settle ties.
        let mut rarest_first = found
            .iter()
            .enumerate()
            .map(|(place, &(stem, holders))| (holders, stem, place))
            .collect_vec();
        rarest_first.par_sort_unstable();
        let mut ids = vec![0; found.len()];
        for (&(.., place), id) in rarest_first.iter().zip(0..) {
            ids[place] = id;
        }
        let stems_of = |words: &&[WordId]| {
            let mut set = words.iter().map(|&word| ids[place_of_word[word as usize]]).collect_vec();
            set.sort_unstable();
            set.dedup();
            if set.len() < FEWEST_STEMS { Vec::new() } else { set }
        };
        let sets: Vec<Vec<StemId>> = texts.par_iter().map(stems_of).collect();
        let all = families.iter().unique().count();
        let weights = rarest_first.iter().map(|&(holders, ..)| weight(holders, all)).collect_vec();
        Stems {
            first_shared: rarest_first.partition_point(|&(holders, ..)| holders < 2) as StemId,
            totals: sets.iter().map(|set| total_weight(set, &weights)).collect(),
            usual_size: sets.iter().map(Vec::len).sum::<usize>() as f64 / sets.len() as f64,
            sets,
            weights,
        }
    }

    pub(super) fn heavier_first(&self, a: u32, b: u32) -> [u32; 2] {
        if self.totals[a as usize] > self.totals[b as usize] { [a, b] } else { [b, a] }
    }

    /// `has_stem` says of each stem whether the `heavier` text has it.
    pub(super) fn are_relatives(&self, lighter: usize, heavier: usize, has_stem: &[bool]) -> bool {
        let total = self.totals[lighter] as f64;
        let for_cosine = LEAST_COSINE * (total * self.totals[heavier] as f64).sqrt();
        let least = for_cosine.min(EXCERPT_SHARE * total).ceil() as u64;
        // The heaviest stems come early, so most pairs are ruled out after a few.
        let mut shared = self.totals[lighter];
        for &stem in &self.sets[lighter] {
            shared -= u64::from(self.weights[stem as usize]) * u64::from(!has_stem[stem as usize]);
            if shared < least {
                return false;
            }
        }
        shared as f64 >= for_cosine
            || self.surprise(lighter, heavier, has_stem) >= LEAST_EXCERPT_SURPRISE
    }

    /// The logarithm of the odds against a text as long as `whole` having the stems that it shares with
    /// `excerpt`, if stems came independently.
    fn surprise(&self, excerpt: usize, whole: usize, has_stem: &[bool]) -> f64 {
        let for_length = libm::log(self.sets[whole].len() as f64 / self.usual_size).max(0.0);
        let shared = self.sets[excerpt].iter().filter(|&&stem| has_stem[stem as usize]);
        let idf = |&stem: &StemId| (f64::from(self.weights[stem as usize]) / WEIGHT_UNITS).sqrt();
        shared.map(|stem| (idf(stem) - 1.0 - for_length).max(0.0)).sum()
    }
}

fn weight(holders: usize, all: usize) -> u32 {
    let idf = 1.0 + libm::log((1 + all) as f64 / (1 + holders) as f64);
    // A stem that no other family has is often a typo, so it counts half.
    let share = if holders == 1 { 0.5 } else { 1.0 };
    (WEIGHT_UNITS * share * idf * idf) as u32
}

fn total_weight(set: &[StemId], weights: &[u32]) -> u64 {
    set.iter().map(|&stem| u64::from(weights[stem as usize])).sum()
}

/// A number or a code has no stem, and stays whole.
fn stem(word: &str) -> &str {
    match word.char_indices().nth(STEM_LETTERS) {
        Some((end, _)) if !word.contains(char::is_numeric) => &word[..end],
        _ => word,
    }
}
