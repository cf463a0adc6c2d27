use crate::WordId;

use super::counters::{self, BitRow, LANES, ROWS_AT_ONCE};
use super::postings::{Postings, id_limit};

/// With more rows, a block would not fit the processor's cache.
const MOST_COMMON_WORDS: usize = 8192;

/// Word sets in *slots*, of which each [`LANES`] make a *block*. A common word is a row of bits in
/// each block, one bit a set. Any other word is a posting list.
pub struct WordIndex {
    common_words: usize,
    /// By block: a row for each common word, and then an empty one.
    rows: Vec<Vec<BitRow>>,
    /// The slots that have each rare word.
    postings: Postings,
}

/// One query's cursor in the index. It must visit the blocks in ascending order.
pub struct Probe<'a> {
    rows: &'a [Vec<BitRow>],
    /// The rows of its common words, padded with the empty row.
    common: Vec<[u16; ROWS_AT_ONCE]>,
    /// What is left of each rare word's posting list.
    rare: Vec<&'a [u32]>,
    digits: usize,
}

fn common_and_rare(words: &[WordId], common_words: usize) -> (&[WordId], &[WordId]) {
    words.split_at(words.partition_point(|&word| (word as usize) < common_words))
}

impl WordIndex {
    /// Only speed depends on how many words are common. Rows are faster than posting lists, so by
    /// default they may take twice the memory of the sets.
    pub fn new(sets: &[&[WordId]], common_words: Option<usize>) -> WordIndex {
        let room = 2 * sets.iter().map(|&set| size_of_val(set)).sum::<usize>();
        let usual = room / size_of::<BitRow>() / sets.len().div_ceil(LANES).max(1);
        let common_words = common_words.unwrap_or(usual).min(id_limit(sets)).min(MOST_COMMON_WORDS);

        let mut rows = vec![vec![BitRow::default(); common_words + 1]; sets.len().div_ceil(LANES)];
        let mut rare_sets = Vec::with_capacity(sets.len());
        for (slot, set) in sets.iter().enumerate() {
            let (common, rare) = common_and_rare(set, common_words);
            let block = &mut rows[slot / LANES];
            for &word in common {
                block[word as usize].set(slot % LANES);
            }
            rare_sets.push(rare);
        }
        WordIndex { common_words, rows, postings: Postings::new(&rare_sets) }
    }

    /// Starts a query for `words`.
    pub fn probe(&self, words: &[WordId]) -> Probe<'_> {
        let (common, rare) = common_and_rare(words, self.common_words);
        let mut rows =
            vec![[self.common_words as u16; ROWS_AT_ONCE]; common.len().div_ceil(ROWS_AT_ONCE)];
        for (row, &word) in rows.as_flattened_mut().iter_mut().zip(common) {
            *row = word as u16;
        }
        Probe {
            rows: &self.rows,
            common: rows,
            rare: rare
                .iter()
                .map(|&word| self.postings.of(word))
                .filter(|list| !list.is_empty())
                .collect(),
            digits: counters::digits_for(words.len()),
        }
    }
}

impl Probe<'_> {
    /// Sets `digits` to the number of words that it shares with each set of a block.
    #[inline(always)]
    pub fn count(&mut self, block: usize, digits: &mut Vec<BitRow>) {
        digits.clear();
        digits.resize(self.digits, BitRow::default());
        for list in &mut self.rare {
            if list.first().is_some_and(|&slot| (slot as usize) < block * LANES) {
                // Earlier blocks were passed over.
                *list = &list[list.partition_point(|&slot| (slot as usize) < block * LANES)..];
            }
            while let Some((&slot, rest)) = list.split_first()
                && slot as usize / LANES == block
            {
                counters::add_one(digits, slot as usize % LANES);
                *list = rest;
            }
        }
        counters::add_rows(digits, &self.rows[block], &self.common);
    }
}
