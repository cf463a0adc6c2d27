//! Whether two classifiers really differ, from the cases that only one of them got right.

/// The exact two-sided p: the chance of a split this uneven from a fair coin.
pub(crate) fn exact(only_a: u64, only_b: u64) -> f64 {
    let (fewer, all) = (only_a.min(only_b), only_a + only_b);
    // The sum of binomial coefficients, with a power of two kept aside so that it cannot overflow.
    let (mut coefficient, mut sum, mut exponent) = (1.0_f64, 1.0, 1 - all as i64);
    for taken in 0..fewer {
        coefficient = coefficient * (all - taken) as f64 / (taken + 1) as f64;
        sum += coefficient;
        if sum > 1e200 {
            (coefficient, sum, exponent) =
                (libm::ldexp(coefficient, -600), libm::ldexp(sum, -600), exponent + 600);
        }
    }
    libm::ldexp(sum, exponent.max(-5000) as i32).min(1.0)
}

/// Holm's correction for having made all of these tests.
pub(crate) fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut corrected = vec![0.0; p_values.len()];
    let mut floor = 0.0_f64;
    for (rank, &test) in order.iter().enumerate() {
        floor = floor.max(p_values[test] * (p_values.len() - rank) as f64).min(1.0);
        corrected[test] = floor;
    }
    corrected
}

#[cfg(test)]
mod tests {
    use super::*;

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
