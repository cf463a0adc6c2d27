//! Counts shared common words by AND and population count, with the widest instructions at hand.

#[cfg(target_arch = "x86_64")]
mod x86;

/// How many of the commonest words are kept as bits.
pub(super) const COMMON_WORDS: usize = 32 * LIMBS;
/// How many messages are counted side by side.
pub(super) const LANES: usize = 16;
/// The highest of this many counts is checked before any of them is.
pub(super) const COUNTS_PER_PEAK: usize = 64;
const LIMBS: usize = 24;

/// One message's common words.
pub(super) type Bits = [u32; LIMBS];

/// The [`Bits`] of [`LANES`] messages, transposed so that one instruction serves them all.
#[derive(Clone, Default)]
#[repr(align(64))]
pub(super) struct Block(pub(super) [[u32; LANES]; LIMBS]);

/// Holding one proves that this processor has the instructions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kernel(Instructions);

#[derive(Clone, Copy, Debug)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

// SAFETY, for each call below: only `available` makes a kernel, after detecting its features.
#[allow(unsafe_code)]
impl Kernel {
    /// Fastest first; never empty.
    pub(super) fn available() -> Vec<Kernel> {
        let candidates = [
            #[cfg(target_arch = "x86_64")]
            (
                is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vpopcntdq"),
                Instructions::Avx512,
            ),
            #[cfg(target_arch = "x86_64")]
            (is_x86_feature_detected!("avx2"), Instructions::Avx2),
            (true, Instructions::Portable),
        ];
        candidates
            .into_iter()
            .filter(|&(present, _)| present)
            .map(|(_, found)| Kernel(found))
            .collect()
    }

    /// Sets each message's count to the number of common words that it shares with the query.
    pub(super) fn count(self, query: &Bits, blocks: &[Block], counts: &mut [[u32; LANES]]) {
        match self.0 {
            Instructions::Portable => count(query, blocks, counts),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { x86::count_avx2(query, blocks, counts) },
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { x86::count_avx512(query, blocks, counts) },
        }
    }

    /// Sets each peak to the highest of its [`COUNTS_PER_PEAK`] counts.
    pub(super) fn peaks(self, counts: &[u32], highest: &mut [u32]) {
        match self.0 {
            Instructions::Portable => peaks(counts, highest),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { x86::peaks_avx2(counts, highest) },
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { x86::peaks_avx512(counts, highest) },
        }
    }
}

fn count(query: &Bits, blocks: &[Block], counts: &mut [[u32; LANES]]) {
    for (block, counts) in blocks.iter().zip(counts) {
        *counts = [0; LANES];
        for (limbs, wanted) in block.0.iter().zip(query).filter(|&(_, &wanted)| wanted != 0) {
            for (count, limb) in counts.iter_mut().zip(limbs) {
                *count += (limb & wanted).count_ones();
            }
        }
    }
}

#[inline(always)]
fn peaks(counts: &[u32], highest: &mut [u32]) {
    for (counts, peak) in counts.chunks(COUNTS_PER_PEAK).zip(highest) {
        *peak = counts.iter().fold(0, |peak, &count| peak.max(count));
    }
}
