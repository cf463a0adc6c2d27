//! The slots that a model knows, numbered consecutively. That number is a slot's *place* in the
//! model's tables, which so stay small.

use bytes::Bytes;
use spamlab_tokenizer::counting::Kernel;

use super::features::{Features, Hashing, Slot};

/// A gap of this value skips that many slots without marking one.
const SKIP: u8 = u8::MAX;

pub(super) struct Known {
    /// A bit a slot, in little-endian limbs of 64.
    pub(super) bits: Bytes,
    /// How many bits are set in the limbs before each.
    before: Vec<u32>,
    pub(super) count: usize,
}

/// Finds the slots that are worth knowing.
pub(super) struct SlotTally {
    /// For each limb of slots, those that one message has, and those that two have.
    bits: Vec<[u64; 2]>,
    word_limbs: usize,
}

impl SlotTally {
    pub(super) fn new(hashing: Hashing) -> SlotTally {
        SlotTally {
            bits: vec![[0; 2]; hashing.slots() / 64],
            word_limbs: hashing.part_ends()[0] / 64,
        }
    }

    pub(super) fn add(&mut self, features: &Features) {
        for &slot in features.0.iter().flatten() {
            let [once, twice] = &mut self.bits[slot as usize / 64];
            let bit = 1 << (slot % 64);
            *twice |= *once & bit;
            *once |= bit;
        }
    }

    /// Every word, and the n-grams that two messages have. The others would more than double the
    /// model's size, and make it no better.
    pub(super) fn known(self) -> Known {
        let limbs =
            self.bits.iter().enumerate().map(
                |(number, &[once, twice])| if number < self.word_limbs { once } else { twice },
            );
        Known::of_bits(limbs.flat_map(u64::to_le_bytes).collect())
    }
}

impl Known {
    /// A byte for each of the ascending `slots`: how many lie between it and the one before.
    pub(super) fn gaps(slots: impl Iterator<Item = Slot>) -> Vec<u8> {
        let mut gaps = Vec::new();
        let mut next = 0;
        for slot in slots {
            let gap = (slot - std::mem::replace(&mut next, slot + 1)) as usize;
            gaps.extend(std::iter::repeat_n(SKIP, gap / usize::from(SKIP)));
            gaps.push((gap % usize::from(SKIP)) as u8);
        }
        gaps
    }

    /// `None` if they lead past `slots`.
    pub(super) fn from_gaps(gaps: &[u8], slots: usize) -> Option<Known> {
        let mut bits = vec![0_u8; slots / 8];
        let mut next = 0_usize;
        for &gap in gaps {
            let slot = next + usize::from(gap);
            let is_known = gap != SKIP;
            *bits.get_mut(slot / 8)? |= u8::from(is_known) << (slot % 8);
            next = slot + usize::from(is_known);
        }
        Some(Known::of_bits(bits.into()))
    }

    pub(super) fn of_bits(bits: Bytes) -> Known {
        let mut before = vec![0; bits.len() / 8];
        let mut count = 0;
        Kernel::fastest().run(
            #[inline(always)]
            || {
                for (before, &limb) in before.iter_mut().zip(bits.as_chunks().0) {
                    *before = count;
                    count += u64::from_le_bytes(limb).count_ones();
                }
            },
        );
        Known { bits, before, count: count as usize }
    }

    /// `end` is a multiple of 64.
    pub(super) fn count_below(&self, end: usize) -> usize {
        self.before.get(end / 64).map_or(self.count, |&before| before as usize)
    }

    pub(super) fn number(&self, slot: Slot) -> Option<u32> {
        let (place, is_known) = self.find(slot);
        is_known.then_some(place)
    }

    /// The places of those slots that are known.
    pub(super) fn numbers(&self, slots: &[Slot]) -> Vec<u32> {
        let mut places = vec![0; slots.len()];
        let count = Kernel::fastest().run(
            #[inline(always)]
            || {
                let mut count = 0;
                for &slot in slots {
                    // Written unconditionally, to avoid a branch.
                    let is_known;
                    (places[count], is_known) = self.find(slot);
                    count += usize::from(is_known);
                }
                count
            },
        );
        places.truncate(count);
        places
    }

    /// How many known slots are below this one, and whether it is known.
    #[inline(always)]
    fn find(&self, slot: Slot) -> (u32, bool) {
        let limb = slot as usize / 64;
        let bit = 1 << (slot % 64);
        let bits = u64::from_le_bytes(self.bits.as_chunks().0[limb]);
        (self.before[limb] + (bits & (bit - 1)).count_ones(), bits & bit != 0)
    }

    pub(super) fn places(&self, features: &Features) -> Features {
        Features(features.0.each_ref().map(|slots| self.numbers(slots)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slots_survive_gaps_of_every_size() {
        let slots: Vec<Slot> = (0..600).map(|gap| gap * (gap + 1) / 2).collect();
        let gaps = Known::gaps(slots.iter().copied());
        let known = Known::from_gaps(&gaps, 1 << 18).unwrap();
        let numbered = (0..1 << 18).filter_map(|slot| Some((slot, known.number(slot)?)));
        assert!(numbered.eq(slots.into_iter().zip(0..)));
        assert!(Known::from_gaps(&gaps, 1 << 17).is_none());
    }
}
