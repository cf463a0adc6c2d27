//! A seeded bootstrap, for measures with no formula for their interval.
//!
//! Each resample takes each group a Poisson number of times, once on average. That matches drawing
//! groups with replacement, and a matrix cell of a million items costs one draw.

use rayon::prelude::*;
use spamlab_common::Random;

use crate::Interval;

const RESAMPLES: usize = 1000;
const QUANTILES: usize = 1 << 12;

/// The 95% interval of each of the `N` measures that `measure` computes from one weight a group.
/// `copies` says how many independent groups each stands for.
pub(crate) fn intervals<const N: usize>(
    copies: &[u64],
    seed: u64,
    measure: impl Fn(&[u64]) -> [Option<f64>; N] + Sync,
) -> [Option<Interval>; N] {
    let quantile = |index: usize| poisson(1.0, (index as f64 + 0.5) / QUANTILES as f64) as u8;
    let poisson_table: Vec<u8> = (0..QUANTILES).map(quantile).collect();
    let resample = |number: usize| {
        let mut random = Random::new(seed, &format!("bootstrap {number}"));
        let weight = |&copies: &u64| match copies {
            1 => u64::from(poisson_table[random.below(QUANTILES)]),
            _ => draw_poisson(copies as f64, &mut random),
        };
        measure(&copies.iter().map(weight).collect::<Vec<_>>())
    };
    let samples: Vec<[Option<f64>; N]> = (0..RESAMPLES).into_par_iter().map(resample).collect();
    std::array::from_fn(|index| {
        percentile_interval(samples.iter().filter_map(|sample| sample[index]).collect())
    })
}

/// `None` if the measure never varied, or was undefined so often that an end is unknown.
fn percentile_interval(mut values: Vec<f64>) -> Option<Interval> {
    values.sort_by(f64::total_cmp);
    let tail = values.len() / 40;
    let ends = [*values.get(tail)?, values[values.len() - 1 - tail]];
    (values.len() >= RESAMPLES - tail && ends[0] < ends[1]).then_some(ends)
}

/// Uses the normal approximation for a large mean.
fn draw_poisson(mean: f64, random: &mut Random) -> u64 {
    let mut uniform = || ((random.bits() >> 12) as f64 + 0.5) / (1_u64 << 52) as f64;
    if mean < 200.0 {
        return poisson(mean, uniform());
    }
    let normal =
        (-2.0 * libm::log(uniform())).sqrt() * libm::cos(std::f64::consts::TAU * uniform());
    (mean + mean.sqrt() * normal).round() as u64
}

/// The inverse of the Poisson distribution function.
fn poisson(mean: f64, mut quantile: f64) -> u64 {
    let mut count = 0;
    let mut chance = libm::exp(-mean);
    while quantile > chance && chance > 0.0 {
        quantile -= chance;
        count += 1;
        chance *= mean / count as f64;
    }
    count
}
