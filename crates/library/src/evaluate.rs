//! Scores a learner: on a split of our own, on a given one, or online.

use std::sync::Arc;

use spamlab_advice::{Setting, advice};
use spamlab_classifier::{Effort, Learner};
use spamlab_evaluator::{Recipe, Warning, evaluate_splits, leaky, learning_curve};
use spamlab_report::Setup;
use spamlab_splitter::{By, Job, Seen, Sizes, Split, Test};

use crate::evaluation::{Basis, Scored};
use crate::mistakes::Models;
use crate::{Copies, Error, Evaluation, Mail, Options, Result, setup};

/// Trains [`Options::classifier`], and scores it on mail that it has not seen.
///
/// A corpus is split as the options say: by default a fifth is held out, with near copies kept
/// together. A given split is taken as it is, and [`Options::copies`] says what to do if it leaks.
pub fn evaluate(mail: &Mail, options: &Options) -> Result<Evaluation> {
    if options.online {
        online(mail, options)
    } else {
        let effort = Effort::of(Some(options.classifier), mail.dataset());
        on_splits(options.classifier, effort, mail, options, Models::Refitted)
    }
}

/// As [`evaluate`], for a classifier of your own. It is fitted afresh for each fold.
pub fn evaluate_learner(
    learner: impl Learner,
    mail: &Mail,
    options: &Options,
) -> Result<Evaluation> {
    on_splits(learner, Effort::of(None, mail.dataset()), mail, options, |_, _| Models::Gone)
}

fn on_splits<L: Learner>(
    learner: L,
    effort: Effort,
    mail: &Mail,
    options: &Options,
    models: impl FnOnce(Recipe<L>, Vec<Split>) -> Models,
) -> Result<Evaluation> {
    let (recipe, measures) = (options.recipe(learner)?, options.measures()?);
    let scoring = options.folds.unwrap_or(1) as f64 * effort.split();
    // Its samples add up to twice the training side, and each is also scored on itself.
    let curve = if options.learning_curve { 5.0 * scoring } else { 0.0 };
    let (plan, job) = Plan::new(mail, options.folds, options, scoring + curve)?;
    job.step(scoring);
    let answers = plan.score(&recipe)?;
    let mut report = answers.report(&measures);
    report.warnings.extend(plan.rate_too_fine(&recipe));
    if options.learning_curve {
        job.step(curve);
        report.learning_curve = learning_curve(&recipe, &plan.splits, options.seed)?;
    }
    let mut setup = plan.setup;
    setup.classifier = Some(recipe.learner.name());
    Ok(Evaluation { setup, report, basis: Basis::Ours(answers, models(recipe, plan.splits)) })
}

fn online(mail: &Mail, options: &Options) -> Result<Evaluation> {
    let has_split =
        mail.given_split().is_some() || options.folds.is_some() || options.test_size.is_some();
    if has_split || options.learning_curve || options.max_false_positive_rate.is_some() {
        return Err(Error::usage(advice![
            Setting::Online,
            " makes no split, so it takes none, and has no learning curve or validation folds",
        ]));
    }
    let (dataset, positive) = (mail.dataset(), options.positive.as_ref());
    let answers =
        leaky::online(dataset, options.classifier, positive, options.checked_threshold()?)?;
    let mut setup = setup::of_dataset(dataset, options);
    setup.classifier = Some(options.classifier.name());
    setup.online = true;
    setup.lacking = dataset.lacking(&By::Time);
    let report = answers.report(&options.measures()?);
    Ok(Evaluation { setup, report, basis: Basis::Ours(Box::new(answers), Models::Gone) })
}

/// The splits that learners are to be scored on.
pub(crate) struct Plan {
    pub(crate) splits: Vec<Split>,
    pub(crate) setup: Setup,
    may_leak: bool,
}

impl Plan {
    /// Without `folds`, a corpus is split once. The job has the effort of `scoring` left.
    pub(crate) fn new<'a>(
        mail: &'a Mail,
        folds: Option<usize>,
        options: &Options,
        scoring: f64,
    ) -> Result<(Plan, Job<'a>)> {
        if options.online {
            let cause = " is for evaluating one built-in classifier";
            return Err(Error::usage(advice![Setting::Online, cause]));
        }
        let (dataset, by, seed) = (mail.dataset(), &options.by, options.seed);
        let effort = Effort::of(None, dataset);
        let checks = folds.unwrap_or(1) as f64 * effort.check();
        let job = dataset.job("evaluating", effort.groups() + checks + scoring);
        job.step(effort.groups());
        dataset.groups();
        job.step(checks);
        if let Some(given) = mail.given_split() {
            mail.require_test_labels()?;
            let mut setup = setup::of_dataset(dataset, options);
            setup.split_fingerprint = Some(given.fingerprint());
            let mut split = given.clone();
            split.test = to_score(&given.test, given.train.seen(), options);
            setup.dropped_copies = given.test.len() - split.test.len();
            let may_leak = options.copies == Copies::Allow;
            return Ok((Plan { splits: vec![split], setup, may_leak }, job));
        }
        let splits = match (folds, options.test_size) {
            (None, _) => {
                dataset.split(by, Sizes::test(options.test_share()), seed).map(|one| vec![one])
            }
            (Some(folds), None) => dataset.folds(by, folds, seed),
            (Some(_), Some(_)) => {
                let both =
                    advice!["give ", Setting::Folds, " or ", Setting::TestSize, ", not both"];
                return Err(Error::usage(both));
            }
        };
        let splits = splits.map_err(|error| mail.own(error))?;
        let setup = setup::of_splits(dataset, &splits, options);
        Ok((Plan { splits, setup, may_leak: *by == By::Random }, job))
    }

    pub(crate) fn rate_too_fine(&self, recipe: &Recipe<impl Learner>) -> Option<Warning> {
        self.splits.iter().find_map(|split| recipe.rate_too_fine(&split.train))
    }

    pub(crate) fn score(&self, recipe: &Recipe<impl Learner>) -> Result<Scored> {
        Ok(if self.may_leak {
            Box::new(leaky::evaluate_splits(recipe, &self.splits)?)
        } else {
            Box::new(evaluate_splits(recipe, &self.splits)?)
        })
    }
}

/// Applies [`Copies::Drop`]. If that would leave nothing, the test set stays whole and is refused.
pub(crate) fn to_score(test: &Test, seen: &Arc<Seen>, options: &Options) -> Test {
    let clean = (options.copies == Copies::Drop).then(|| test.without_copies_in(seen));
    clean.filter(|clean| !clean.is_empty()).unwrap_or_else(|| test.clone())
}
