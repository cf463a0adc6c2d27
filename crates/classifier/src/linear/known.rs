//! The slots seen in training, numbered consecutively. A saved model is used in this form, since
//! spreading its weights over all slots takes longer than classifying a mail.

use super::features::Slot;

/// A gap of this value skips that many slots without marking one.
const SKIP: u8 = u8::MAX;

pub(super) struct Known {
    /// A bit a slot.
    bits: Vec<u64>,
    /// How many bits are set in the limbs before each.
    before: Vec<u32>,
}

impl Known {
    /// A byte for each of the ascending `slots`: how many lie between it and the one before.
    pub(super) fn gaps(slots: impl Iterator<Item = Slot>) -> Vec<u8> {
        let (mut gaps, mut next) = (Vec::new(), 0);
        for slot in slots {
            let gap = (slot - std::mem::replace(&mut next, slot + 1)) as usize;
            gaps.extend(std::iter::repeat_n(SKIP, gap / usize::from(SKIP)));
            gaps.push((gap % usize::from(SKIP)) as u8);
        }
        gaps
    }

    /// `None` if they lead past `slots`.
    pub(super) fn from_gaps(gaps: &[u8], slots: usize) -> Option<Known> {
        let (mut bits, mut next) = (vec![0_u64; slots / 64], 0_usize);
        for &gap in gaps {
            let (slot, is_known) = (next + usize::from(gap), gap != SKIP);
            *bits.get_mut(slot / 64)? |= u64::from(is_known) << (slot % 64);
            next = slot + usize::from(is_known);
        }
        let mut total = 0;
        let before = bits.iter().map(|limb| {
            total += limb.count_ones();
            total - limb.count_ones()
        });
        Some(Known { before: before.collect(), bits })
    }

    pub(super) fn count(&self) -> usize {
        self.bits.iter().map(|limb| limb.count_ones() as usize).sum()
    }

    pub(super) fn number(&self, slot: Slot) -> Option<u32> {
        let (limb, bit) = (slot as usize / 64, 1 << (slot % 64));
        (self.bits[limb] & bit != 0)
            .then(|| self.before[limb] + (self.bits[limb] & (bit - 1)).count_ones())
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
