//! Bit-sliced counters for 512 messages at once: one row of bits has every message's ones digit,
//! the next their twos digit, and so on. Adding a word is then a few logical operations on whole
//! rows.

use std::ops::{BitAnd, BitOr, BitXor, Range};

/// How many messages are counted side by side.
pub const LANES: usize = 512;
/// How many rows are added up before anything is carried into the higher digits.
pub(crate) const ROWS_AT_ONCE: usize = 16;
const LOW_DIGITS: usize = ROWS_AT_ONCE.ilog2() as usize;

/// One bit for each of [`LANES`] messages.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct BitRow([u64; LANES / 64]);

impl BitRow {
    /// With the bits of these lanes set.
    #[inline(always)]
    pub fn of(lanes: Range<usize>) -> BitRow {
        let below = |lane: usize, place: usize| {
            !u64::MAX.unbounded_shl(lane.saturating_sub(64 * place) as u32)
        };
        BitRow(std::array::from_fn(|place| below(lanes.end, place) & !below(lanes.start, place)))
    }

    /// Sets one message's bit.
    #[inline]
    pub fn set(&mut self, lane: usize) {
        self.0[lane / 64] |= 1 << (lane % 64);
    }

    /// How many bits are set.
    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.into_iter().map(u64::count_ones).sum()
    }

    /// Whether no bit is set.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, bits| any | bits) == 0
    }

    /// Visits the bits that are set, in order.
    #[inline(always)]
    pub fn for_each_lane(&self, mut each: impl FnMut(usize)) {
        for (place, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                each(64 * place + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }
}

macro_rules! bit_by_bit {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for BitRow {
            type Output = BitRow;

            #[inline(always)]
            fn $method(mut self, other: BitRow) -> BitRow {
                for place in 0..self.0.len() {
                    self.0[place] = self.0[place].$method(other.0[place]);
                }
                self
            }
        }
    )*};
}
bit_by_bit!(BitAnd bitand, BitOr bitor, BitXor bitxor);

/// How many rows of digits it takes to count up to `most`.
pub(crate) fn digits_for(most: usize) -> usize {
    ((usize::BITS - most.leading_zeros()) as usize).max(LOW_DIGITS)
}

/// Adds one to one message's count.
#[inline(always)]
pub(crate) fn add_one(digits: &mut [BitRow], lane: usize) {
    let bit = 1 << (lane % 64);
    for digit in digits {
        digit.0[lane / 64] ^= bit;
        if digit.0[lane / 64] & bit != 0 {
            break;
        }
    }
}

/// Adds each of the `chosen` rows to the counts, by Harley and Seal's tree of full adders.
#[inline(always)]
pub(crate) fn add_rows(digits: &mut [BitRow], rows: &[BitRow], chosen: &[[u16; ROWS_AT_ONCE]]) {
    let (low, high) = digits.split_first_chunk_mut::<LOW_DIGITS>().expect("as digits_for gives");
    let [mut ones, mut twos, mut fours, mut eights] = *low;
    for chosen in chosen {
        let first = add_eight([&mut ones, &mut twos, &mut fours], rows, &chosen[..8]);
        let second = add_eight([&mut ones, &mut twos, &mut fours], rows, &chosen[8..]);
        let mut carry = add_two(&mut eights, first, second);
        for digit in &mut *high {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }
    *low = [ones, twos, fours, eights];
}

/// Returns the carry out of its highest digit, as do `add_four` and `add_two`.
#[inline(always)]
fn add_eight([ones, twos, fours]: [&mut BitRow; 3], rows: &[BitRow], chosen: &[u16]) -> BitRow {
    let first = add_four([ones, twos], rows, &chosen[..4]);
    let second = add_four([ones, twos], rows, &chosen[4..]);
    add_two(fours, first, second)
}

#[inline(always)]
fn add_four([ones, twos]: [&mut BitRow; 2], rows: &[BitRow], chosen: &[u16]) -> BitRow {
    let first = add_two(ones, rows[usize::from(chosen[0])], rows[usize::from(chosen[1])]);
    let second = add_two(ones, rows[usize::from(chosen[2])], rows[usize::from(chosen[3])]);
    add_two(twos, first, second)
}

#[inline(always)]
fn add_two(digit: &mut BitRow, a: BitRow, b: BitRow) -> BitRow {
    let carry = (a & b) | ((a ^ b) & *digit);
    *digit = *digit ^ a ^ b;
    carry
}

/// The highest count `among` some messages, and which of them have it.
#[inline(always)]
pub fn highest(digits: &[BitRow], mut among: BitRow) -> (u32, BitRow) {
    let mut count = 0;
    for &digit in digits.iter().rev() {
        count *= 2;
        if !(among & digit).is_empty() {
            count += 1;
            among = among & digit;
        }
    }
    (count, among)
}

/// Those `among` some messages whose count is at least `least`.
#[inline(always)]
pub fn at_least(digits: &[BitRow], least: usize, among: BitRow) -> BitRow {
    if least >> digits.len() != 0 {
        return BitRow::default();
    }
    // From the lowest digit up, since a higher one overrules those below it.
    let mut enough = among;
    for (place, &digit) in digits.iter().enumerate() {
        enough = if least >> place & 1 == 1 { enough & digit } else { enough | digit };
    }
    enough & among
}
