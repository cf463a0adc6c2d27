//! Scores some mail with and without possible markers. The trial is always the same: `linear` on fixed
//! folds of a fixed sample. So one corpus has the same markers at every seed, and for every classifier.
//! Like most models `linear` weighs words, where a nearest neighbour only counts them.

use itertools::{Itertools, izip};
use rayon::prelude::*;
use spamlab_classifier::{Classifier, Model};
use spamlab_corpus::Message;
use spamlab_evaluator::share_where;
use spamlab_splitter::Dataset;

use super::markers::Markers;
use super::sample;

const FOLDS: usize = 2;
/// With fewer messages, a recall is a guess.
const FEWEST_UNMARKED: usize = 10;

/// Its lists of booleans say whether the verdict on each of `messages` is right.
pub(super) struct Trial {
    messages: Dataset,
    /// The fold of each message.
    folds: Vec<usize>,
    /// For each fold, the model that learned from the others.
    models: Vec<Model>,
}

impl Trial {
    /// `None` if the mail is too little to divide.
    pub(super) fn new(dataset: &Dataset) -> Option<Trial> {
        let rows = sample::with_variants(dataset);
        // Families are numbered in the order of a hash, so this is as good as a shuffle.
        let folds = rows.iter().map(|&row| dataset.families().of(row) % FOLDS).collect();
        Trial::of(dataset.of_rows(&rows).ok()?, folds)
    }

    fn of(messages: Dataset, folds: Vec<usize>) -> Option<Trial> {
        let all = messages.train_on_all();
        let model =
            |fold| Some(Model::fit(&Classifier::Linear, &all.only(|row| folds[row] != fold)?));
        let models = (0..FOLDS).into_par_iter().map(model).collect::<Option<_>>()?;
        Some(Trial { messages, folds, models })
    }

    pub(super) fn as_it_is(&self) -> Vec<bool> {
        self.judge(|_| true)
    }

    pub(super) fn retrained_without(&self, markers: &Markers) -> Option<Vec<bool>> {
        let unmarked =
            |message: &Message| markers.removed_from(message).unwrap_or_else(|| message.clone());
        let messages = self.messages.messages().par_iter().map(unmarked).collect();
        let messages = Dataset::of(messages, self.messages.settings()).ok()?;
        Some(Trial::of(messages, self.folds.clone())?.as_it_is())
    }

    /// The most by which some label's recall is above its recall on the mail without `markers`. It sees
    /// through what removal leaves behind, such as a date. `None` if nearly all of a label has them.
    pub(super) fn lead_of_marked(&self, markers: &Markers, verdicts: &[bool]) -> Option<f64> {
        self.lead(&self.marked(markers), verdicts)
    }

    /// That lead if all the marked mail were judged rightly, which saves judging it.
    pub(super) fn most_lead_of_marked(&self, markers: &Markers) -> Option<f64> {
        let is_marked = self.marked(markers);
        self.lead(&is_marked, &self.judge(|row| !is_marked[row]))
    }

    fn marked(&self, markers: &Markers) -> Vec<bool> {
        (0..self.folds.len())
            .into_par_iter()
            .map(|row| markers.are_in(&self.messages, row))
            .collect()
    }

    fn lead(&self, is_marked: &[bool], verdicts: &[bool]) -> Option<f64> {
        let recall = |rows: &[usize]| {
            (rows.len() >= FEWEST_UNMARKED).then(|| share_where(rows, |&row| verdicts[row]))
        };
        let lead = |rows: Vec<usize>| {
            let unmarked = rows.iter().copied().filter(|&row| !is_marked[row]).collect_vec();
            if unmarked == rows { Some(0.0) } else { Some(recall(&rows)? - recall(&unmarked)?) }
        };
        let by_class = (0..verdicts.len()).into_group_map_by(|&row| self.messages.class(row));
        by_class.into_values().map(lead).fold_options(0.0, f64::max)
    }

    /// Judges the rows that are `wanted`. The others count as right.
    fn judge(&self, wanted: impl Fn(usize) -> bool + Sync) -> Vec<bool> {
        let judge_fold = |(fold, model): (usize, &Model)| {
            let part = self.messages.all().filter(|row| self.folds[row] == fold && wanted(row));
            part.rows().to_vec().into_iter().zip(model.predict(&part))
        };
        let verdicts: Vec<_> =
            self.models.par_iter().enumerate().flat_map_iter(judge_fold).collect();
        let mut is_right = vec![true; self.folds.len()];
        for (row, verdict) in verdicts {
            is_right[row] = verdict.class == self.messages.class(row);
        }
        is_right
    }

    pub(super) fn is_better_than_chance(&self, verdicts: &[bool]) -> bool {
        // By chance, the labels' recalls sum to 1.
        self.fall(verdicts, &vec![false; verdicts.len()]) >= 1.2
    }

    /// The sum of the falls in each label's recall.
    pub(super) fn fall(&self, from: &[bool], to: &[bool]) -> f64 {
        let sizes = self.messages.all().label_counts();
        let falls = izip!(self.messages.corpus().classes(), from, to)
            .map(|(&class, &from, &to)| (f64::from(from) - f64::from(to)) / sizes[class] as f64);
        falls.sum()
    }
}
