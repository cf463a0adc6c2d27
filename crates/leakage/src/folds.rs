//! The two kinds of folds that are compared throughout: random, and with each family on one side.

use spamlab_classifier::Learner;
use spamlab_evaluator::leaky::{self, Leaky};
use spamlab_evaluator::{Error, HeldOut, Recipe, evaluate_splits};
use spamlab_splitter::{By, Dataset, Split};

use crate::Price;

/// How many folds each kind has.
pub const FOLDS: usize = 5;
/// How many seeds are tried by work on the whole corpus.
pub(crate) const REPEATS: usize = 5;

/// Folds, and the verdicts on them.
pub struct ScoredFolds<A> {
    /// One split for each fold.
    pub folds: Vec<Split>,
    /// The verdicts.
    pub answers: A,
}

/// With copies on both sides.
pub fn random(
    recipe: &Recipe<impl Learner>,
    dataset: &Dataset,
    seed: u64,
) -> Result<ScoredFolds<Leaky>, Error> {
    let folds = dataset.quick_folds(&By::Random, FOLDS, seed)?;
    Ok(ScoredFolds { answers: leaky::evaluate_splits(recipe, &folds)?, folds })
}

/// With each family on one side.
pub fn separated(
    recipe: &Recipe<impl Learner>,
    dataset: &Dataset,
    seed: u64,
) -> Result<ScoredFolds<HeldOut>, Error> {
    let folds = dataset.quick_folds(&By::Similar, FOLDS, seed)?;
    Ok(ScoredFolds { answers: evaluate_splits(recipe, &folds)?, folds })
}

/// What near copies and relatives add to the score: random against separated folds.
pub(crate) fn price_of_copies(
    recipe: &Recipe<impl Learner>,
    dataset: &Dataset,
    seed: u64,
) -> Result<Price, Error> {
    Price::over(REPEATS, seed, dataset.size(), |seed| {
        // These folds are the ones that can fail, so they come before any slow search.
        let honest = separated(recipe, dataset, seed)?.answers.accuracy();
        Ok((random(recipe, dataset, seed)?.answers.accuracy(), honest))
    })
}
