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
/// A short note's words can all be in another message by chance, above all in a very long one.
const FEWEST_EXCERPT_STEMS: usize = 12;
const LEAST_EXCERPT_COSINE: f64 = 0.25;

/// Weights are whole numbers, so that their sums do not depend on the order of the stems.
const WEIGHT_UNITS: f64 = 100.0;

pub(super) type StemId = u32;

/// Texts as sets of stems, each weighted by its inverse document frequency (IDF).
pub(super) struct Stems {
    /// Each text's distinct stems, the rarest first. A very short text has none.
    pub(super) sets: Vec<Vec<StemId>>,
    /// The stems before this one are in one text at most.
    pub(super) first_shared: StemId,
    /// Each stem's squared IDF.
    pub(super) weights: Vec<u32>,
    /// The sum of each text's weights.
    totals: Vec<u64>,
}

impl Stems {
    pub(super) fn of(texts: &[&[WordId]], vocabulary: &Vocabulary) -> Stems {
        // For each stem, its spelling and how many texts have it.
        let mut found: Vec<(&str, usize)> = Vec::new();
        let mut places = HashMap::default();
        let place_of_stem = |stem| {
            *places.entry(stem).or_insert_with(|| {
                found.push((stem, 0));
                found.len() - 1
            })
        };
        let place_of_word = vocabulary.iter().map(stem).map(place_of_stem).collect_vec();
        let mut last_text = vec![usize::MAX; found.len()];
        for (text, words) in texts.iter().enumerate() {
            for place in words.iter().map(|&word| place_of_word[word as usize]) {
                found[place].1 += usize::from(std::mem::replace(&mut last_text[place], text) != text);
            }
        }

        // A word's id depends on the order of the rows, so spellings settle ties.
        let mut rarest_first = found.iter().enumerate().map(|(place, &(stem, holders))| (holders, stem, place)).collect_vec();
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
        let weights = rarest_first.iter().map(|&(holders, ..)| weight(holders, texts.len())).collect_vec();
        Stems {
            first_shared: rarest_first.partition_point(|&(holders, ..)| holders < 2) as StemId,
            totals: sets.iter().map(|set| total_weight(set, &weights)).collect(),
            sets,
            weights,
        }
    }

    /// Whether two texts are relatives, if the stems that they share weigh this much.
    pub(super) fn are_relatives(&self, a: usize, b: usize, shared: u64) -> bool {
        let smaller = if self.totals[a] <= self.totals[b] { a } else { b };
        let cosine = shared as f64 / (self.totals[a] as f64 * self.totals[b] as f64).sqrt();
        let is_excerpt = self.sets[smaller].len() >= FEWEST_EXCERPT_STEMS
            && shared as f64 >= EXCERPT_SHARE * self.totals[smaller] as f64;
        cosine >= if is_excerpt { LEAST_EXCERPT_COSINE } else { LEAST_COSINE }
    }
}

fn weight(holders: usize, texts: usize) -> u32 {
    let idf = 1.0 + libm::log((1 + texts) as f64 / (1 + holders) as f64);
    // A stem that no other text has is often a typo, so it counts half.
    let share = if holders == 1 { 0.5 } else { 1.0 };
    (WEIGHT_UNITS * share * idf * idf) as u32
}

pub(super) fn total_weight(set: &[StemId], weights: &[u32]) -> u64 {
    set.iter().map(|&stem| u64::from(weights[stem as usize])).sum()
}

/// A number or a code has no stem, and stays whole.
fn stem(word: &str) -> &str {
    match word.char_indices().nth(STEM_LETTERS) {
        Some((end, _)) if !word.contains(char::is_numeric) => &word[..end],
        _ => word,
    }
}
