//! A pipeline's two scores, and how those of its tries and sealed shares become one pair.

use serde::Serialize;
use spamlab_evaluator::Interval;
use ts_rs::TS;

#[derive(Clone, Copy, Serialize, TS)]
pub(super) struct Scores {
    /// The accuracy on the pipeline's own test set.
    pub(super) claimed: f64,
    /// The same model's accuracy on the sealed mail, and its interval.
    pub(super) sealed: f64,
    pub(super) interval: Interval,
    /// The share of the test set that has a near copy in training.
    pub(super) copied: f64,
}

/// Which of the tries is reported.
#[derive(Clone, Copy, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub(super) enum Tries {
    First,
    Best,
    Mean,
}

impl Tries {
    pub(super) const ALL: [Tries; 3] = [Tries::First, Tries::Best, Tries::Mean];

    /// The sealed mail's score goes with the claim: it is of the same model, or the same mean.
    pub(super) fn report(self, tries: &[Scores]) -> Scores {
        match self {
            Tries::First => tries[0],
            Tries::Best => *tries
                .iter()
                .min_by(|a, b| b.claimed.total_cmp(&a.claimed))
                .expect("there are tries"),
            // Every try is scored on the same sealed mail, so the interval gets no narrower.
            Tries::Mean => mean(tries),
        }
    }
}

/// The sealed shares have no mail in common, so their errors are independent, and
/// half-widths add by their squares.
pub(super) fn over_sealed_shares(each: &[Scores]) -> Scores {
    let half_width = |end: usize| {
        let squares: f64 =
            each.iter().map(|scores| (scores.interval[end] - scores.sealed).powi(2)).sum();
        squares.sqrt() / each.len() as f64
    };
    let mean = mean(each);
    Scores { interval: [mean.sealed - half_width(0), mean.sealed + half_width(1)], ..mean }
}

fn mean(all: &[Scores]) -> Scores {
    let mean = |of: fn(&Scores) -> f64| all.iter().map(of).sum::<f64>() / all.len() as f64;
    Scores {
        claimed: mean(|scores| scores.claimed),
        sealed: mean(|scores| scores.sealed),
        interval: [mean(|scores| scores.interval[0]), mean(|scores| scores.interval[1])],
        copied: mean(|scores| scores.copied),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scores(claimed: f64, sealed: f64) -> Scores {
        Scores { claimed, sealed, interval: [sealed - 0.25, sealed + 0.125], copied: 0.0 }
    }

    #[test]
    fn the_best_try_is_chosen_by_its_test_score_and_never_by_the_sealed_mail() {
        let all = [scores(0.5, 0.75), scores(1.0, 0.25), scores(0.75, 0.5)];
        let reported = Tries::ALL.map(|tries| tries.report(&all));
        assert_eq!(
            reported.map(|one| (one.claimed, one.sealed)),
            [(0.5, 0.75), (1.0, 0.25), (0.75, 0.5)]
        );
    }

    #[test]
    fn four_sealed_shares_halve_the_interval_and_four_tries_do_not() {
        let four = [scores(1.0, 0.5); 4];
        assert_eq!(over_sealed_shares(&four).interval, [0.375, 0.5625]);
        assert_eq!(Tries::Mean.report(&four).interval, [0.25, 0.625]);
    }
}
