//! Stored messages, arranged so that the scan's answers come faster. They lie in the slots of a
//! [`WordIndex`] by label, and then longest first.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;
use spamlab_splitter::Seen;
use spamlab_tokenizer::counting::{BitRow, Kernel, LANES, WordIndex};

/// Only speed depends on these. Tests vary them.
#[derive(Clone, Copy, Debug)]
pub(super) struct IndexLayout {
    pub(super) kernel: Kernel,
    pub(super) common_words: Option<usize>,
    pub(super) messages_in_a_block: usize,
}

impl Default for IndexLayout {
    fn default() -> IndexLayout {
        IndexLayout { kernel: Kernel::fastest(), common_words: None, messages_in_a_block: LANES }
    }
}

pub(super) struct NeighbourIndex {
    pub(super) kernel: Kernel,
    pub(super) words: WordIndex,
    /// By block.
    pub(super) runs: Vec<Vec<LabelRun>>,
    /// By slot: the message's position in what was indexed, and its number of distinct words.
    pub(super) positions: Vec<u32>,
    pub(super) sizes: Vec<u32>,
}

/// The slots of a block that have one label.
pub(super) struct LabelRun {
    pub(super) class: usize,
    pub(super) slots: Range<usize>,
    pub(super) lanes: BitRow,
}

/// The indexed messages that a search may answer with: those that one model was trained on.
pub(super) struct Selection {
    /// By position in what was indexed, the message's position in what that model has seen.
    pub(super) stored: Vec<Option<u32>>,
    /// By block.
    pub(super) lanes: Vec<BitRow>,
}

impl NeighbourIndex {
    /// The index of `seen`, and the selection of all its messages.
    pub(super) fn with_all(seen: &Seen, layout: IndexLayout) -> (NeighbourIndex, Selection) {
        let key = |position: usize| {
            (seen.class(position), Reverse(seen.words(position).len() as u32), position as u32)
        };
        let order = (0..seen.len()).map(key).sorted_unstable().collect_vec();

        let mut runs = Vec::new();
        let mut positions = Vec::new();
        let mut sets: Vec<&[_]> = Vec::new();
        for members in order.chunks(layout.messages_in_a_block) {
            let first = runs.len() * LANES;
            positions.resize(first, 0);
            sets.resize(first, &[]);
            let mut block_runs = Vec::new();
            for run in members.chunk_by(|a, b| a.0 == b.0) {
                let slots = sets.len()..sets.len() + run.len();
                let lanes = BitRow::of(slots.start - first..slots.end - first);
                block_runs.push(LabelRun { class: run[0].0, slots, lanes });
                for &(.., position) in run {
                    positions.push(position);
                    sets.push(seen.words(position as usize));
                }
            }
            runs.push(block_runs);
        }
        let sizes = sets.iter().map(|set| set.len() as u32).collect();
        let words = WordIndex::new(&sets, layout.common_words);
        let index = NeighbourIndex { kernel: layout.kernel, words, runs, positions, sizes };
        let all = index.select((0..seen.len() as u32).map(Some).collect());
        (index, all)
    }

    pub(super) fn select(&self, stored: Vec<Option<u32>>) -> Selection {
        let mut lanes = vec![BitRow::default(); self.runs.len()];
        for slot in self.runs.iter().flatten().flat_map(|run| run.slots.clone()) {
            if stored[self.positions[slot] as usize].is_some() {
                lanes[slot / LANES].set(slot % LANES);
            }
        }
        Selection { stored, lanes }
    }
}
