use std::collections::HashMap;

use itertools::{Itertools, iproduct};

use crate::Interval;
use crate::outcomes::Judged;
use crate::stats::curve::ScoreCounts;
use crate::stats::measures::Margins;
use crate::stats::wilson;

/// The outcomes, arranged so that they can be counted again and again with other weights.
pub(crate) struct Sample {
    pub(crate) classes: usize,
    /// From the highest score down, with groups renumbered from 0.
    pub(crate) outcomes: Vec<Judged>,
    /// For each outcome, where in the flattened steps it counts.
    places: Vec<usize>,
    /// The distinct scores; none unless every outcome has one and there is a positive label.
    pub(crate) scores: Vec<f64>,
    /// How many independent groups each group stands for.
    pub(crate) copies: Vec<u64>,
}

impl Sample {
    pub(crate) fn new(
        classes: usize,
        positive: Option<usize>,
        mut outcomes: Vec<Judged>,
    ) -> Sample {
        let ranked = positive.is_some() && outcomes.iter().all(|outcome| outcome.score.is_some());
        // Adding zero makes -0 and 0 one score.
        let score = |outcome: &Judged| outcome.score.unwrap_or(0.0) + 0.0;
        let rest = |outcome: &Judged| (outcome.actual, outcome.predicted, outcome.group);
        outcomes.sort_unstable_by(|a, b| score(b).total_cmp(&score(a)).then(rest(a).cmp(&rest(b))));

        let mut places = Vec::new();
        let mut scores = Vec::new();
        let mut copies = Vec::new();
        let mut group_numbers = HashMap::new();
        for outcome in &mut outcomes {
            outcome.group = *group_numbers.entry(outcome.group).or_insert_with(|| {
                copies.push(outcome.count);
                copies.len() - 1
            });
            if ranked && scores.last() != Some(&score(outcome)) {
                scores.push(score(outcome));
            }
            let step = scores.len().saturating_sub(1);
            places.push(2 * step + usize::from(Some(outcome.actual) == positive));
        }
        Sample { classes, outcomes, places, scores, copies }
    }

    /// Resampling cannot draw a kind of mistake that was never made. So this adds one message to
    /// each of the four cells of two labels, as Agresti and Caffo do for shares. The labels are the
    /// positive one and the rarest, and each added message has its verdict's median score.
    pub(crate) fn padded(&self, positive: Option<usize>) -> Sample {
        let by_class = self.outcomes.iter().into_group_map_by(|outcome| outcome.actual);
        let chosen = by_class.into_iter().k_smallest_by_key(2, |(class, outcomes)| {
            let messages: u64 = outcomes.iter().map(|outcome| outcome.count).sum();
            (Some(*class) != positive, messages, *class)
        });
        let medians = chosen.map(|(_, outcomes)| outcomes[outcomes.len() / 2]).collect_vec();
        let mut outcomes = self.outcomes.clone();
        for ((truth, like), group) in iproduct!(&medians, &medians).zip(self.copies.len()..) {
            let predicted = like.actual;
            outcomes.push(Judged { predicted, score: like.score, group, count: 1, ..**truth });
        }
        Sample::new(self.classes, positive, outcomes)
    }

    pub(crate) fn weighted(&self, weights: &[u64]) -> (Margins, Vec<ScoreCounts>) {
        let mut steps = vec![ScoreCounts::default(); self.scores.len().max(1)];
        for (outcome, &step) in self.outcomes.iter().zip(&self.places) {
            steps.as_flattened_mut()[step] += weights[outcome.group];
        }
        steps.truncate(self.scores.len());
        let cells = self.outcomes.iter().map(|one| (one.actual, one.predicted, weights[one.group]));
        (Margins::new(self.classes, cells), steps)
    }

    /// The interval of the share of right verdicts among the outcomes that `counts`.
    pub(crate) fn share_right(
        &self,
        counts: impl Fn(&Judged) -> bool,
        right: impl Fn(&Judged) -> bool,
    ) -> Option<Interval> {
        wilson::clustered(&self.clusters(counts, right))
    }

    /// For each group, its right verdicts among its outcomes that `counts`.
    pub(crate) fn clusters(
        &self,
        counts: impl Fn(&Judged) -> bool,
        right: impl Fn(&Judged) -> bool,
    ) -> Vec<wilson::Cluster> {
        let empty = |&copies: &u64| wilson::Cluster { copies: copies as f64, ..Default::default() };
        let mut clusters: Vec<_> = self.copies.iter().map(empty).collect();
        for outcome in self.outcomes.iter().filter(|outcome| counts(outcome)) {
            clusters[outcome.group].trials += 1.0;
            clusters[outcome.group].successes += f64::from(right(outcome));
        }
        clusters
    }
}
