//! What the experiments share.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use spamlab_evaluator::{Error, HeldOut, Recipe};
use spamlab_splitter::{Dataset, SplitError};

use super::any_learner::AnyLearner;
use crate::Price;
use crate::folds::{self, ScoredFolds};

use crate::Unsupported;

const FEWEST_GROUPS: usize = 20;

pub(super) struct ExperimentContext<'a> {
    pub(super) dataset: &'a Dataset,
    pub(super) recipe: &'a Recipe<AnyLearner<'a>>,
    pub(super) seed: u64,
    /// The positive class, or failing that the rarest.
    pub(super) sought_class: usize,
    /// Several experiments start from the same folds, so each is run once.
    separated: RefCell<HashMap<u64, Rc<ScoredFolds<HeldOut>>>>,
}

/// What one experiment found.
pub(super) struct Measurement {
    pub(super) price: Price,
    /// What else it measured, or how it was set up.
    pub(super) note: String,
}

impl<'a> ExperimentContext<'a> {
    pub(super) fn new(
        dataset: &'a Dataset,
        recipe: &'a Recipe<AnyLearner<'a>>,
        seed: u64,
    ) -> Result<ExperimentContext<'a>, Error> {
        let positive = recipe.positive_class(dataset.labels())?;
        let sought_class = positive.unwrap_or_else(|| dataset.rarest_class());
        Ok(ExperimentContext { dataset, recipe, seed, sought_class, separated: RefCell::default() })
    }

    pub(super) fn require_enough_mail(&self) -> Result<(), Unsupported> {
        if self.dataset.labels().len() < 2 {
            return Err(Unsupported("every message has the same label".into()));
        }
        let groups = self.dataset.groups().count();
        if groups < FEWEST_GROUPS {
            return Err(Unsupported(format!(
                "there are too few messages: {groups} with near copies counted once, and it takes {FEWEST_GROUPS} to tell a gap from luck"
            )));
        }
        Ok(())
    }

    /// Repeats a trial, which takes a seed and gives a leaky and an honest score.
    pub(super) fn repeat(
        &self,
        repeats: usize,
        trial: impl FnMut(u64) -> Result<(f64, f64), Unsupported>,
    ) -> Result<Price, Unsupported> {
        Price::over(repeats, self.seed, self.dataset.size(), trial)
    }

    /// Folds that keep each family on one side.
    pub(super) fn separated(&self, seed: u64) -> Result<Rc<ScoredFolds<HeldOut>>, Unsupported> {
        if let Some(known) = self.separated.borrow().get(&seed) {
            return Ok(known.clone());
        }
        let made = Rc::new(folds::separated(self.recipe, self.dataset, seed)?);
        self.separated.borrow_mut().insert(seed, made.clone());
        Ok(made)
    }

    /// A stratified sample of about `size` messages, or all of them.
    pub(super) fn sample(&self, size: usize, seed: u64) -> Result<Dataset, SplitError> {
        let share = size as f64 / self.dataset.size() as f64;
        self.dataset.of_rows(self.dataset.train_on_all().sample(share, seed).rows())
    }
}
