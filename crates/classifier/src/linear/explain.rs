//! What each word adds to the verdict's lead, counting the character n-grams that lie in it.

use std::collections::BTreeMap;

use spamlab_splitter::Query;

use super::Linear;
use super::features::{HEADER_NGRAMS, Slot, TEXT_NGRAMS};
use super::plane::Scales;
use crate::Clue;

const LONGEST_CLUE: usize = 40;

impl Linear {
    pub(crate) fn clues(&self, query: &Query, verdict: usize, rival: usize) -> Vec<Clue> {
        let Scales(scales) = Scales::of(&self.placed(query), &self.importance);
        let lead = |slot: Slot, scale: f32| {
            let Some(place) = self.place(slot) else { return 0.0 };
            let support = |class| self.support(class, |plane| plane.weights[place] * scale);
            support(verdict) - support(rival)
        };
        let of_word = |word: &str| (word.to_owned(), lead(self.hashing.word(word), scales[0]));
        let mut weights: BTreeMap<String, f64> = query.spelled().map(of_word).collect();

        let headers = self.hashing.header_text(query);
        for (ngrams, text) in [(TEXT_NGRAMS, &*query.visible_text()), (HEADER_NGRAMS, &headers)] {
            let (mut pieces, mut middles) = (Vec::new(), Vec::new());
            let opening = ngrams.opening(text, |piece, end| pieces.push((name(piece), end)));
            let slots = self.hashing.distinct_ngrams(&ngrams, &opening, |ngram| {
                middles.push(ngram.start.midpoint(ngram.end));
            });
            for (slot, middle) in slots.into_iter().zip(middles) {
                let (name, _) = &pieces[pieces.partition_point(|&(_, end)| end <= middle)];
                *weights.entry(name.clone()).or_default() += lead(slot, scales[ngrams.part]);
            }
        }
        let telling = weights.into_iter().filter(|&(_, weight)| weight != 0.0);
        telling.map(|(word, weight)| Clue { word, weight }).collect()
    }
}

/// The piece's word, or the piece itself where it is not just one: `!!!` can be evidence too.
fn name(piece: &str) -> String {
    match spamlab_tokenizer::words(piece).as_slice() {
        [only] => only.text.clone(),
        _ => piece.chars().take(LONGEST_CLUE).collect(),
    }
}
