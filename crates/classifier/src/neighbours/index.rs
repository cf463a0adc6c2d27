//! Stored messages, arranged so that the scan's answers come faster: each common word as a row of
//! bits, one bit a message, and each other word as a posting list.
//!
//! Messages lie in *slots*, by label and then longest first. A *block* is one row's worth of slots.

use std::cmp::Reverse;
use std::ops::Range;

use spamlab_splitter::Seen;
use spamlab_tokenizer::WordId;

use super::counters::{LANES, Row};
use super::kernel::Kernel;

/// With more rows, a block would not fit the processor's cache.
const MOST_COMMON_WORDS: usize = 8192;

/// Only speed depends on these. Tests make them small.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) kernel: Kernel,
    pub(super) common_words: usize,
    pub(super) messages_in_a_block: usize,
}

pub(super) struct Index {
    pub(super) layout: Layout,
    pub(super) blocks: Vec<Block>,
    /// By slot: the message's position in what was indexed, and its number of distinct words.
    pub(super) positions: Vec<u32>,
    pub(super) sizes: Vec<u32>,
    /// The slots with rare word `w` are `postings[starts[w]..starts[w + 1]]`, ascending.
    starts: Vec<usize>,
    postings: Vec<u32>,
}

pub(super) struct Block {
    /// By common word, and then one empty row.
    pub(super) rows: Vec<Row>,
    pub(super) runs: Vec<Run>,
}

/// The slots of a block that have one label.
pub(super) struct Run {
    pub(super) class: usize,
    pub(super) slots: Range<usize>,
    pub(super) lanes: Row,
}

/// The indexed messages that a search may answer with: those that one model was trained on.
pub(super) struct Selection {
    /// By position in what was indexed, the message's position in what that model has seen.
    pub(super) stored: Vec<Option<u32>>,
    /// By block.
    pub(super) lanes: Vec<Row>,
}

impl Layout {
    /// Rows are faster than posting lists, and may take twice the memory of the word sets.
    pub(super) fn of(seen: &Seen) -> Layout {
        let words: usize = (0..seen.len()).map(|position| seen.words(position).len()).sum();
        let room = 2 * words * size_of::<WordId>() / seen.len().div_ceil(LANES).max(1);
        Layout {
            kernel: Kernel::available()[0],
            common_words: (room / size_of::<Row>()).min(MOST_COMMON_WORDS),
            messages_in_a_block: LANES,
        }
    }

    pub(super) fn common_and_rare(self, words: &[WordId]) -> (&[WordId], &[WordId]) {
        words.split_at(words.partition_point(|&word| (word as usize) < self.common_words))
    }
}

impl Index {
    /// The index of `seen`, and the selection of all its messages.
    pub(super) fn with_all(seen: &Seen, layout: Layout) -> (Index, Selection) {
        let index = Index::new(seen, layout);
        let all = index.select((0..seen.len() as u32).map(Some).collect());
        (index, all)
    }

    fn new(seen: &Seen, layout: Layout) -> Index {
        let key = |position: usize| {
            (seen.class(position), Reverse(seen.words(position).len() as u32), position as u32)
        };
        let mut order: Vec<_> = (0..seen.len()).map(key).collect();
        order.sort_unstable();

        let mut starts = vec![0; seen.vocabulary().len() + 2];
        let (mut blocks, mut positions, mut sizes) = (Vec::new(), Vec::new(), Vec::new());
        let mut rare_words = Vec::with_capacity(order.len());
        for members in order.chunks(layout.messages_in_a_block) {
            let mut rows = vec![Row::default(); layout.common_words + 1];
            let mut runs = Vec::new();
            for run in members.chunk_by(|a, b| a.0 == b.0) {
                let (slots, mut lanes) = (sizes.len()..sizes.len() + run.len(), Row::default());
                for (&(_, Reverse(size), position), slot) in run.iter().zip(slots.clone()) {
                    let (common, rare) = layout.common_and_rare(seen.words(position as usize));
                    common.iter().for_each(|&word| rows[word as usize].set(slot % LANES));
                    rare.iter().for_each(|&word| starts[word as usize + 2] += 1);
                    rare_words.push((rare, slot as u32));
                    lanes.set(slot % LANES);
                    positions.push(position);
                    sizes.push(size);
                }
                runs.push(Run { class: run[0].0, slots, lanes });
            }
            blocks.push(Block { rows, runs });
            positions.resize(blocks.len() * LANES, 0);
            sizes.resize(blocks.len() * LANES, 0);
        }
        (1..starts.len()).for_each(|word| starts[word] += starts[word - 1]);
        let mut postings = vec![0; starts[starts.len() - 1]];
        for (rare, slot) in rare_words {
            for &word in rare {
                postings[starts[word as usize + 1]] = slot;
                starts[word as usize + 1] += 1;
            }
        }
        Index { layout, blocks, positions, sizes, starts, postings }
    }

    /// The slots that have a rare word, if any do.
    pub(super) fn postings(&self, word: WordId) -> Option<&[u32]> {
        let (start, end) = (*self.starts.get(word as usize)?, *self.starts.get(word as usize + 1)?);
        (start < end).then(|| &self.postings[start..end])
    }

    pub(super) fn select(&self, stored: Vec<Option<u32>>) -> Selection {
        let mut lanes = vec![Row::default(); self.blocks.len()];
        let runs = self.blocks.iter().flat_map(|block| &block.runs);
        for slot in runs.flat_map(|run| run.slots.clone()) {
            if stored[self.positions[slot] as usize].is_some() {
                lanes[slot / LANES].set(slot % LANES);
            }
        }
        Selection { stored, lanes }
    }
}
