//! How hard each message is for honest models that have not seen it.

use spamlab_classifier::{Classifier, Measure, Model};
use spamlab_evaluator::share_where;
use spamlab_splitter::{By, Dataset, Split};

use crate::Error;

const FOLDS: usize = 5;
/// They are quick, and fail in different ways.
const MODELS: [Classifier; 2] = [Classifier::Bayes, Classifier::nearest(Measure::Cosine)];

/// For each model and row: how far the true label's support is ahead of the best other's.
pub(crate) struct Difficulty([Vec<f64>; MODELS.len()]);

impl Difficulty {
    /// `rows` are scored in folds, and `later` by a model of all `rows`.
    pub(crate) fn of(
        dataset: &Dataset,
        rows: &[usize],
        later: &[usize],
        seed: u64,
    ) -> Result<Difficulty, Error> {
        let [rows, later] = [rows, later].map(|rows| dataset.select(dataset.is_among(rows)));
        let mut splits = rows.folds(&By::Similar, FOLDS, seed)?;
        splits.extend((!later.is_empty()).then(|| Split::of(rows, later)));
        Ok(Difficulty(MODELS.map(|classifier| {
            let mut leads = vec![0.0; dataset.size()];
            for Split { train, test, .. } in &splits {
                for (&row, lead) in test
                    .rows()
                    .iter()
                    .zip(Model::fit(&classifier, train).leads_of_true_labels(test))
                {
                    leads[row] = lead;
                }
            }
            leads
        })))
    }

    /// How much the two sets differ in their error rates, over all the models.
    pub(crate) fn gap(&self, first: &[usize], second: &[usize]) -> f64 {
        self.0
            .iter()
            .map(|leads| (error_rate(leads, first) - error_rate(leads, second)).abs())
            .sum()
    }

    /// Whether each model does no worse on `later`, and better by at most one standard error of a test
    /// on `sealed` messages. Mail that is harder by less than that still makes honest claims miss.
    pub(crate) fn has_no_drift(&self, older: &[usize], later: &[usize], sealed: usize) -> bool {
        self.0.iter().all(|leads| {
            let before = error_rate(leads, older);
            let after = error_rate(leads, later);
            (0.0..=(before * (1.0 - before) / sealed as f64).sqrt()).contains(&(before - after))
        })
    }
}

fn error_rate(leads: &[f64], rows: &[usize]) -> f64 {
    share_where(rows, |&row| leads[row] <= 0.0)
}
