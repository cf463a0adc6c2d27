//! A rule of one condition that predicts a label.

use std::hash::Hash;

use foldhash::HashMap;
use itertools::Itertools;
use rayon::prelude::*;
use spamlab_corpus::figures::percent;
use spamlab_splitter::Dataset;

/// A rule is a shortcut when the mean of its recall and its specificity reaches this.
const LEAST_QUALITY: f64 = 0.9;
/// A rule that holds for only part of a label must be this many times rarer in the others.
const CONTRAST: f64 = 30.0;
/// With fewer messages, some condition matches the labels by chance.
pub(super) const FEWEST_MESSAGES: usize = 10;

/// How many messages' features are held at once.
const BATCH: usize = 1024;

/// How often a condition holds in one class, and in the others.
#[derive(Clone, Copy)]
pub(crate) struct RuleTally {
    pub(crate) class: usize,
    /// A row of that class for which it holds.
    pub(crate) example: usize,
    hits: usize,
    members: usize,
    other_hits: usize,
    others: usize,
}

impl RuleTally {
    /// For a condition that holds in exactly these `rows`, among classes of these `sizes`. `None` if
    /// no row is of the class.
    pub(super) fn of(
        dataset: &Dataset,
        sizes: &[usize],
        class: usize,
        rows: &[usize],
    ) -> Option<RuleTally> {
        let mut hits = rows.iter().filter(|&&row| dataset.class(row) == class);
        let example = *hits.next()?;
        Some(RuleTally::new(sizes, class, example, 1 + hits.count(), rows.len()))
    }

    /// Counts the conditions that `features` gives for each of `rows`, at most once each. For each
    /// condition it returns a tally of the class that has the most of it.
    pub(super) fn of_each<F: Hash + Eq + Send>(
        dataset: &Dataset,
        rows: &[usize],
        features: impl Fn(usize) -> Vec<F> + Sync,
    ) -> Vec<(F, RuleTally)> {
        let sizes = dataset.label_counts(rows);
        let mut found: HashMap<F, Vec<usize>> = HashMap::default();
        for batch in rows.chunks(BATCH) {
            let each: Vec<Vec<F>> = batch.par_iter().map(|&row| features(row)).collect();
            for (&row, features) in batch.iter().zip(each) {
                for feature in features {
                    found.entry(feature).or_default().push(row);
                }
            }
        }
        // A rarer condition cannot be a shortcut, even for the smallest label that is allowed.
        found.retain(|_, rows| rows.len() >= FEWEST_MESSAGES - 2);
        let best = found.into_iter().filter_map(|(feature, rows)| {
            Some((feature, RuleTally::of_best_class(dataset, &sizes, rows)?))
        });
        best.collect()
    }

    /// As [`RuleTally::of`], for the class that the condition predicts best.
    pub(super) fn of_best_class(
        dataset: &Dataset,
        sizes: &[usize],
        mut rows: Vec<usize>,
    ) -> Option<RuleTally> {
        rows.sort_by_key(|&row| dataset.class(row));
        let by_class = rows.chunk_by(|&a, &b| dataset.class(a) == dataset.class(b));
        let tallies = by_class.map(|same| {
            RuleTally::new(sizes, dataset.class(same[0]), same[0], same.len(), rows.len())
        });
        tallies.max_by(|a, b| a.quality().total_cmp(&b.quality()))
    }

    /// The same class's tally over the whole dataset, for a condition that was found in a sample.
    pub(super) fn recounted(
        self,
        dataset: &Dataset,
        holds: impl Fn(usize) -> bool + Sync,
    ) -> RuleTally {
        let all = dataset.all();
        let rows: Vec<usize> = all.rows().par_iter().copied().filter(|&row| holds(row)).collect();
        RuleTally::of(dataset, &all.label_counts(), self.class, &rows).unwrap_or(self)
    }

    fn new(
        sizes: &[usize],
        class: usize,
        example: usize,
        hits: usize,
        matches: usize,
    ) -> RuleTally {
        let members = sizes[class];
        let others = sizes.iter().sum::<usize>() - members;
        RuleTally { class, example, hits, members, other_hits: matches - hits, others }
    }

    /// In how much of its class the condition holds.
    pub(super) fn recall(self) -> f64 {
        self.hits as f64 / self.members as f64
    }

    /// In how much of the other classes it holds.
    fn false_positive_rate(self) -> f64 {
        self.other_hits as f64 / self.others.max(1) as f64
    }

    /// The mean of the rule's recall and its specificity.
    pub(crate) fn quality(self) -> f64 {
        (self.recall() + 1.0 - self.false_positive_rate()) / 2.0
    }

    /// Whether the condition is almost enough, by itself, to predict the class.
    pub(super) fn is_shortcut(self) -> bool {
        self.members.min(self.others) >= FEWEST_MESSAGES && self.quality() >= LEAST_QUALITY
    }

    /// Whether it holds for almost none of the other classes, and for more than `least_share` of
    /// this one by two standard errors.
    pub(super) fn is_peculiar_to_class(self, least_share: f64) -> bool {
        let recall = self.recall();
        let is_beyond_chance =
            recall * self.members.min(self.others) as f64 >= FEWEST_MESSAGES as f64;
        let at_least = recall - 2.0 * (recall * (1.0 - recall) / self.members as f64).sqrt();
        is_beyond_chance && at_least >= least_share && self.is_rare_elsewhere()
    }

    pub(super) fn is_rare_elsewhere(self) -> bool {
        self.others > 0 && self.recall() >= CONTRAST * self.false_positive_rate()
    }
}

/// "A message is of the tally's class when it has `condition`."
#[derive(Clone)]
pub(crate) struct Rule {
    pub(crate) condition: String,
    pub(crate) tally: RuleTally,
}

impl Rule {
    pub(crate) fn describe(&self, dataset: &Dataset) -> String {
        format!(
            "{} of the \"{}\" messages have {}, and {} of the others",
            percent(self.tally.recall()),
            dataset.labels()[self.tally.class],
            self.condition,
            percent(self.tally.false_positive_rate()),
        )
    }
}

/// The best first, and of equals the one that is quickest to read.
pub(super) fn ranked(rules: impl Iterator<Item = Rule>) -> Vec<Rule> {
    let ranked = rules.sorted_by(|a, b| {
        let by_length =
            || (a.condition.len(), &a.condition).cmp(&(b.condition.len(), &b.condition));
        b.tally.quality().total_cmp(&a.tally.quality()).then_with(by_length)
    });
    ranked.collect()
}
