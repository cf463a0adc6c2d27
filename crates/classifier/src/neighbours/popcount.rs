//! Counts shared common words by AND and population count, with the widest instructions at hand.

/// How many of the commonest words are kept as bits.
pub(super) const COMMON_WORDS: usize = 64 * LIMBS;
/// How many messages are counted side by side.
pub(super) const LANES: usize = 8;
const LIMBS: usize = 8;

/// One message's common words.
pub(super) type Bits = [u64; LIMBS];
/// The [`Bits`] of [`LANES`] messages, transposed so that one instruction serves them all.
pub(super) type Block = [[u64; LANES]; LIMBS];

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
            (
                is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt"),
                Instructions::Avx2,
            ),
            (true, Instructions::Portable),
        ];
        candidates
            .into_iter()
            .filter(|&(present, _)| present)
            .map(|(_, found)| Kernel(found))
            .collect()
    }

    /// Sets each message's count to the number of common words that it shares with the query.
    #[allow(unsafe_code)]
    pub(super) fn count(self, query: &Bits, blocks: &[Block], counts: &mut [[u32; LANES]]) {
        match self.0 {
            Instructions::Portable => count(query, blocks, counts),
            // SAFETY: only `available` makes a kernel, after detecting these features.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { count_avx2(query, blocks, counts) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { count_avx512(query, blocks, counts) },
        }
    }
}

#[inline(always)]
fn count(query: &Bits, blocks: &[Block], counts: &mut [[u32; LANES]]) {
    for (block, counts) in blocks.iter().zip(counts) {
        let mut sums = [0_u64; LANES];
        for (limbs, wanted) in block.iter().zip(query) {
            for (sum, limb) in sums.iter_mut().zip(limbs) {
                *sum += u64::from((limb & wanted).count_ones());
            }
        }
        // Stops the compiler from vectorising across blocks, with slow gathers, instead of lanes.
        *std::hint::black_box(counts) = sums.map(|sum| sum as u32);
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,popcnt")]
fn count_avx2(query: &Bits, blocks: &[Block], counts: &mut [[u32; LANES]]) {
    count(query, blocks, counts);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f,avx512vpopcntdq")]
fn count_avx512(query: &Bits, blocks: &[Block], counts: &mut [[u32; LANES]]) {
    count(query, blocks, counts);
}
