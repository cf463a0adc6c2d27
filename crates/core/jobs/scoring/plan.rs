//! The splits that learners are to be scored on.

use std::sync::Arc;

use spamlab_advice::{Setting, advice};
use spamlab_classifier::Learner;
use spamlab_evaluator::{Recipe, Setup, Warning, evaluate_splits, leaky};
use spamlab_splitter::{By, Seen, Sizes, Split, Test};

use super::evaluation::Scored;
use super::setup;
use crate::{Copies, Error, Mail, Options, Result};

pub(super) struct Plan {
    pub splits: Vec<Split>,
    pub setup: Setup,
    may_leak: bool,
}

impl Plan {
    /// Without `folds`, a corpus is split once.
    pub(super) fn new(mail: &Mail, folds: Option<usize>, options: &Options) -> Result<Plan> {
        options.check()?;
        if options.online {
            return Err(Error::usage(advice![
                Setting::Online,
                " is for evaluating one built-in classifier"
            ]));
        }
        let (dataset, by, seed) = (mail.dataset(), &options.by, options.seed);
        if let Some(given) = mail.given_split() {
            mail.require_test_labels()?;
            let mut setup = setup::of_dataset(dataset, options);
            setup.split_fingerprint = Some(given.fingerprint());
            let mut split = given.clone();
            split.test = to_score(&given.test, given.train.seen(), options);
            setup.dropped_copies = given.test.len() - split.test.len();
            return Ok(Plan {
                splits: vec![split],
                setup,
                may_leak: options.copies == Copies::Allow,
            });
        }
        let splits = match folds {
            None => dataset.split(by, Sizes::test(options.test_share()), seed).map(|one| vec![one]),
            Some(folds) => dataset.folds(by, folds, seed),
        };
        let splits = splits.map_err(|error| mail.with_rerun_command(error))?;
        Ok(Plan {
            setup: setup::of_splits(dataset, &splits, options),
            splits,
            may_leak: *by == By::Random,
        })
    }

    pub(super) fn rate_too_fine(&self, recipe: &Recipe<impl Learner>) -> Option<Warning> {
        self.splits.iter().find_map(|split| recipe.rate_too_fine(&split.train))
    }

    /// For the progress bar, this is the learner at `place` among `learners`.
    pub(super) fn score(
        &self,
        recipe: &Recipe<impl Learner>,
        place: usize,
        learners: usize,
    ) -> Result<Scored> {
        let (steps, first) = (learners * self.splits.len(), place * self.splits.len() + 1);
        let splits = self.splits.iter().zip(first..).map(|(split, step)| {
            if steps > 1 {
                split.dataset().progress().stage("scoring", step, steps);
            }
            split
        });
        Ok(match self.may_leak {
            true => Box::new(leaky::evaluate_splits(recipe, splits)?),
            false => Box::new(evaluate_splits(recipe, splits)?),
        })
    }
}

/// Applies [`Copies::Drop`]. If that would leave nothing, the test set stays whole and is refused.
pub(crate) fn to_score(test: &Test, seen: &Arc<Seen>, options: &Options) -> Test {
    let clean = (options.copies == Copies::Drop).then(|| test.without_copies_in(seen));
    clean.filter(|clean| !clean.is_empty()).unwrap_or_else(|| test.clone())
}
