//! What each word adds to the verdict's lead, counting the character n-grams that lie in it.

use std::collections::BTreeMap;

use spamlab_splitter::Query;

use super::features::{HEADER_NGRAMS, Slot, TEXT_NGRAMS};
use super::plane::{Scales, support};
use super::stretch::Stretch;
use super::weights::Linear;
use crate::Clue;

const LONGEST_CLUE: usize = 40;

impl Linear {
    /// The part of its text that decided the verdict, if the whole did not.
    pub(crate) fn deciding_stretch(&self, query: &Query) -> Option<String> {
        self.read(query).1.map(|stretch| stretch.text)
    }

    /// The clues in the whole of a query, or else in the stretch that decided its verdict.
    pub(crate) fn clues(&self, query: &Query, verdict: usize, rival: usize) -> Vec<Clue> {
        let (whole, stretch) = self.read(query);
        let Scales(scales) =
            self.scales(stretch.as_ref().map_or(&whole, |stretch| &stretch.places));
        let lead = |slot: Slot, scale: f32| {
            let Some(place) = self.known.number(slot) else { return 0.0 };
            let of = |class| {
                support(self.classes, class, |plane| self.planes[plane].0.get(place) * scale)
            };
            of(verdict) - of(rival)
        };
        let of_word = |word: &str| (word.to_owned(), lead(self.hashing.word(word), scales[0]));
        let (text, mut weights): (_, BTreeMap<String, f64>) = match stretch {
            Some(Stretch { text, .. }) => {
                let words = spamlab_tokenizer::words(&text);
                (text.into(), words.iter().map(|word| of_word(&word.text)).collect())
            }
            None => (query.visible_text(), query.spelled().map(of_word).collect()),
        };

        let headers = self.hashing.header_text(query);
        for (ngrams, text) in [(TEXT_NGRAMS, &*text), (HEADER_NGRAMS, &headers)] {
            let mut pieces = Vec::new();
            let mut middles = Vec::new();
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
