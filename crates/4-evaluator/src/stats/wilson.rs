//! Wilson's 95% interval for a share, widened where messages come in groups.

use super::ratio;
use crate::Interval;

pub(super) const Z: f64 = 1.959_963_984_540_054;

/// A group's successes and trials, and how many independent groups are just like it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cluster {
    pub(crate) successes: f64,
    pub(crate) trials: f64,
    pub(crate) copies: f64,
}

/// The sums over the groups that an interval is made from.
struct Sums {
    share: f64,
    groups: f64,
    /// The mean of the groups' own shares.
    share_by_group: f64,
    /// The number of independent messages that would vary as much as these groups did.
    observed_size: f64,
    /// The same if every group were right or wrong as a whole: Kish's effective size.
    kish_size: f64,
}

impl Sums {
    fn of(clusters: &[Cluster]) -> Option<Sums> {
        let tried = || clusters.iter().filter(|cluster| cluster.trials > 0.0);
        let sum = |of: &dyn Fn(&Cluster) -> f64| {
            tried().map(|cluster| cluster.copies * of(cluster)).sum::<f64>()
        };
        let trials = sum(&|cluster| cluster.trials);
        let groups = sum(&|_| 1.0);
        let share = ratio(sum(&|cluster| cluster.successes), trials)?;
        let squared_residuals =
            sum(&|cluster| (cluster.successes - share * cluster.trials).powi(2));
        let observed_size = ratio(share * (1.0 - share) * trials * trials, squared_residuals)
            .filter(|_| groups < trials);
        Some(Sums {
            share,
            groups,
            share_by_group: sum(&|cluster| cluster.successes / cluster.trials) / groups,
            observed_size: observed_size.map_or(groups, |size| size.min(groups)),
            kish_size: trials * (trials / sum(&|cluster| cluster.trials.powi(2))),
        })
    }

    fn interval(&self) -> Interval {
        let by_message = wilson(self.share, self.observed_size.min(self.kish_size));
        // When one huge group happens to be wrong, no interval around the share reaches the truth.
        let by_group = wilson(self.share_by_group, self.groups);
        [by_message[0].min(by_group[0]), by_message[1].max(by_group[1])]
    }
}

/// A large group widens the interval even if it happened to be right: the next one may not be.
/// Groups of one give Wilson's interval unchanged.
/// With groups of sizes n, the sample counts as (Σn)² / Σn² messages, or as fewer if the verdicts
/// vary more than that. The interval is then stretched to cover the one in which every group counts
/// once. `tests/coverage.rs` checks that it holds the truth in at least 93 runs of 100.
pub(crate) fn clustered(clusters: &[Cluster]) -> Option<Interval> {
    Sums::of(clusters).map(|sums| sums.interval())
}

/// How many times further each end of that interval lies than the observed variation alone would
/// put it. It is 1 where the groups are all of one size.
pub(crate) fn widening(clusters: &[Cluster]) -> [f64; 2] {
    let Some(sums) = Sums::of(clusters) else { return [1.0; 2] };
    let wide = sums.interval();
    let observed = wilson(sums.share, sums.observed_size);
    [0, 1].map(|end| {
        ratio((wide[end] - sums.share).abs(), (observed[end] - sums.share).abs()).unwrap_or(1.0)
    })
}

/// Wilson's 95% interval for a share of `size` independent messages.
pub fn wilson(share: f64, size: f64) -> Interval {
    let shrinkage = Z * Z / size;
    let centre = (share + shrinkage / 2.0) / (1.0 + shrinkage);
    let half_width = (shrinkage * share * (1.0 - share) + shrinkage * shrinkage / 4.0).sqrt()
        / (1.0 + shrinkage);
    // Rounding must not push a share of 0 or 1 out of its own interval.
    [(centre - half_width).clamp(0.0, share), (centre + half_width).clamp(share, 1.0)]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn interval(right: f64, wrong: f64, group_size: f64) -> [i64; 2] {
        let cluster = |successes, copies| Cluster { successes, trials: group_size, copies };
        clustered(&[cluster(group_size, right), cluster(0.0, wrong)])
            .unwrap()
            .map(|end| (end * 1e6).round() as i64)
    }

    #[test]
    fn known_intervals() {
        assert_eq!(interval(0.0, 10.0, 1.0), [0, 277_533]);
        assert_eq!(interval(10.0, 0.0, 1.0), [722_467, 1_000_000]);
        assert_eq!(interval(81.0, 19.0, 1.0), [722_212, 874_852]);
    }

    #[test]
    fn copying_every_message_adds_no_certainty() {
        assert_eq!(interval(81.0, 19.0, 10.0), interval(81.0, 19.0, 1.0));
        assert_eq!(interval(10.0, 0.0, 10.0), interval(10.0, 0.0, 1.0));
    }

    #[test]
    fn one_large_group_that_fails_together_widens_it_further() {
        let singles = Cluster { successes: 1.0, trials: 1.0, copies: 81.0 };
        let campaign = Cluster { successes: 0.0, trials: 19.0, copies: 1.0 };
        assert!(clustered(&[singles, campaign]).unwrap()[0] < 0.5);
    }
}
