//! The counting loop in vector instructions. Left to itself, the compiler picks slow gathers.

// SAFETY, for each `transmute`: the two types have one size, and any bits are a value of both.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Bits, Block, LANES, peaks};

type Lanes = [u32; LANES];

#[target_feature(enable = "avx512f,avx512vpopcntdq")]
pub(super) fn count_avx512(query: &Bits, blocks: &[Block], counts: &mut [Lanes]) {
    for (block, counts) in blocks.iter().zip(counts) {
        let mut sums = _mm512_setzero_si512();
        for (&limbs, &wanted) in block.0.iter().zip(query) {
            let limbs = unsafe { transmute::<Lanes, __m512i>(limbs) };
            let shared = _mm512_and_si512(limbs, _mm512_set1_epi32(wanted as i32));
            sums = _mm512_add_epi32(sums, _mm512_popcnt_epi32(shared));
        }
        *counts = unsafe { transmute::<__m512i, Lanes>(sums) };
    }
}

/// AVX2 cannot count bits, so each half byte looks its count up in a table.
#[target_feature(enable = "avx2")]
pub(super) fn count_avx2(query: &Bits, blocks: &[Block], counts: &mut [Lanes]) {
    const { assert!(8 * super::LIMBS < 256, "a byte holds the sum") };
    let table = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    let (table, low) = (_mm256_broadcastsi128_si256(table), _mm256_set1_epi8(0xF));
    for (block, counts) in blocks.iter().zip(counts) {
        let mut sums = [_mm256_setzero_si256(); 2];
        for (&limbs, &wanted) in block.0.iter().zip(query).filter(|&(_, &wanted)| wanted != 0) {
            let halves = unsafe { transmute::<Lanes, [__m256i; 2]>(limbs) };
            for (sum, half) in sums.iter_mut().zip(halves) {
                let shared = _mm256_and_si256(half, _mm256_set1_epi32(wanted as i32));
                for bits in [shared, _mm256_srli_epi16::<4>(shared)] {
                    let ones = _mm256_shuffle_epi8(table, _mm256_and_si256(bits, low));
                    *sum = _mm256_add_epi8(*sum, ones);
                }
            }
        }
        for sum in &mut sums {
            let pairs = _mm256_maddubs_epi16(*sum, _mm256_set1_epi8(1));
            *sum = _mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
        }
        *counts = unsafe { transmute::<[__m256i; 2], Lanes>(sums) };
    }
}

#[target_feature(enable = "avx512f")]
pub(super) fn peaks_avx512(counts: &[u32], highest: &mut [u32]) {
    peaks(counts, highest);
}

#[target_feature(enable = "avx2")]
pub(super) fn peaks_avx2(counts: &[u32], highest: &mut [u32]) {
    peaks(counts, highest);
}
