use std::collections::HashMap;

use crate::outcomes::Judged;
use crate::stats::curve::ScoreCounts;
use crate::stats::measures::Margins;
use crate::stats::wilson;
use crate::{Interval, Outcomes};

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
    pub(crate) fn new(Outcomes { labels, positive, list }: &Outcomes) -> Sample {
        let ranked = positive.is_some() && list.iter().all(|outcome| outcome.score.is_some());
        // Adding zero makes -0 and 0 one score.
        let score = |outcome: &Judged| outcome.score.unwrap_or(0.0) + 0.0;
        let rest = |outcome: &Judged| (outcome.actual, outcome.predicted, outcome.group);
        let mut outcomes = list.clone();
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
            places.push(2 * step + usize::from(Some(outcome.actual) == *positive));
        }
        Sample { classes: labels.len(), outcomes, places, scores, copies }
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
