//! Whether a model would rely on possible markers, and on which. The trial is always the same:
//! `linear` on fixed folds of a fixed sample. So one corpus has the same markers at every seed, and for
//! every classifier. Like most models `linear` weighs words, where a nearest neighbour only counts them.

use foldhash::HashSet;
use itertools::{Itertools, izip};
use rayon::prelude::*;
use spamlab_classifier::{Classifier, Model};
use spamlab_corpus::Message;
use spamlab_splitter::Dataset;

use super::marker_search::{LEAST_SHARE, LONG_PASSAGE};
use super::markers::Markers;
use super::rule::Rule;
use super::sample;
use crate::Price;

const FOLDS: usize = 2;
/// Taking any common text out costs a little. A fall matters from this much of one label's recall.
const LEAST_FALL: f64 = 0.1;

/// The fewest of the `possible` markers that account for what they add to a score, and what they
/// add. `None` if they do not matter. One that decides a label by itself always matters.
pub(crate) fn those_that_matter(dataset: &Dataset, possible: &Markers) -> Option<(Markers, Price)> {
    let strongest = &possible.found[0];
    let is_decisive = strongest.tally.is_shortcut();
    let trial = Trial::new(dataset)?;
    // Most mail is judged well without them, which saves judging it as it is.
    let all_right = vec![true; trial.rows.len()];
    if !is_decisive && trial.fall(&all_right, &trial.without(possible, &all_right)) < LEAST_FALL {
        return None;
    }
    let as_it_is = trial.judge(|message| Some(message.clone()), &all_right);
    let without_any = trial.without(possible, &as_it_is);
    let price = Price::of_verdicts(&as_it_is, &without_any);
    if !(is_decisive || price.exceeds_noise && trial.fall(&as_it_is, &without_any) >= LEAST_FALL) {
        return None;
    }

    // A label's own stock phrases are among the possible markers too, and should stay in the mail.
    let only = |keep: &dyn Fn(&Rule) -> bool| {
        Markers::of(possible.found.iter().filter(|rule| keep(rule)).cloned().collect())
    };
    let is_common = |rule: &Rule| rule.tally.recall() >= LEAST_SHARE;
    let fewer = [
        only(&|rule| rule.condition == strongest.condition || rule.tally.is_shortcut()),
        only(&is_common),
        only(&|rule| is_common(rule) || rule.condition.len() >= LONG_PASSAGE),
    ];
    let is_enough = |markers: &Markers| {
        trial.fall(&trial.without(markers, &as_it_is), &without_any) < LEAST_FALL / 2.0
    };
    Some((fewer.into_iter().flatten().find(is_enough).unwrap_or_else(|| possible.clone()), price))
}

/// Its lists of booleans say whether the verdict on each of `rows` is right.
struct Trial<'a> {
    dataset: &'a Dataset,
    rows: Vec<usize>,
    /// Each fold's places in `rows`, and the model that learned from the other places.
    folds: Vec<(Vec<usize>, Model)>,
}

impl Trial<'_> {
    fn new(dataset: &Dataset) -> Option<Trial<'_>> {
        let rows = sample::with_variants(dataset);
        // Families are numbered in the order of a hash, so this is as good as a shuffle.
        let families = dataset.families();
        let fold_of = |row: usize| families.of(row) % FOLDS;
        let sampled: HashSet<usize> = rows.iter().copied().collect();
        let sampled = dataset.train_on_all().only(|row| sampled.contains(&row))?;
        let fold = |fold: usize| {
            let model = Model::fit(&Classifier::Linear, &sampled.only(|row| fold_of(row) != fold)?);
            Some((rows.iter().positions(|&row| fold_of(row) == fold).collect(), model))
        };
        let folds = (0..FOLDS).into_par_iter().map(fold).collect::<Option<_>>()?;
        Some(Trial { dataset, rows, folds })
    }

    fn without(&self, markers: &Markers, before: &[bool]) -> Vec<bool> {
        self.judge(|message| markers.removed_from(message), before)
    }

    /// Judges the messages that `alter` gives. The others are as they were `before`.
    fn judge(
        &self,
        alter: impl Fn(&Message) -> Option<Message> + Sync,
        before: &[bool],
    ) -> Vec<bool> {
        let judge_fold = |(places, model): &(Vec<usize>, Model)| {
            let altered =
                |&place: &usize| Some((place, alter(&self.dataset.messages()[self.rows[place]])?));
            let (places, messages): (Vec<_>, Vec<_>) = places.iter().filter_map(altered).unzip();
            places.into_iter().zip(model.classify(&messages, None))
        };
        let mut is_right = before.to_vec();
        for (place, verdict) in self.folds.par_iter().flat_map_iter(judge_fold).collect::<Vec<_>>()
        {
            is_right[place] = verdict.class == self.dataset.class(self.rows[place]);
        }
        is_right
    }

    /// The sum of the falls in each label's recall.
    fn fall(&self, from: &[bool], to: &[bool]) -> f64 {
        let sizes = self.dataset.label_counts(&self.rows);
        let falls = izip!(&self.rows, from, to).map(|(&row, &from, &to)| {
            (f64::from(from) - f64::from(to)) / sizes[self.dataset.class(row)] as f64
        });
        falls.sum()
    }
}
