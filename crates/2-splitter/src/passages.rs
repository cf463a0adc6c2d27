//! Finds the messages that hold much of another one's body, from a few passages sampled from each.

use foldhash::HashMap;
use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use spamlab_tokenizer::subject_and_body;
use xxhash_rust::xxh3::xxh3_64;

const SAMPLED: usize = 8;
/// A passage is this many letters in a row, whatever stands between them, so that quote marks and
/// new line breaks do not hide it.
const PASSAGE_LETTERS: usize = 24;
/// A shorter body is too likely to be in another message by chance.
const FEWEST_LETTERS: usize = 40;
/// Only this much of a body is read.
const MOST_BYTES: usize = 6000;
/// A passage that is in more messages than this is a footer or a disclaimer.
const MOST_MESSAGES: usize = 50;

/// Hashes of the passages of a body, in order. Models store a [`PassageSample`] of them, so the way
/// that they are made must not change.
pub(crate) struct Passages(Vec<u32>);

/// Evenly spaced ones of a body's [`Passages`]; all 0 if it has none.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PassageSample([u32; SAMPLED]);

/// Each byte in lower case, or 0 if it is no letter. Every byte outside ASCII counts as one.
const LETTERS: [u8; 256] = {
    let mut letters = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        let letter = (byte as u8).to_ascii_lowercase();
        if letter.is_ascii_alphabetic() || !letter.is_ascii() {
            letters[byte] = letter;
        }
        byte += 1;
    }
    letters
};

impl Passages {
    pub(crate) fn of(text: &str) -> Passages {
        let body = subject_and_body(text).1.as_bytes();
        let body = &body[..body.len().min(MOST_BYTES)];
        let letters = kept(
            body.iter().map(|&byte| LETTERS[usize::from(byte)]).map(|letter| (letter, letter != 0)),
        );
        if letters.len() < FEWEST_LETTERS {
            return Passages(Vec::new());
        }
        // An eighth of the places, chosen by the letters there, so that a quote has the same ones.
        let is_start = |passage: &[u8]| {
            let first = u32::from_le_bytes([passage[0], passage[1], passage[2], passage[3]]);
            first.wrapping_mul(0x9e37_79b1) >> 29 == 0
        };
        let starts = kept(
            letters
                .windows(PASSAGE_LETTERS)
                .enumerate()
                .map(|(start, passage)| (start as u16, is_start(passage))),
        );
        let hash = |start: u16| xxh3_64(&letters[usize::from(start)..][..PASSAGE_LETTERS]) as u32;
        Passages(starts.into_iter().map(hash).collect())
    }

    pub(crate) fn sample(&self) -> PassageSample {
        let Some(last) = self.0.len().checked_sub(1) else { return PassageSample::default() };
        PassageSample(std::array::from_fn(|number| self.0[number * last / (SAMPLED - 1)]))
    }
}

/// The values that are marked to be kept. `filter` would branch, unpredictably, at every one.
fn kept<T: Copy + Default>(marked: impl ExactSizeIterator<Item = (T, bool)>) -> Vec<T> {
    let mut values = vec![T::default(); marked.len()];
    let mut count = 0;
    for (value, is_kept) in marked {
        values[count] = value;
        count += usize::from(is_kept);
    }
    values.truncate(count);
    values
}

/// Each pair of a position in `bodies` and one in `samples`, where that body has at least half of
/// that sample.
pub(crate) fn quoting(bodies: &[Passages], samples: &[PassageSample]) -> Vec<(usize, usize)> {
    let mut sampled = Vec::new();
    for (sample, owner) in samples.iter().zip(0_u32..) {
        sampled.extend(sample.0.iter().filter(|&&hash| hash != 0).map(|&hash| (hash, owner)));
    }
    sampled.par_sort_unstable();
    let owners = sampled.chunk_by(|a, b| a.0 == b.0).collect_vec();
    let numbers: HashMap<u32, u32> = owners.iter().map(|same| same[0].0).zip(0..).collect();

    let sampled_in = |body: &Passages| {
        body.0
            .iter()
            .filter_map(|hash| numbers.get(hash).copied())
            .sorted_unstable()
            .dedup()
            .collect()
    };
    let found: Vec<Vec<u32>> = bodies.par_iter().map(sampled_in).collect();
    let mut messages_with = vec![0; owners.len()];
    for &number in found.iter().flatten() {
        messages_with[number as usize] += 1;
    }

    let pairs = found.par_iter().enumerate().flat_map_iter(|(body, found)| {
        let uncommon =
            found.iter().filter(|&&number| messages_with[number as usize] <= MOST_MESSAGES);
        let matches = uncommon.flat_map(|&number| owners[number as usize]).map(|&(_, owner)| owner);
        let counted = matches.sorted_unstable().dedup_with_count();
        counted.filter_map(move |(count, owner)| {
            (2 * count >= SAMPLED).then_some((body, owner as usize))
        })
    });
    pairs.collect()
}
