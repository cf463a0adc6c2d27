//! What the experiments share.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use spamlab_evaluator::{Answer, Error, HeldOut, Recipe};
use spamlab_splitter::{Dataset, SplitError};

use super::any_learner::AnyLearner;
use crate::Price;
use crate::datasets::{of_rows, rarest_class};
use crate::folds::{self, Scored};
pub(super) use crate::folds::{FOLDS, REPEATS};
use crate::unsupported::Unsupported;

const FEWEST_GROUPS: usize = 20;

pub(super) struct Lab<'a> {
    pub(super) dataset: &'a Dataset,
    pub(super) recipe: &'a Recipe<AnyLearner<'a>>,
    pub(super) seed: u64,
    positive: Option<usize>,
    /// Several experiments start from the same folds, so each is run once.
    separated: RefCell<HashMap<u64, Rc<Scored<HeldOut>>>>,
}

pub(super) struct Outcome {
    pub(super) price: Price,
    pub(super) notes: Vec<String>,
}

impl<'a> Lab<'a> {
    pub(super) fn new(
        dataset: &'a Dataset,
        recipe: &'a Recipe<AnyLearner<'a>>,
        seed: u64,
    ) -> Result<Lab<'a>, Error> {
        let positive = recipe.positive_class(dataset.labels())?;
        Ok(Lab { dataset, recipe, seed, positive, separated: RefCell::default() })
    }

    pub(super) fn require_enough_mail(&self) -> Result<(), Unsupported> {
        match self.dataset.groups().count() {
            _ if self.dataset.labels().len() < 2 => Err("every message has the same label".into()),
            groups @ ..FEWEST_GROUPS => Err(format!(
                "there are too few messages: {groups} with near copies counted once, and it takes {FEWEST_GROUPS} to tell a gap from luck"
            )),
            _ => Ok(()),
        }
        .map_err(Unsupported)
    }

    /// Repeats a trial, which takes a seed and gives a leaky and an honest score.
    pub(super) fn repeat(
        &self,
        repeats: usize,
        trial: impl FnMut(u64) -> Result<(f64, f64), Unsupported>,
    ) -> Result<Price, Unsupported> {
        Price::over(repeats, self.seed, self.dataset.messages().len(), trial)
    }

    /// Folds that keep near copies together.
    pub(super) fn separated(&self, seed: u64) -> Result<Rc<Scored<HeldOut>>, Unsupported> {
        if let Some(known) = self.separated.borrow().get(&seed) {
            return Ok(known.clone());
        }
        let made = Rc::new(folds::separated(self.recipe, self.dataset, seed)?);
        self.separated.borrow_mut().insert(seed, made.clone());
        Ok(made)
    }

    /// The positive class, or failing that the rarest.
    pub(super) fn sought_class(&self) -> usize {
        self.positive.unwrap_or_else(|| rarest_class(self.dataset))
    }

    /// A stratified sample of about `size` messages, or all of them.
    pub(super) fn sample(&self, size: usize, seed: u64) -> Result<Dataset, SplitError> {
        let share = size as f64 / self.dataset.messages().len() as f64;
        of_rows(self.dataset, self.dataset.train_on_all().sample(share.min(1.0), seed).rows())
    }
}

pub(super) fn share_right<'a>(answers: impl IntoIterator<Item = &'a Answer>) -> f64 {
    let (right, all) = answers
        .into_iter()
        .fold((0, 0), |(right, all), answer| (right + u32::from(answer.is_right()), all + 1));
    f64::from(right) / f64::from(all).max(1.0)
}
