//! Seeded randomness that is the same on every system and in every release. It uses only the raw
//! output of a named generator, since `rand`'s own ranges and shuffles change between versions.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A stream of random numbers.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// Streams with one seed and different purposes are unrelated.
    pub fn new(seed: u64, purpose: &str) -> Random {
        let mut state = [0; 32];
        let mut link = seed;
        for bytes in state.chunks_mut(8) {
            link = xxh3_64_with_seed(purpose.as_bytes(), link);
            bytes.copy_from_slice(&link.to_le_bytes());
        }
        Random(Xoshiro256PlusPlus::from_seed(state))
    }

    /// The next 64 bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to, but not including, `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
