//! A model's numbers as its file holds them, so that opening a model copies none.

use bytes::Bytes;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// How much of each `f32` is kept. The model file numbers the variants.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) enum Precision {
    #[default]
    Full,
    /// The upper half. That moves a margin by less than a thousandth, and halves what is read to
    /// filter one mail.
    Half,
}

impl Precision {
    pub(super) fn bytes(self) -> usize {
        match self {
            Precision::Full => 4,
            Precision::Half => 2,
        }
    }
}

/// One for each place, little-endian.
pub(super) struct Numbers {
    pub(super) bytes: Bytes,
    pub(super) precision: Precision,
}

impl Numbers {
    pub(super) fn of(numbers: impl IntoIterator<Item = f32>, precision: Precision) -> Numbers {
        let rounded = |number: f32| (((number.to_bits() + 0x8000) >> 16) as u16).to_le_bytes();
        let numbers = numbers.into_iter();
        let bytes = match precision {
            Precision::Full => numbers.map(f32::to_le_bytes).collect_vec().into_flattened(),
            Precision::Half => numbers.map(rounded).collect_vec().into_flattened(),
        };
        Numbers { bytes: bytes.into(), precision }
    }

    pub(super) fn count(&self) -> u32 {
        (self.bytes.len() / self.precision.bytes()) as u32
    }

    #[inline]
    pub(super) fn get(&self, place: u32) -> f32 {
        match self.precision {
            Precision::Half => widened(self.bytes.as_chunks().0[place as usize]),
            Precision::Full => f32::from_le_bytes(self.bytes.as_chunks().0[place as usize]),
        }
    }

    /// A stored model's scores depend on this order of adding.
    pub(super) fn sum(&self, places: &[u32]) -> f32 {
        places.iter().map(|&place| self.get(place)).sum()
    }

    pub(super) fn are_within(&self, least: f32, most: f32) -> bool {
        // Without stopping at the first that is not, this vectorises.
        let and = |all: bool, number: f32| all & (least <= number) & (number <= most);
        match self.precision {
            Precision::Half => {
                self.bytes.as_chunks().0.iter().copied().map(widened).fold(true, and)
            }
            Precision::Full => {
                self.bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).fold(true, and)
            }
        }
    }
}

fn widened(upper_half: [u8; 2]) -> f32 {
    f32::from_bits(u32::from(u16::from_le_bytes(upper_half)) << 16)
}
