//! Wilson's 95% interval for a share, widened where messages come in groups.

use crate::Interval;

pub(super) const Z: f64 = 1.959_963_984_540_054;

/// A group's successes and trials, and how many independent groups are just like it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cluster {
    pub(crate) successes: f64,
    pub(crate) trials: f64,
    pub(crate) copies: f64,
}

/// The sample counts as no more than its number of groups, and as fewer where large groups
/// succeed or fail together (the design effect). Groups of one give Wilson's interval unchanged.
pub(crate) fn clustered(clusters: &[Cluster]) -> Option<Interval> {
    let tried = || clusters.iter().filter(|cluster| cluster.trials > 0.0);
    let sum = |of: &dyn Fn(&Cluster) -> f64| tried().map(|one| one.copies * of(one)).sum::<f64>();
    let (trials, groups) = (sum(&|cluster| cluster.trials), sum(&|_| 1.0));
    let share = super::ratio(sum(&|cluster| cluster.successes), trials)?;
    let squared_residuals = sum(&|cluster| (cluster.successes - share * cluster.trials).powi(2));
    let effective_size = super::ratio(share * (1.0 - share) * trials * trials, squared_residuals)
        .filter(|_| groups < trials);
    Some(wilson(share, effective_size.map_or(groups, |size| size.min(groups))))
}

fn wilson(share: f64, size: f64) -> Interval {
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
