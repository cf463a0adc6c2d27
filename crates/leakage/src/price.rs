use itertools::Itertools;
use serde::Serialize;
use spamlab_corpus::figures::{percent, points};
use spamlab_evaluator::share_where;
use ts_rs::TS;

/// What a leak adds to a score, over repeated splits. Scores are means, from 0 to 1.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Price {
    /// The score with the leak.
    pub leaky: f64,
    /// The score without it.
    pub honest: f64,
    /// `leaky` minus `honest`.
    pub gap: f64,
    /// Twice the standard deviation of the gap from one repeat to the next, and at least one
    /// message's worth: repeats on a few messages can agree by luck.
    pub noise: f64,
    /// Whether the gap is larger than the noise.
    pub exceeds_noise: bool,
    /// How many splits the means are over.
    pub repeats: usize,
}

impl Price {
    /// Runs a trial, which gives a leaky and an honest score, under `repeats` consecutive seeds.
    pub(crate) fn over<E>(
        repeats: usize,
        seed: u64,
        messages: usize,
        trial: impl FnMut(u64) -> Result<(f64, f64), E>,
    ) -> Result<Price, E> {
        let seeds = (0..repeats as u64).map(|repeat| seed.wrapping_add(repeat));
        let scores: Vec<_> = seeds.map(trial).try_collect()?;
        Ok(Price::of(&scores, messages))
    }

    /// From one split. The noise is how far the honest score's interval reaches above it.
    pub(crate) fn of_one_split(leaky: f64, honest: f64, honest_at_most: f64) -> Price {
        let gap = leaky - honest;
        let noise = honest_at_most - honest;
        Price { leaky, honest, gap, noise, exceeds_noise: gap > noise, repeats: 1 }
    }

    /// From whether each verdict on the same messages was right. The noise is three standard errors,
    /// since the leak was picked out on those messages too.
    pub(crate) fn of_verdicts(leaky: &[bool], honest: &[bool]) -> Price {
        let messages = leaky.len() as f64;
        let accuracy = |verdicts: &[bool]| share_where(verdicts, |&is_right| is_right);
        let changed = leaky.iter().zip(honest).filter(|(leaky, honest)| leaky != honest).count();
        let honest = accuracy(honest);
        Price::of_one_split(
            accuracy(leaky),
            honest,
            honest + 3.0 * (changed as f64).sqrt() / messages,
        )
    }

    /// The gap, and whether luck could explain it.
    pub fn gap_in_words(&self) -> String {
        let standing = if self.exceeds_noise { "is more than" } else { "could be" };
        let gap = points(self.leaky, self.honest);
        format!("{gap} points, which {standing} luck (±{:.1})", 100.0 * self.noise)
    }

    /// The gap, its noise and both scores, each followed by what it was measured on.
    pub(crate) fn in_words(&self, leaky: &str, honest: &str) -> String {
        format!(
            "{}: {} {leaky}, {} {honest}",
            self.gap_in_words(),
            percent(self.leaky),
            percent(self.honest),
        )
    }

    fn of(scores: &[(f64, f64)], messages: usize) -> Price {
        let count = scores.len() as f64;
        let leaky = scores.iter().map(|pair| pair.0).sum::<f64>() / count;
        let honest = scores.iter().map(|pair| pair.1).sum::<f64>() / count;
        let gap = leaky - honest;
        let squares: f64 =
            scores.iter().map(|(leaky, honest)| (leaky - honest - gap).powi(2)).sum();
        let noise = (2.0 * (squares / (count - 1.0)).sqrt()).max(1.0 / messages as f64);
        // The margin keeps rounding in the sums from counting as a gap.
        let exceeds_noise = gap.abs() > noise + 1e-9;
        Price { leaky, honest, gap, noise, exceeds_noise, repeats: scores.len() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_counts_only_when_it_is_steady() {
        let steady = Price::of(&[(0.75, 0.5), (1.0, 0.75), (0.5, 0.25)], 8);
        assert_eq!((steady.gap, steady.noise, steady.exceeds_noise), (0.25, 0.125, true));
        let lucky = Price::of(&[(0.5, 0.5), (0.75, 0.5), (1.0, 0.5)], 8);
        assert_eq!((lucky.gap, lucky.noise, lucky.exceeds_noise), (0.25, 0.5, false));
        assert!(!Price::of(&[(1.0, 0.75); 3], 4).exceeds_noise);
    }
}
