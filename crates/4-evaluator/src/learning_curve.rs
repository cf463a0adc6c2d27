use spamlab_classifier::Learner;
use spamlab_splitter::Split;

use crate::{CurveStep, Error, Recipe, leaky};

const SHARES: [f64; 6] = [0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0];
/// A smaller sample says nothing, and has no room for validation folds.
const FEWEST_MESSAGES: f64 = 12.0;

/// Trains on ever larger samples of each split's training side, and tests on its whole test side.
/// The held-out score has leaks only if the splits do.
pub fn learning_curve<L: Learner>(
    recipe: &Recipe<L>,
    splits: &[Split],
    seed: u64,
) -> Result<Vec<CurveStep>, Error> {
    let smallest = splits.iter().map(|split| split.train.len()).min().ok_or(Error::Empty)?;
    let step = |share: f64| {
        let mut size = 0;
        let mut training = 0.0;
        let mut right = 0;
        let mut tested = 0;
        for split in splits {
            let sample = split.train.sample(share, seed);
            let model = recipe.fit(&sample)?;
            size += sample.len();
            training += leaky::on_training(&model, &sample)?.accuracy();
            right += leaky::evaluate(&model, &split.test)?.correct();
            tested += split.test.len();
        }
        Ok(CurveStep {
            training_messages: size / splits.len(),
            training_accuracy: training / splits.len() as f64,
            held_out_accuracy: right as f64 / tested as f64,
        })
    };
    let steps = SHARES
        .into_iter()
        .filter(|&share| share == 1.0 || share * smallest as f64 >= FEWEST_MESSAGES);
    // A small sample may hold too few of a label to choose a threshold on.
    steps.map(step).filter(|step| !matches!(step, Err(Error::Validation(_)))).collect()
}
