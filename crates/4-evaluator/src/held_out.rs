//! Honest scoring. It refuses a test message that the model has seen, or a near copy of one.

use derive_more::Deref;
use spamlab_classifier::{Learner, Model, Predictor};
use spamlab_splitter::{Seen, Split, Test};

use crate::{Answers, Error, Leak, Recipe, leaky};

/// Verdicts on mail that is checked to be new to the model.
#[derive(Deref)]
pub struct HeldOut(Answers);

/// Scores a model on test mail. It is [`Error::Leak`] if the model has seen any of it, or a near
/// copy.
pub fn evaluate<P: Predictor>(model: &Model<P>, test: &Test) -> Result<HeldOut, Error> {
    require_unseen(test, model.seen())?;
    Answers::of(model, test, std::iter::repeat(false), test.clusters()).map(HeldOut)
}

/// Fits and scores on each split of one dataset, and pools the verdicts.
pub fn evaluate_splits<'a>(
    recipe: &Recipe<impl Learner>,
    splits: impl IntoIterator<Item = &'a Split>,
) -> Result<HeldOut, Error> {
    Ok(HeldOut(leaky::evaluate_splits(recipe, without_leaks(splits)?)?.0))
}

/// Likewise, and hands each model to `then` before it is dropped.
pub fn evaluate_splits_then<'a, L: Learner>(
    recipe: &Recipe<L>,
    splits: impl IntoIterator<Item = &'a Split>,
    then: impl FnMut(&Model<L::Predictor>, &Split),
) -> Result<HeldOut, Error> {
    Ok(HeldOut(leaky::evaluate_splits_then(recipe, without_leaks(splits)?, then)?.0))
}

/// This check is all that honest scoring adds. It comes before fitting, which may take a while.
fn without_leaks<'a>(splits: impl IntoIterator<Item = &'a Split>) -> Result<Vec<&'a Split>, Error> {
    let check = |split: &'a Split| require_unseen(&split.test, split.train.seen()).map(|()| split);
    splits.into_iter().map(check).collect()
}

fn require_unseen(test: &Test, seen: &Seen) -> Result<(), Error> {
    let copies = test.copies_in(seen);
    let pairs =
        test.messages().zip(copies.iter()).filter_map(|(message, &copy)| Some((message, copy?)));
    let examples =
        pairs.take(3).map(|(message, stored)| (message.id.clone(), seen.id(stored).to_owned()));
    let leaked_messages = copies.iter().flatten().count();
    if leaked_messages == 0 {
        return Ok(());
    }
    Err(Error::Leak(Leak { leaked_messages, messages: test.len(), examples: examples.collect() }))
}
