//! A model's numbers as its file holds them, so that opening a model copies none.

use bytes::Bytes;

/// One for each place, little-endian.
#[derive(Clone)]
pub(super) struct Numbers {
    pub(super) bytes: Bytes,
    /// Whether each is the upper half of an `f32`, and not a whole one. That moves a margin by less
    /// than a thousandth, and halves what is read to filter one mail.
    pub(super) are_short: bool,
}

impl Numbers {
    pub(super) fn width(are_short: bool) -> usize {
        if are_short { 2 } else { 4 }
    }

    pub(super) fn of(numbers: impl IntoIterator<Item = f32>, are_short: bool) -> Numbers {
        let rounded = |number: f32| (((number.to_bits() + 0x8000) >> 16) as u16).to_le_bytes();
        let bytes = match are_short {
            true => Vec::from_iter(numbers.into_iter().map(rounded)).into_flattened(),
            false => Vec::from_iter(numbers.into_iter().map(f32::to_le_bytes)).into_flattened(),
        };
        Numbers { bytes: bytes.into(), are_short }
    }

    pub(super) fn count(&self) -> u32 {
        (self.bytes.len() / Numbers::width(self.are_short)) as u32
    }

    #[inline]
    pub(super) fn get(&self, place: u32) -> f32 {
        match self.are_short {
            true => widened(self.bytes.as_chunks().0[place as usize]),
            false => f32::from_le_bytes(self.bytes.as_chunks().0[place as usize]),
        }
    }

    /// A stored model's scores depend on this order of adding.
    pub(super) fn sum(&self, places: &[u32]) -> f32 {
        places.iter().map(|&place| self.get(place)).sum()
    }

    pub(super) fn are_within(&self, least: f32, most: f32) -> bool {
        // Without stopping at the first that is not, this vectorises.
        let and = |all: bool, number: f32| all & (least <= number) & (number <= most);
        match self.are_short {
            true => self.bytes.as_chunks().0.iter().copied().map(widened).fold(true, and),
            false => {
                self.bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).fold(true, and)
            }
        }
    }
}

fn widened(upper_half: [u8; 2]) -> f32 {
    f32::from_bits(u32::from(u16::from_le_bytes(upper_half)) << 16)
}
