//! Honest scoring. It refuses a test message that the model has seen, or a near copy of one.

use std::ops::Deref;

use spamlab_classifier::{Learner, Model, Predictor};
use spamlab_splitter::{Seen, Split, Test};

use crate::{Answers, Error, Leak, Recipe};

/// Verdicts on mail that is checked to be new to the model.
pub struct HeldOut(Answers);

impl Deref for HeldOut {
    type Target = Answers;

    fn deref(&self) -> &Answers {
        &self.0
    }
}

/// Scores a model on test mail. It is [`Error::Leak`] if the model has seen any of it, or a near
/// copy.
pub fn evaluate<P: Predictor>(model: &Model<P>, test: &Test) -> Result<HeldOut, Error> {
    require_unseen(test, model.seen())?;
    Answers::of(model, test, std::iter::repeat(false)).map(HeldOut)
}

/// Fits and scores on each split of one dataset, and pools the verdicts.
pub fn evaluate_splits<'a>(
    recipe: &Recipe<impl Learner>,
    splits: impl IntoIterator<Item = &'a Split>,
) -> Result<HeldOut, Error> {
    let fold = |split: &Split| evaluate_splits_then(recipe, [split], |_, _| ());
    match recipe.learner.fits_folds_at_once() {
        true => Answers::pooled_at_once(splits, |split| Ok(fold(split)?.0)).map(HeldOut),
        false => evaluate_splits_then(recipe, splits, |_, _| ()),
    }
}

/// Likewise, and hands each model to `then` before it is dropped.
pub fn evaluate_splits_then<'a, L: Learner>(
    recipe: &Recipe<L>,
    splits: impl IntoIterator<Item = &'a Split>,
    mut then: impl FnMut(&Model<L::Predictor>, &Split),
) -> Result<HeldOut, Error> {
    let fold = |split: &Split| {
        // Before fitting, which may take a while.
        require_unseen(&split.test, split.train.seen())?;
        let model = recipe.fit(&split.train)?;
        let answers = evaluate(&model, &split.test)?.0;
        then(&model, split);
        Ok(answers)
    };
    Answers::pooled(splits, fold).map(HeldOut)
}

fn require_unseen(test: &Test, seen: &Seen) -> Result<(), Error> {
    let copies = test.copies_in(seen);
    let pairs =
        test.messages().zip(copies.iter()).filter_map(|(message, &copy)| Some((message, copy?)));
    let examples =
        pairs.take(3).map(|(message, stored)| (message.id.clone(), seen.id(stored).to_owned()));
    match copies.iter().flatten().count() {
        0 => Ok(()),
        leaked_messages => Err(Error::Leak(Leak {
            leaked_messages,
            messages: test.len(),
            examples: examples.collect(),
        })),
    }
}
