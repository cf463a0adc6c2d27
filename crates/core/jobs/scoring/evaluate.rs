//! Scores a learner: on a split of our own, on a given one, or online.

use spamlab_classifier::Learner;
use spamlab_common::{Setting, advice};
use spamlab_evaluator::{Recipe, leaky, learning_curve};
use spamlab_leakage::Suspects;
use spamlab_splitter::{By, Split};

use super::evaluation::Basis;
use super::mistakes::Models;
use super::plan::{Plan, Results};
use super::setup;
use crate::{Error, Evaluation, Mail, Options, Result};

/// Trains [`Options::classifier`], and scores it on mail that it has not seen.
///
/// A corpus is split as the options say: by default a fifth is held out, with near copies kept
/// together. A given split is taken as it is, and [`Options::copies`] says what to do if it leaks.
pub fn evaluate(mail: &Mail, options: &Options) -> Result<Evaluation> {
    if options.online {
        online(mail, options)
    } else {
        on_splits(options.classifier, mail, options, Models::Refitted)
    }
}

/// As [`evaluate`], for a classifier of your own. It is fitted afresh for each fold.
pub fn evaluate_learner(
    learner: impl Learner,
    mail: &Mail,
    options: &Options,
) -> Result<Evaluation> {
    on_splits(learner, mail, options, |_, _| Models::NotKept)
}

fn on_splits<L: Learner>(
    learner: L,
    mail: &Mail,
    options: &Options,
    models: impl FnOnce(Recipe<L>, Vec<Split>) -> Models,
) -> Result<Evaluation> {
    let (recipe, plan) = (options.recipe(learner), Plan::new(mail, options.folds, options)?);
    let Results { answers, mut report, .. } = plan.score(&recipe, 0, 1)?;
    if options.learning_curve {
        report.learning_curve = learning_curve(&recipe, &plan.splits, options.seed)?;
    }
    let mut setup = plan.setup;
    setup.classifier = Some(recipe.learner.name());
    Ok(Evaluation { setup, report, basis: Basis::Ours(answers, models(recipe, plan.splits)) })
}

fn online(mail: &Mail, options: &Options) -> Result<Evaluation> {
    options.check()?;
    if mail.given_split().is_some() {
        return Err(Error::usage(advice![Setting::Online, " takes one corpus, not a split"]));
    }
    let (dataset, positive) = (mail.dataset(), options.positive.as_ref());
    let answers = leaky::online(dataset, options.classifier, positive, options.threshold)?;
    let mut setup = setup::of_dataset(dataset, options);
    setup.classifier = Some(options.classifier.name());
    setup.online = true;
    setup.lacking = dataset.lacking(&By::Time);
    let report = Suspects::among(dataset).check(Vec::new()).report(&answers, &options.measures());
    Ok(Evaluation { setup, report, basis: Basis::Ours(Box::new(answers), Models::NotKept) })
}
