use crate::WordId;

use super::counters::{self, LANES, ROWS_AT_ONCE, Row};

/// With more rows, a block would not fit the processor's cache.
const MOST_COMMON_WORDS: usize = 8192;

/// Word sets in *slots*, of which each [`LANES`] make a *block*. A common word is a row of bits in
/// each block, one bit a set. Any other word is a posting list.
pub struct WordIndex {
    common_words: usize,
    /// By block: a row for each common word, and then an empty one.
    rows: Vec<Vec<Row>>,
    /// The slots with rare word `w` are `postings[starts[w]..starts[w + 1]]`, ascending.
    starts: Vec<usize>,
    postings: Vec<u32>,
}

/// One query's cursor in the index. It must visit the blocks in ascending order.
pub struct Probe<'a> {
    rows: &'a [Vec<Row>],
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
        let usual = room / size_of::<Row>() / sets.len().div_ceil(LANES).max(1);
        let words = sets.iter().filter_map(|set| set.last()).max().map_or(0, |&id| id as usize + 1);
        let common_words = common_words.unwrap_or(usual).min(words).min(MOST_COMMON_WORDS);

        let mut starts = vec![0; words + 2];
        let mut first_rare_words = Vec::with_capacity(sets.len());
        let block = |sets: &[&[WordId]]| {
            let mut rows = vec![Row::default(); common_words + 1];
            for (lane, set) in sets.iter().enumerate() {
                let (common, rare) = common_and_rare(set, common_words);
                common.iter().for_each(|&word| rows[word as usize].set(lane));
                rare.iter().for_each(|&word| starts[word as usize + 2] += 1);
                first_rare_words.push(common.len());
            }
            rows
        };
        let rows = sets.chunks(LANES).map(block).collect();
        (1..starts.len()).for_each(|word| starts[word] += starts[word - 1]);
        let mut postings = vec![0; starts[starts.len() - 1]];
        for ((set, first_rare), slot) in sets.iter().zip(first_rare_words).zip(0..) {
            for &word in &set[first_rare..] {
                postings[starts[word as usize + 1]] = slot;
                starts[word as usize + 1] += 1;
            }
        }
        WordIndex { common_words, rows, starts, postings }
    }

    /// Starts a query for `words`.
    pub fn probe(&self, words: &[WordId]) -> Probe<'_> {
        let (common, rare) = common_and_rare(words, self.common_words);
        let mut rows =
            vec![[self.common_words as u16; ROWS_AT_ONCE]; common.len().div_ceil(ROWS_AT_ONCE)];
        rows.as_flattened_mut().iter_mut().zip(common).for_each(|(row, &word)| *row = word as u16);
        let list = |&word: &WordId| {
            let (start, end) =
                (*self.starts.get(word as usize)?, *self.starts.get(word as usize + 1)?);
            (start < end).then(|| &self.postings[start..end])
        };
        Probe {
            rows: &self.rows,
            common: rows,
            rare: rare.iter().filter_map(list).collect(),
            digits: counters::digits_for(words.len()),
        }
    }
}

impl Probe<'_> {
    /// Sets `digits` to the number of words that it shares with each set of a block.
    #[inline(always)]
    pub fn count(&mut self, block: usize, digits: &mut Vec<Row>) {
        digits.clear();
        digits.resize(self.digits, Row::default());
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
