//! Whether two classifiers really differ, from the cases that only one of them got right.

use itertools::Itertools;

/// Working through this many sums takes about a twentieth of a second.
const MOST_SUMS: usize = 50_000_000;

/// The two-sided p of a permutation test. `leads` has, for each group of near copies, how many more
/// of it one classifier got right. The p is the chance of so large a total if each lead were as
/// likely to be the other's. Without copies this is McNemar's exact test.
pub(crate) fn p_of_leads(leads: &[i64]) -> f64 {
    let sizes = leads.iter().map(|lead| lead.unsigned_abs() as usize).filter(|&size| size > 0);
    let sizes = sizes.sorted_unstable().collect_vec();
    if sizes.iter().all_equal() {
        let [wins, losses] =
            [1, -1].map(|sign| leads.iter().filter(|lead| lead.signum() == sign).count() as u64);
        return exact(wins, losses);
    }
    let total = leads.iter().sum::<i64>().unsigned_abs() as usize;
    let trailing = (sizes.iter().sum::<usize>() - total) / 2;
    if sizes.len().saturating_mul(trailing) > MOST_SUMS {
        // With so many groups the total is nearly normal.
        let variance: f64 = sizes.iter().map(|&size| (size * size) as f64).sum();
        return libm::erfc(total as f64 / (2.0 * variance).sqrt());
    }
    // The chance of each sum of leads for the one that trails, up to the sum that it has.
    let mut chances = vec![0.0; trailing + 1];
    chances[0] = 1.0;
    for size in sizes {
        for sum in (0..=trailing).rev() {
            chances[sum] =
                (chances[sum] + sum.checked_sub(size).map_or(0.0, |less| chances[less])) / 2.0;
        }
    }
    (2.0 * chances.iter().sum::<f64>()).min(1.0)
}

/// The chance of a split this uneven from a fair coin.
fn exact(only_a: u64, only_b: u64) -> f64 {
    let fewer = only_a.min(only_b);
    let all = only_a + only_b;
    // The sum of binomial coefficients, with a power of two kept aside so that it cannot overflow.
    let mut coefficient = 1.0_f64;
    let mut sum = 1.0;
    let mut exponent = 1 - all as i64;
    for taken in 0..fewer {
        coefficient = coefficient * (all - taken) as f64 / (taken + 1) as f64;
        sum += coefficient;
        if sum > 1e200 {
            coefficient = libm::ldexp(coefficient, -600);
            sum = libm::ldexp(sum, -600);
            exponent += 600;
        }
    }
    libm::ldexp(sum, exponent.max(-5000) as i32).min(1.0)
}

/// Holm's correction for having made all of these tests.
/// Of m values, the smallest is multiplied by m, the next by m − 1, and so on. None ends below an
/// earlier one or above 1.
pub(crate) fn holm(p_values: &[f64]) -> Vec<f64> {
    let order = (0..p_values.len()).sorted_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut corrected = vec![0.0; p_values.len()];
    let mut floor = 0.0_f64;
    for (rank, test) in order.enumerate() {
        floor = floor.max(p_values[test] * (p_values.len() - rank) as f64).min(1.0);
        corrected[test] = floor;
    }
    corrected
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leads_of_unequal_size_are_tested_as_by_trying_every_sign() {
        for leads in
            [vec![5, 1, 1, -2, 3, 1, 1, 1, 0], vec![30, -1, -1, -1, -1, -1, -1], vec![2, -1, -1]]
        {
            let total = |signs: u32| {
                leads
                    .iter()
                    .zip(0..)
                    .map(|(lead, place)| if signs >> place & 1 == 1 { -lead } else { *lead })
                    .sum::<i64>()
                    .abs()
            };
            let as_large = (0..1 << leads.len()).filter(|&signs| total(signs) >= total(0)).count();
            assert_eq!(p_of_leads(&leads), as_large as f64 / f64::from(1 << leads.len()));
        }
        let many = [vec![1; 50_310], vec![-1; 49_690], vec![2, -2]].concat();
        assert!((p_of_leads(&many) - 0.05).abs() < 0.001);
    }

    #[test]
    fn known_p_values() {
        assert_eq!(
            [exact(1, 9), exact(9, 1), exact(0, 5), exact(0, 0)],
            [0.021484375, 0.021484375, 0.0625, 1.0]
        );
    }

    #[test]
    fn large_counts_approach_the_normal_curve() {
        assert!((exact(49_690, 50_310) - 0.0503).abs() < 0.001);
    }

    #[test]
    fn holm_steps_down_and_keeps_the_order() {
        assert_eq!(holm(&[0.25, 0.0625, 0.375]), [0.5, 0.1875, 0.5]);
    }
}
