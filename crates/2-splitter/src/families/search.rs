//! Finds relatives without comparing all pairs. It may miss a pair, but a family needs only enough
//! pairs to link it. The work for each text is bounded, so the time grows with the mail.

use itertools::Itertools;
use rayon::prelude::*;
use spamlab_common::Progress;

use super::stems::{StemId, Stems, total_weight};
use crate::copies::UnionFind;

/// Relatives nearly always share some of their rarest stems. So each text is listed under the rarest
/// quarter of them. A fixed number would not do: in a long text, they could all be typos.
const LISTED_PART: usize = 4;
const FEWEST_LISTED: usize = 6;
/// It looks for relatives on this many of those lists, among this many texts on either side of it.
const LISTS_SEARCHED: usize = 16;
const NEIGHBOURS: usize = 128;
/// It is compared with this many of them: those that it met under the most and rarest stems.
const CANDIDATES: usize = 24;
const BATCH: usize = 1024;

pub(super) fn join_relatives(stems: &Stems, joined: &UnionFind, progress: &dyn Progress) {
    let texts = stems.sets.len();
    progress.start("finding relatives", texts as u64);
    let mut lists = vec![Vec::new(); stems.weights.len()];
    for text in 0..texts {
        for &stem in listed_under(stems, text) {
            lists[stem as usize].push(text as u32);
        }
    }
    let new_search = || Search {
        stems,
        lists: &lists,
        own_weights: vec![0; stems.weights.len()],
        met: vec![0; texts],
    };
    (0..texts).into_par_iter().with_min_len(BATCH).for_each_init(new_search, |search, text| {
        let mut candidates = search.candidates(text);
        candidates.retain(|&other| joined.root(other) != joined.root(text));
        for relative in search.relatives_among(text, candidates) {
            joined.join(text, relative);
        }
        progress.advance(1);
    });
}

/// The rarest stems of a text that another text has too.
fn listed_under(stems: &Stems, text: usize) -> &[StemId] {
    let set = &stems.sets[text];
    let shared = &set[set.partition_point(|&stem| stem < stems.first_shared)..];
    &shared[..FEWEST_LISTED.max(set.len() / LISTED_PART).min(shared.len())]
}

/// One thread's search. Its two tables are all zero between texts.
struct Search<'a> {
    stems: &'a Stems,
    /// By stem: the texts that are listed under it, in order.
    lists: &'a [Vec<u32>],
    /// By stem: its weight, if the text has it.
    own_weights: Vec<u32>,
    /// By other text: the weight of the stems that it was met under.
    met: Vec<u32>,
}

impl Search<'_> {
    fn candidates(&mut self, text: usize) -> Vec<usize> {
        let mut others = Vec::new();
        for &stem in listed_under(self.stems, text).iter().take(LISTS_SEARCHED) {
            let list = &self.lists[stem as usize];
            let weight = self.stems.weights[stem as usize];
            let place = list.partition_point(|&other| (other as usize) < text);
            let near =
                &list[place.saturating_sub(NEIGHBOURS)..list.len().min(place + 1 + NEIGHBOURS)];
            others.extend_from_slice(near);
            for &other in near {
                self.met[other as usize] += weight;
            }
        }
        self.met[text] = 0;
        // A text that was met again finds its weight taken, and so is ranked once.
        let weigh = |other: u32| (std::mem::take(&mut self.met[other as usize]), other);
        let met = others.into_iter().map(weigh).filter(|&(weight, _)| weight > 0);
        met.k_largest_relaxed(CANDIDATES).map(|(_, other)| other as usize).collect()
    }

    fn relatives_among(&mut self, text: usize, mut candidates: Vec<usize>) -> Vec<usize> {
        let stems = self.stems;
        for &stem in &stems.sets[text] {
            self.own_weights[stem as usize] = stems.weights[stem as usize];
        }
        candidates.retain(|&other| {
            stems.are_relatives(text, other, total_weight(&stems.sets[other], &self.own_weights))
        });
        for &stem in &stems.sets[text] {
            self.own_weights[stem as usize] = 0;
        }
        candidates
    }
}

#[cfg(test)]
mod tests {
    use spamlab_common::{Random, Silent, TextRules};
    use spamlab_tokenizer::word_sets;

    use super::*;

    /// Words are about as unevenly common as in real text.
    fn word(random: &mut Random) -> String {
        let range = 1 << (2 + random.below(14));
        let rank = random.below(range);
        (0..4).map(|place| char::from(b'a' + (rank >> (4 * place) & 15) as u8)).collect()
    }

    #[test]
    fn it_joins_nearly_all_the_planted_relatives_that_brute_force_finds_and_no_others() {
        let mut random = Random::new(0, "relatives");
        let mut texts = Vec::new();
        for length in (0..1000).map(|number| 6 + number % 10 * (number % 23)) {
            let original = (0..length).map(|_| word(&mut random)).collect_vec();
            let alter =
                |own: &String| if random.below(10) < 3 { word(&mut random) } else { own.clone() };
            texts.extend([original.join(" "), original.iter().map(alter).join(" ")]);
        }
        // All the originals come first, far from their relatives.
        let texts = texts.iter().step_by(2).chain(texts[1..].iter().step_by(2));
        let texts = texts.map(String::as_str).collect_vec();
        let words = word_sets(&texts, TextRules::default(), &|_| ());
        let stems = Stems::of(
            &words.words.iter().collect_vec(),
            &(0..2000).collect_vec(),
            &words.vocabulary,
        );

        let all_pairs = UnionFind::new(texts.len());
        for (a, set) in stems.sets.iter().enumerate() {
            let mut own = vec![0; stems.weights.len()];
            set.iter().for_each(|&stem| own[stem as usize] = stems.weights[stem as usize]);
            (0..a)
                .filter(|&b| stems.are_relatives(a, b, total_weight(&stems.sets[b], &own)))
                .for_each(|b| all_pairs.join(a, b));
        }
        let found = UnionFind::new(texts.len());
        join_relatives(&stems, &found, &Silent);
        let planted = |joined: &UnionFind| {
            (0..1000).filter(|&text| joined.root(text) == joined.root(text + 1000)).count()
        };
        assert!(planted(&all_pairs) > 800 && 100 * planted(&found) >= 98 * planted(&all_pairs));
        assert!((0..2000).all(|text| all_pairs.root(text) == all_pairs.root(found.root(text))));
    }
}
