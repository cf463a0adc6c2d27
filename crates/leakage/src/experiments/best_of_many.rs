use itertools::Itertools;
use rayon::prelude::*;
use spamlab_evaluator::{Error, evaluate_splits};
use spamlab_splitter::{By, Sizes};

use super::{Design, ExperimentContext, Measurement, REPEATS};
use crate::Unsupported;

const SAMPLE: usize = 500;
const TRIES: u64 = 100;

pub(super) const DESIGN: Design = Design {
    name: "best-of-many",
    title: "Reporting the best of many tries",
    published: None,
    measure: "accuracy",
    scored_on: "small test sets",
    mistake: "Try many seeds, and report the one with the best test score.",
    remedy: || {
        "Report the mean and the spread. Choose settings inside the training set, and test once."
            .into()
    },
    why: "Each split is clean, but picking among them lets the test set shape the result. \
          The best of many is mostly luck, and luck does not carry over to new mail. Trying many \
          settings on one test set does the same.",
    run,
};

fn run(context: &ExperimentContext) -> Result<Measurement, Unsupported> {
    let price = context.repeat(REPEATS, |seed| {
        let dataset = context.sample(SAMPLE, seed)?;
        // Found once here, so that the parallel attempts do not all wait for one of them.
        dataset.families();
        let score = |attempt: u64| {
            let seed = seed.wrapping_mul(TRIES).wrapping_add(attempt);
            let split = dataset.split(&By::Similar, Sizes::test(0.2), seed)?;
            Ok(evaluate_splits(context.recipe, &[split])?.accuracy())
        };
        let attempts: Vec<Result<f64, Error>> = (0..TRIES).into_par_iter().map(score).collect();
        let scores: Vec<f64> = attempts.into_iter().try_collect()?;
        let wrong = scores.iter().copied().fold(0.0, f64::max);
        let right = scores.iter().sum::<f64>() / TRIES as f64;
        Ok((wrong, right))
    })?;
    let note = format!(
        "Each repeat splits at most {SAMPLE} messages under {TRIES} seeds: the best against the mean."
    );
    Ok(Measurement { price, note })
}
