//! Tokenises many texts on all threads, with a result that does not depend on how many there are.
//! Each thread numbers words in a table of its own. The tables are then merged, and the words are
//! renumbered from the commonest down.

use std::cmp::Reverse;
use std::mem::{replace, take};
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use spamlab_common::TextRules;

use crate::interner::Interner;
use crate::{Vocabulary, WordId, WordSets, as_read, scan, subject_and_body};

const TEXTS_IN_A_BLOCK: usize = 64;

/// Many texts as sets of words.
#[derive(Debug, PartialEq, Eq)]
pub struct Tokenised {
    /// Every word of every text.
    pub vocabulary: Vocabulary,
    /// The distinct words of each text.
    pub words: WordSets,
    /// Those of them that its subject has and its body lacks.
    pub only_in_subject: WordSets,
}

/// The distinct words of each text. `done` is called with the size of each finished block of texts.
pub fn word_sets(texts: &[&str], rules: TextRules, done: &(dyn Fn(u64) + Sync)) -> Tokenised {
    let next_block = AtomicUsize::new(0);
    let workers = rayon::current_num_threads().min(texts.len().div_ceil(TEXTS_IN_A_BLOCK)).max(1);
    let work = |_| {
        let mut worker = Worker::default();
        loop {
            let number = next_block.fetch_add(1, Ordering::Relaxed);
            let Some(block) = texts.chunks(TEXTS_IN_A_BLOCK).nth(number) else { return worker };
            worker.read(number, block, rules);
            done(block.len() as u64);
        }
    };
    let mut workers: Vec<Worker> = (0..workers).into_par_iter().map(work).collect();
    let (vocabulary, final_ids) = merge_vocabularies(&mut workers);
    let (blocks, subject_blocks) =
        workers.into_iter().map(|worker| (worker.blocks, worker.subject_blocks)).unzip();
    Tokenised {
        vocabulary,
        words: merge_blocks(blocks, &final_ids),
        only_in_subject: merge_blocks(subject_blocks, &final_ids),
    }
}

/// Each block has its number, and a set for each of its texts.
type Blocks = Vec<(usize, WordSets)>;

/// One thread's share of the texts, in word ids of its own.
#[derive(Default)]
struct Worker {
    interner: Interner,
    texts_read: u32,
    blocks: Blocks,
    subject_blocks: Blocks,
}

impl Worker {
    fn read(&mut self, number: usize, texts: &[&str], rules: TextRules) {
        let mut block = WordSets::default();
        let mut subjects = WordSets::default();
        for text in texts {
            self.texts_read += 1;
            let text = as_read(text, rules);
            let (subject, body) = subject_and_body(&text);
            self.add_new_words(body, &mut block.ids);
            let body_end = block.ids.len();
            self.add_new_words(subject, &mut block.ids);
            block.ends.push(block.ids.len());
            subjects.ids.extend(&block.ids[body_end..]);
            subjects.ends.push(subjects.ids.len());
        }
        block.ids.shrink_to_fit();
        self.blocks.push((number, block));
        self.subject_blocks.push((number, subjects));
    }

    /// Adds the words of `part` that the current text has not had yet.
    fn add_new_words(&mut self, part: &str, ids: &mut Vec<WordId>) {
        scan::words(part, |word, _| {
            let entry = self.interner.entry(word);
            let is_new_here = replace(&mut entry.last_text, self.texts_read) != self.texts_read;
            entry.texts += u32::from(is_new_here);
            // Push, then drop a repeat: a branch here is unpredictable, and would cost more.
            ids.push(entry.id);
            ids.truncate(ids.len() - usize::from(!is_new_here));
        });
    }
}

/// One vocabulary with the commonest word first, and for each worker the final id of its words.
fn merge_vocabularies(workers: &mut [Worker]) -> (Vocabulary, Vec<Vec<WordId>>) {
    let mut merged = take(&mut workers[0].interner);
    let mut ids: Vec<Vec<WordId>> = vec![(0..merged.vocabulary.count() as WordId).collect()];
    ids.extend(workers[1..].iter_mut().map(|worker| merged.absorb(&take(&mut worker.interner))));

    let words = &merged.vocabulary;
    let sort_key = |(texts, id)| ((Reverse(texts), first_bytes(words.word(id))), id);
    let mut order: Vec<_> = merged.text_counts().into_iter().zip(0..).map(sort_key).collect();
    order.par_sort_unstable_by(|a, b| {
        a.0.cmp(&b.0).then_with(|| words.word(a.1).cmp(words.word(b.1)))
    });
    let mut sorted = Vocabulary::default();
    let mut rank = vec![0; order.len()];
    for (_, id) in order {
        rank[id as usize] = sorted.push(words.word(id));
    }
    for id in ids.iter_mut().flatten() {
        *id = rank[*id as usize];
    }
    (sorted, ids)
}

/// A sort key in the same order as the word, so that most comparisons need not read the word.
fn first_bytes(word: &str) -> u64 {
    word.bytes().chain(std::iter::repeat(0)).take(8).fold(0, |key, byte| key << 8 | u64::from(byte))
}

fn merge_blocks(by_worker: Vec<Blocks>, final_ids: &[Vec<WordId>]) -> WordSets {
    let mut blocks = Vec::new();
    for (of_worker, ids) in by_worker.into_iter().zip(final_ids) {
        blocks.extend(of_worker.into_iter().map(|(number, block)| (number, block, ids)));
    }
    blocks.sort_unstable_by_key(|&(number, ..)| number);

    let total = blocks.iter().map(|(_, block, _)| block.ids.len()).sum();
    let mut all = WordSets { ids: vec![0; total], ends: Vec::new() };
    let mut rest = all.ids.as_mut_slice();
    let mut jobs = Vec::new();
    for (_, block, ids) in blocks {
        let start = total - rest.len();
        all.ends.extend(block.ends.iter().map(|end| start + end));
        let room;
        (room, rest) = rest.split_at_mut(block.ids.len());
        jobs.push((block, ids, room));
    }
    jobs.into_par_iter().for_each(|(block, ids, mut room)| {
        let mut rare = Vec::new();
        for set in block.iter() {
            let sorted;
            (sorted, room) = room.split_at_mut(set.len());
            sort_into(sorted, set.iter().map(|&id| ids[id as usize]), &mut rare);
        }
    });
    all
}

/// Most of a text's words are common ones, and a bit set puts those in order without comparing.
fn sort_into(sorted: &mut [WordId], ids: impl Iterator<Item = WordId>, rare: &mut Vec<WordId>) {
    let mut common = [0_u64; 32];
    rare.clear();
    for id in ids {
        match common.get_mut(id as usize / 64) {
            Some(bits) => *bits |= 1 << (id % 64),
            None => rare.push(id),
        }
    }
    let mut filled = 0;
    for (mut bits, first) in common.into_iter().zip((0..).step_by(64)) {
        while bits != 0 {
            sorted[filled] = first + bits.trailing_zeros();
            filled += 1;
            bits &= bits - 1;
        }
    }
    rare.sort_unstable();
    sorted[filled..].copy_from_slice(rare);
}
