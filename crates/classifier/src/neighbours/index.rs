//! The scan's answers, faster: common words as bit sets, and the rest as posting lists.
//!
//! Stored messages lie in *slots*, by label and then longest first. Slots are cut into tiles that
//! fit the processor's cache, and a whole batch of queries visits a tile before the next is read.

use std::cmp::Reverse;
use std::ops::Range;

use spamlab_splitter::Seen;
use spamlab_tokenizer::WordId;

use super::popcount::{Bits, Block, COMMON_WORDS, COUNTS_PER_PEAK, Kernel, LANES};
use super::shortlist::Shortlist;
use super::ties::{Neighbour, Ranking};
use crate::Assessment;

pub(super) const TILE: usize = 4096;

pub(super) struct Index {
    kernel: Kernel,
    tiles: Vec<Tile>,
    stored: Vec<u32>,
    sizes: Vec<u32>,
    /// The slots with rare word `w` are `postings[starts[w]..starts[w + 1]]`, ascending.
    starts: Vec<usize>,
    postings: Vec<u32>,
}

struct Tile {
    class: usize,
    slots: Range<usize>,
    blocks: Vec<Block>,
}

struct Search<'a> {
    common: Bits,
    /// What is left of each rare word's posting list.
    rare: Vec<&'a [u32]>,
    size: u32,
    shortlist: Shortlist<'a>,
}

fn common_and_rare(words: &[WordId]) -> (Bits, &[WordId]) {
    let (common, rare) =
        words.split_at(words.partition_point(|&word| (word as usize) < COMMON_WORDS));
    let mut bits = Bits::default();
    common.iter().for_each(|&word| bits[word as usize / 32] |= 1 << (word % 32));
    (bits, rare)
}

impl Index {
    pub(super) fn new(seen: &Seen, kernel: Kernel, tile_size: usize) -> Index {
        let key = |stored: usize| {
            (seen.class(stored), Reverse(seen.words(stored).len() as u32), stored as u32)
        };
        let mut order: Vec<_> = (0..seen.len()).map(key).collect();
        order.sort_unstable();

        let mut starts = vec![0; seen.vocabulary().len() + 2];
        let mut rare_words = Vec::with_capacity(order.len());
        let mut tiles = Vec::new();
        for members in order.chunk_by(|a, b| a.0 == b.0).flat_map(|class| class.chunks(tile_size)) {
            let slots = rare_words.len()..rare_words.len() + members.len();
            let mut blocks = vec![Block::default(); members.len().div_ceil(LANES)];
            for (place, &(_, _, stored)) in members.iter().enumerate() {
                let (common, rare) = common_and_rare(seen.words(stored as usize));
                blocks[place / LANES]
                    .0
                    .iter_mut()
                    .zip(common)
                    .for_each(|(limbs, limb)| limbs[place % LANES] = limb);
                rare.iter().for_each(|&word| starts[word as usize + 2] += 1);
                rare_words.push(rare);
            }
            tiles.push(Tile { class: members[0].0, slots, blocks });
        }
        (1..starts.len()).for_each(|word| starts[word] += starts[word - 1]);
        let mut postings = vec![0; starts[starts.len() - 1]];
        for (rare, slot) in rare_words.into_iter().zip(0..) {
            for &word in rare {
                postings[starts[word as usize + 1]] = slot;
                starts[word as usize + 1] += 1;
            }
        }
        let (sizes, stored) =
            order.into_iter().map(|(_, Reverse(size), stored)| (size, stored)).unzip();
        Index { kernel, tiles, stored, sizes, starts, postings }
    }

    pub(super) fn classify(
        &self,
        queries: &[&[WordId]],
        seen: &Seen,
        ranking: &Ranking,
    ) -> Vec<Assessment> {
        let begin = |words: &&[WordId]| {
            let (common, rare) = common_and_rare(words);
            let list = |&word: &WordId| {
                let (start, end) =
                    (*self.starts.get(word as usize)?, *self.starts.get(word as usize + 1)?);
                (start < end).then(|| &self.postings[start..end])
            };
            let (rare, shortlist) =
                (rare.iter().filter_map(list).collect(), Shortlist::new(ranking, words.len()));
            Search { common, rare, size: words.len() as u32, shortlist }
        };
        let mut searches: Vec<Search> = queries.iter().map(begin).collect();
        let mut counts = vec![[0; LANES]; TILE / LANES];
        for tile in &self.tiles {
            for search in &mut searches {
                if self.could_matter(search, tile.class, tile.slots.clone(), search.size) {
                    self.kernel.count(&search.common, &tile.blocks, &mut counts);
                    let counts = &mut counts.as_flattened_mut()[..tile.slots.len()];
                    add_rare_words(&mut search.rare, tile.slots.start, counts);
                    self.offer(search, tile, counts, seen);
                }
            }
        }
        searches.into_iter().map(|search| search.shortlist.vote()).collect()
    }

    /// Whether any of `slots` could make the shortlist by sharing at most `most` words.
    #[inline]
    fn could_matter(&self, search: &Search, class: usize, slots: Range<usize>, most: u32) -> bool {
        let shared = most.min(self.sizes[slots.start]);
        search.shortlist.wants(class, (shared, shared.max(self.sizes[slots.end - 1])))
    }

    /// Slots are looked at one by one only where the best count of a whole run could matter.
    fn offer(&self, search: &mut Search, tile: &Tile, counts: &[u32], seen: &Seen) {
        let mut peaks = [0; TILE / COUNTS_PER_PEAK];
        self.kernel.peaks(counts, &mut peaks);
        let runs = counts.chunks(COUNTS_PER_PEAK).zip(tile.slots.clone().step_by(COUNTS_PER_PEAK));
        for ((counts, first), most) in runs.zip(peaks) {
            if !self.could_matter(search, tile.class, first..first + counts.len(), most) {
                continue;
            }
            for (&shared, slot) in counts.iter().zip(first..) {
                if search.shortlist.wants(tile.class, (shared, self.sizes[slot])) {
                    search.shortlist.add(Neighbour::new(
                        seen,
                        self.stored[slot] as usize,
                        shared as usize,
                    ));
                }
            }
        }
    }
}

fn add_rare_words(lists: &mut [&[u32]], first_slot: usize, counts: &mut [u32]) {
    for list in lists {
        if list.first().is_some_and(|&slot| (slot as usize) < first_slot) {
            // An earlier tile was passed over.
            *list = &list[list.partition_point(|&slot| (slot as usize) < first_slot)..];
        }
        let mut used = 0;
        for &slot in *list {
            let Some(count) = counts.get_mut(slot as usize - first_slot) else { break };
            *count += 1;
            used += 1;
        }
        *list = &list[used..];
    }
}
