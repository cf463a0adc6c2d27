//! A rule of one condition that predicts a label.

use std::hash::Hash;

use foldhash::HashMap;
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
pub(crate) struct Tally {
    pub(crate) class: usize,
    /// A row of that class for which it holds.
    pub(crate) example: usize,
    hits: usize,
    own: usize,
    other_hits: usize,
    others: usize,
}

impl Tally {
    /// For a condition that holds in exactly these `rows`, among classes of these `sizes`. `None` if
    /// no row is of the class.
    pub(super) fn of(
        dataset: &Dataset,
        sizes: &[usize],
        class: usize,
        rows: &[usize],
    ) -> Option<Tally> {
        let mut hits = rows.iter().filter(|&&row| dataset.corpus().classes()[row] == class);
        let example = *hits.next()?;
        Some(Tally::new(sizes, class, example, 1 + hits.count(), rows.len()))
    }

    /// Counts the conditions that `features` gives for each of `rows`, at most once each. For each
    /// condition it returns a tally of the class that has the most of it.
    pub(super) fn of_each<F: Hash + Eq + Send>(
        dataset: &Dataset,
        rows: &[usize],
        features: impl Fn(usize) -> Vec<F> + Sync,
    ) -> Vec<(F, Tally)> {
        let mut sizes = vec![0; dataset.labels().len()];
        let mut found: HashMap<F, Vec<usize>> = HashMap::default();
        for batch in rows.chunks(BATCH) {
            let each: Vec<Vec<F>> = batch.par_iter().map(|&row| features(row)).collect();
            for (&row, features) in batch.iter().zip(each) {
                sizes[dataset.corpus().classes()[row]] += 1;
                features
                    .into_iter()
                    .for_each(|feature| found.entry(feature).or_default().push(row));
            }
        }
        let best = |(feature, mut rows): (F, Vec<usize>)| {
            let class = |&row: &usize| dataset.corpus().classes()[row];
            rows.sort_by_key(class);
            let tally = |same: &[usize]| {
                Tally::new(&sizes, class(&same[0]), same[0], same.len(), rows.len())
            };
            let tallies = rows.chunk_by(|a, b| class(a) == class(b)).map(tally);
            Some((feature, tallies.max_by(|a, b| a.quality().total_cmp(&b.quality()))?))
        };
        // A rarer condition cannot be a shortcut, even for the smallest label that is allowed.
        found
            .into_iter()
            .filter(|(_, rows)| rows.len() >= FEWEST_MESSAGES - 2)
            .filter_map(best)
            .collect()
    }

    /// The same class's tally over the whole dataset, for a condition that was found in a sample.
    pub(super) fn recounted(
        self,
        dataset: &Dataset,
        holds: impl Fn(usize) -> bool + Sync,
    ) -> Tally {
        let all = dataset.all();
        let rows: Vec<usize> = all.rows().par_iter().copied().filter(|&row| holds(row)).collect();
        Tally::of(dataset, &all.label_counts(), self.class, &rows).unwrap_or(self)
    }

    fn new(sizes: &[usize], class: usize, example: usize, hits: usize, matches: usize) -> Tally {
        let (own, others) = (sizes[class], sizes.iter().sum::<usize>() - sizes[class]);
        Tally { class, example, hits, own, other_hits: matches - hits, others }
    }

    fn shares(self) -> [f64; 2] {
        [self.hits as f64 / self.own as f64, self.other_hits as f64 / self.others.max(1) as f64]
    }

    /// The mean of the rule's recall and its specificity.
    pub(crate) fn quality(self) -> f64 {
        let [own, others] = self.shares();
        (own + 1.0 - others) / 2.0
    }

    /// Whether the condition is almost enough, by itself, to predict the class.
    pub(super) fn is_shortcut(self) -> bool {
        self.own.min(self.others) >= FEWEST_MESSAGES && self.quality() >= LEAST_QUALITY
    }

    /// Whether it holds for almost none of the other classes, and for more than `least_share` of
    /// this one by two standard errors.
    pub(super) fn is_peculiar_to_class(self, least_share: f64) -> bool {
        let [own, others] = self.shares();
        let is_beyond_chance = own * self.own.min(self.others) as f64 >= FEWEST_MESSAGES as f64;
        let at_least = own - 2.0 * (own * (1.0 - own) / self.own as f64).sqrt();
        is_beyond_chance && at_least >= least_share && own >= CONTRAST * others
    }
}

/// "A message is of the tally's class when it has `condition`."
pub(crate) struct Rule {
    pub(crate) condition: String,
    pub(crate) tally: Tally,
}

impl Rule {
    pub(crate) fn describe(&self, dataset: &Dataset) -> String {
        let ([own, others], label) =
            (self.tally.shares().map(percent), &dataset.labels()[self.tally.class]);
        format!(
            "{own} of the \"{label}\" messages have {}, and {others} of the others",
            self.condition
        )
    }
}

/// The best first, and of equals the one that is quickest to read.
pub(super) fn ranked(rules: impl IntoIterator<Item = Rule>) -> Vec<Rule> {
    let mut rules = Vec::from_iter(rules);
    rules.sort_by(|a, b| {
        let by_length =
            || (a.condition.len(), &a.condition).cmp(&(b.condition.len(), &b.condition));
        b.tally.quality().total_cmp(&a.tally.quality()).then_with(by_length)
    });
    rules
}
