//! What `linear` sees of a message: its words, and the short runs of letters that it opens with.
//!
//! The runs catch what words miss: `v1agra`, `!!!`, the shape of a phone number. Every feature is
//! hashed to a slot. Saved weights depend on all of this, so a change needs a new model format.

use std::cell::RefCell;
use std::ops::Range;

use spamlab_splitter::Query;
use xxhash_rust::xxh3::xxh3_64;

const RUN_LENGTHS: [usize; 2] = [3, 5];
const OPENING_BYTES: usize = 1000;
const MOST_BITS: u32 = 20;
/// Bounds memory: with very many labels, features share fewer slots.
const MOST_WEIGHTS: usize = 1 << 25;

pub(super) type Slot = u32;

/// A message's distinct slots: those of its words, and those of its runs.
#[derive(Clone)]
pub(super) struct Features(pub(super) [Vec<Slot>; 2]);

/// Words take the first half of the slots, and runs the second.
#[derive(Clone, Copy)]
pub(super) struct Hashing {
    bits: u32,
}

thread_local! {
    /// A bit a slot, all clear between messages.
    static TAKEN: RefCell<Vec<u64>> = RefCell::new(vec![0; (2 << MOST_BITS) / 64]);
}

impl Hashing {
    pub(super) fn for_classes(classes: usize) -> Hashing {
        Hashing { bits: (MOST_WEIGHTS / 2 / classes.max(1)).ilog2().min(MOST_BITS) }
    }

    pub(super) fn slots(self) -> usize {
        2 << self.bits
    }

    pub(super) fn word(self, word: &str) -> Slot {
        (xxh3_64(word.as_bytes()) >> (64 - self.bits)) as Slot
    }

    pub(super) fn features(self, query: &Query) -> Features {
        let mut words: Vec<Slot> = query.spelled().map(|word| self.word(word)).collect();
        // Sums are taken in this order, so it must not depend on how words were numbered.
        words.sort_unstable();
        words.dedup();
        let opening = opening(&query.visible_text(), |_, _| ());
        Features([words, self.distinct_runs(&opening, |_| ())])
    }

    /// Tells `found` where each slot's run first stands.
    pub(super) fn distinct_runs(
        self,
        opening: &[u8],
        mut found: impl FnMut(Range<usize>),
    ) -> Vec<Slot> {
        let (mut slots, mut count) = ([0; RUN_LENGTHS.len() * OPENING_BYTES], 0);
        TAKEN.with_borrow_mut(|taken| {
            for length in RUN_LENGTHS {
                let mut window = 0_u64;
                for (byte, end) in opening.iter().zip(1..) {
                    window = (window << 8 | u64::from(*byte)) & ((1 << (8 * length)) - 1);
                    if end < length {
                        continue;
                    }
                    let slot = (scramble(window) >> (64 - self.bits)) as Slot | 1 << self.bits;
                    let (limb, bit) = (&mut taken[slot as usize / 64], 1 << (slot % 64));
                    // Written unconditionally, to avoid a branch.
                    let is_new = *limb & bit == 0;
                    (*limb, slots[count]) = (*limb | bit, slot);
                    count += usize::from(is_new);
                    if is_new {
                        found(end - length..end);
                    }
                }
            }
            slots[..count].iter().for_each(|&slot| taken[slot as usize / 64] = 0);
        });
        slots[..count].to_vec()
    }
}

fn scramble(run: u64) -> u64 {
    let once = run.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (once ^ once >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}

/// The start of `text` with ASCII in lower case, every digit as 0 and single spaces.
/// `passed` is told of each piece between spaces, and where it ends in the result.
pub(super) fn opening<'a>(text: &'a str, mut passed: impl FnMut(&'a str, usize)) -> Vec<u8> {
    let plain = |byte: u8| if byte.is_ascii_digit() { b'0' } else { byte.to_ascii_lowercase() };
    let mut opening = Vec::with_capacity(OPENING_BYTES + 1);
    for piece in text.split_ascii_whitespace() {
        opening.push(b' ');
        opening.extend(piece.bytes().take(OPENING_BYTES - opening.len()).map(plain));
        passed(piece, opening.len());
        if opening.len() == OPENING_BYTES {
            return opening;
        }
    }
    opening.push(b' ');
    opening
}
