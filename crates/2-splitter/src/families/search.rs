//! Finds relatives without comparing all pairs. It may miss a pair, but a family needs only enough
//! pairs to link it. The work for each text is bounded, so the time grows with the mail.

use itertools::Itertools;
use rayon::prelude::*;
use spamlab_common::Progress;
use spamlab_tokenizer::counting::Postings;

use super::stems::{StemId, Stems};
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
    let listed = (0..texts).map(|text| listed_under(stems, text)).collect_vec();
    let lists = Postings::new(&listed);
    let new_search = || Search { stems, lists: &lists, met: vec![0; texts] };
    let pairs_of = |search: &mut Search, (text, listed): (usize, &&[StemId])| {
        progress.advance(1);
        let candidates = search.candidates(text, listed);
        candidates.map(move |other| stems.heavier_first(text as u32, other))
    };
    let all = listed.par_iter().enumerate().with_min_len(BATCH);
    let mut pairs: Vec<_> = all.map_init(new_search, pairs_of).flatten_iter().collect();
    // The stems of a heavier text are then marked once, and only the lighter texts are read.
    pairs.par_sort_unstable_by_key(|&[heavier, _]| heavier);
    let no_stems = || vec![false; stems.weights.len()];
    pairs.par_chunk_by(|a, b| a[0] == b[0]).for_each_init(no_stems, |has_stem, pairs| {
        let heavier = pairs[0][0] as usize;
        stems.sets[heavier].iter().for_each(|&stem| has_stem[stem as usize] = true);
        for lighter in pairs.iter().map(|&[_, lighter]| lighter as usize) {
            if stems.are_relatives(lighter, heavier, has_stem) {
                joined.join(lighter, heavier);
            }
        }
        stems.sets[heavier].iter().for_each(|&stem| has_stem[stem as usize] = false);
    });
}

/// The rarest stems of a text that another text has too.
fn listed_under(stems: &Stems, text: usize) -> &[StemId] {
    let set = &stems.sets[text];
    let shared = &set[set.partition_point(|&stem| stem < stems.first_shared)..];
    &shared[..FEWEST_LISTED.max(set.len() / LISTED_PART).min(shared.len())]
}

/// One thread's search.
struct Search<'a> {
    stems: &'a Stems,
    /// By stem: the texts that are listed under it, in order.
    lists: &'a Postings,
    /// By other text: the weight of the stems that it was met under. All zero between texts.
    met: Vec<u32>,
}

impl Search<'_> {
    fn candidates(&mut self, text: usize, listed: &[StemId]) -> impl Iterator<Item = u32> + use<> {
        let mut searched = Vec::with_capacity(LISTS_SEARCHED);
        for &stem in listed.iter().take(LISTS_SEARCHED) {
            let list = self.lists.of(stem);
            let weight = self.stems.weights[stem as usize];
            let place = list.partition_point(|&other| (other as usize) < text);
            let near =
                &list[place.saturating_sub(NEIGHBOURS)..list.len().min(place + 1 + NEIGHBOURS)];
            searched.push(near);
            for &other in near {
                self.met[other as usize] += weight;
            }
        }
        self.met[text] = 0;
        // A text that was met again finds its weight taken, and so is ranked once. One number holds
        // the weight and the text, because that is quicker to compare than a pair.
        let rank = |&other: &u32| {
            u64::from(std::mem::take(&mut self.met[other as usize])) << 32 | u64::from(other)
        };
        let best = searched.into_iter().flatten().map(rank).k_largest_relaxed(CANDIDATES);
        best.filter(|rank| rank >> 32 > 0).map(|rank| rank as u32)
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
            let mut has_stem = vec![false; stems.weights.len()];
            set.iter().for_each(|&stem| has_stem[stem as usize] = true);
            (0..texts.len())
                .filter(|&b| stems.heavier_first(b as u32, a as u32)[0] == a as u32)
                .filter(|&b| !stems.sets[b].is_empty() && stems.are_relatives(b, a, &has_stem))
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
