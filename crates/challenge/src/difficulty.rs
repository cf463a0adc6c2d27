//! How hard each message is for honest models that have not seen it.

use std::collections::{HashMap, HashSet};

use spamlab_classifier::{Classifier, Measure};
use spamlab_evaluator::Recipe;
use spamlab_splitter::{By, Dataset, Split};

use crate::Error;

const FOLDS: usize = 5;
/// They are quick, and fail in different ways.
const MODELS: [Classifier; 2] = [Classifier::Bayes, Classifier::nearest(Measure::Cosine)];

/// For each model and row: how far the true label's support is ahead of the best other's.
pub(crate) struct Difficulty([HashMap<usize, f64>; MODELS.len()]);

impl Difficulty {
    /// `rows` are scored in folds, and `later` by a model of all `rows`.
    pub(crate) fn of(
        dataset: &Dataset,
        rows: &[usize],
        later: &[usize],
        seed: u64,
    ) -> Result<Difficulty, Error> {
        let [rows, later] = [rows, later].map(|rows| {
            let rows = HashSet::<&usize>::from_iter(rows);
            dataset.select(|row| rows.contains(&row))
        });
        let mut splits = rows.folds(&By::Similar, FOLDS, seed)?;
        splits.extend((!later.is_empty()).then(|| Split::of(rows, later)));
        let mut leads = MODELS.map(|_| HashMap::new());
        for (classifier, leads) in MODELS.into_iter().zip(&mut leads) {
            for Split { train, test, .. } in &splits {
                let own = Recipe::new(classifier).fit(train)?.leads_of_true_labels(test);
                leads.extend(test.rows().iter().copied().zip(own));
            }
        }
        Ok(Difficulty(leads))
    }

    /// How much the two sets differ in their error rates, over all the models.
    pub(crate) fn gap(&self, one: &[usize], other: &[usize]) -> f64 {
        let gap = |leads| (error_rate(leads, one) - error_rate(leads, other)).abs();
        self.0.iter().map(gap).sum()
    }

    /// Whether each model does as well on `later`, to within one standard error of a test on
    /// `sealed` messages.
    pub(crate) fn has_no_drift(&self, older: &[usize], later: &[usize], sealed: usize) -> bool {
        self.0.iter().all(|leads| {
            let [before, after] = [older, later].map(|rows| error_rate(leads, rows));
            let rate = before.max(after);
            (after - before).abs() <= (rate * (1.0 - rate) / sealed as f64).sqrt()
        })
    }

    /// Those of `rows` that every model gets wrong.
    pub(crate) fn hardest_first(&self, rows: &[usize]) -> Vec<usize> {
        let is_hard = |row: &usize| self.0.iter().all(|leads| leads[row] < 0.0);
        let mut hard = Vec::from_iter(rows.iter().copied().filter(is_hard));
        hard.sort_by(|a, b| self.0[0][a].total_cmp(&self.0[0][b]));
        hard
    }
}

fn error_rate(leads: &HashMap<usize, f64>, rows: &[usize]) -> f64 {
    rows.iter().filter(|row| leads[row] <= 0.0).count() as f64 / rows.len() as f64
}
