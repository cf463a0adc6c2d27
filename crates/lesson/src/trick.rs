//! Copies ever more of the test set into training, and scores each model twice.

use serde::Serialize;
use spamlab_classifier::Repeated;
use spamlab_common::Random;
use spamlab_evaluator::{Error, Recipe, leaky};
use spamlab_leakage::{PictureDot, picture};
use spamlab_splitter::Split;
use ts_rs::TS;

const STEPS: usize = 10;

#[derive(Serialize, TS)]
pub(super) struct Trick {
    test_messages: usize,
    sealed_messages: usize,
    /// From nothing copied to everything.
    steps: Vec<CopyingStep>,
}

/// With the accuracy on the test mail and on the sealed mail.
#[derive(Serialize, TS)]
struct CopyingStep {
    copied: usize,
    test: f64,
    sealed: f64,
    picture: Vec<PictureDot>,
}

impl Trick {
    /// The split's validation side is the sealed mail. Making the split showed that it has no near
    /// copy on either other side.
    pub(super) fn of(split: &Split, recipe: &Recipe<Repeated>, seed: u64) -> Result<Trick, Error> {
        let sealed = split.validation.as_ref().ok_or(Error::Empty)?;
        let mut to_copy = split.test.rows().to_vec();
        Random::new(seed, "trick").shuffle(&mut to_copy);
        let steps = STEPS.min(to_copy.len());
        let step = |step: usize| {
            let copied = to_copy.len() * step / steps;
            let dataset = split.dataset();
            let rows = [split.train.rows(), &to_copy[..copied]].concat();
            let training = dataset.train_on_all().only(dataset.is_among(&rows));
            let training = training.ok_or(Error::Empty)?;
            let model = recipe.fit(&training)?;
            Ok(CopyingStep {
                copied,
                test: leaky::unchecked(&model, &split.test)?.accuracy(),
                sealed: leaky::unchecked(&model, sealed)?.accuracy(),
                picture: picture(recipe, &training, &split.test)?,
            })
        };
        Ok(Trick {
            test_messages: split.test.len(),
            sealed_messages: sealed.len(),
            steps: (0..=steps).map(step).collect::<Result<_, Error>>()?,
        })
    }
}
