//! The slots that training met, numbered without gaps. A saved model is used in this form, since
//! spreading its weights over all slots takes longer than classifying a mail.

use super::features::Slot;

pub(super) struct Known {
    /// A bit a slot.
    bits: Vec<u64>,
    /// How many bits are set in the limbs before each.
    before: Vec<u32>,
}

impl Known {
    /// From the number of slots between each and the one before. `None` if one is past `slots`.
    pub(super) fn from_gaps(gaps: &[u32], slots: usize) -> Option<Known> {
        let (mut bits, mut next) = (vec![0_u64; slots / 64], 0_usize);
        for &gap in gaps {
            let slot = next.checked_add(gap as usize)?;
            *bits.get_mut(slot / 64)? |= 1 << (slot % 64);
            next = slot + 1;
        }
        let mut total = 0;
        let before = bits.iter().map(|limb| {
            total += limb.count_ones();
            total - limb.count_ones()
        });
        Some(Known { before: before.collect(), bits })
    }

    pub(super) fn number(&self, slot: Slot) -> Option<u32> {
        let (limb, bit) = (slot as usize / 64, 1 << (slot % 64));
        (self.bits[limb] & bit != 0)
            .then(|| self.before[limb] + (self.bits[limb] & (bit - 1)).count_ones())
    }
}
