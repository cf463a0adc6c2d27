//! The splits that learners are to be scored on.

use std::sync::Arc;

use spamlab_classifier::{Learner, Model};
use spamlab_common::{Setting, advice};
use spamlab_evaluator::{
    MeasureSettings, Recipe, Report, Setup, Warning, evaluate_splits_then, leaky,
};
use spamlab_leakage::{Oversampling, Suspects};
use spamlab_splitter::{By, Dataset, Seen, Sizes, Split, SplitError, Test};

use super::evaluation::AnyAnswers;
use super::setup;
use crate::door::plan::{Plan, Testing};
use crate::jobs::host;
use crate::{Copies, Error, Mail, Result};

pub(crate) struct Splits {
    pub list: Vec<Split>,
    pub setup: Setup,
    may_leak: bool,
    suspects: Suspects,
    measures: MeasureSettings,
    /// Says that oversampling was undone, if it was.
    undoing: Option<Warning>,
}

/// One learner's results.
pub(super) struct LearnerResults {
    pub answers: AnyAnswers,
    pub report: Report,
    /// For training and classifying alone, where there is a clock.
    pub seconds: Option<f64>,
}

impl Splits {
    pub(crate) fn new(mail: &Mail, plan: &Plan) -> Result<Splits> {
        mail.require_test_labels()?;
        let dataset = mail.dataset();
        // Found here, so that the two threads below do not each search for them.
        dataset.families();
        let may_leak = match &plan.testing {
            Testing::HoldOut { by, .. } | Testing::Folds { by, .. } => *by == By::Random,
            Testing::Given(copies) => *copies == Copies::Allow,
            Testing::Online => {
                return Err(Error::usage(advice![
                    Setting::Online,
                    " is for evaluating one built-in classifier"
                ]));
            }
        };
        let divide = || match mail.given_split() {
            Some(given) => Ok(take_given(given, plan)),
            None => make(dataset, may_leak, plan),
        };
        let (divided, suspects) = rayon::join(divide, || Suspects::among(dataset));
        let (list, setup, undoing) = divided.map_err(|error| mail.with_rerun_command(error))?;
        Ok(Splits { list, setup, may_leak, undoing, suspects, measures: plan.measures() })
    }

    /// For the progress bar, this is the learner at `place` among `learners`.
    pub(super) fn score<L: Learner>(
        &self,
        recipe: &Recipe<L>,
        place: usize,
        learners: usize,
    ) -> Result<LearnerResults> {
        let (steps, first) = (learners * self.list.len(), place * self.list.len() + 1);
        let splits = self.list.iter().zip(first..).map(|(split, step)| {
            if steps > 1 {
                split.dataset().progress().stage("scoring", step, steps);
            }
            split
        });
        let (mut risks, mut checking) = (self.suspects.check(recipe.learner.columns_read()), 0.0);
        let check = |model: &Model<L::Predictor>, split: &Split| {
            checking += host::timed(|| risks.add_fold(model, split)).1.unwrap_or_default();
        };
        let (answers, seconds) = host::timed(|| -> Result<AnyAnswers> {
            Ok(if self.may_leak {
                Box::new(leaky::evaluate_splits_then(recipe, splits, check)?)
            } else {
                Box::new(evaluate_splits_then(recipe, splits, check)?)
            })
        });
        let answers = answers?;
        let mut report = risks.report(&answers, &self.measures);
        report.warnings.extend(self.undoing.clone());
        report
            .warnings
            .extend(self.list.iter().find_map(|split| recipe.rate_too_fine(&split.train)));
        Ok(LearnerResults { answers, report, seconds: seconds.map(|seconds| seconds - checking) })
    }
}

/// The splits, their record, and any warning that oversampling was undone.
type Divided = (Vec<Split>, Setup, Option<Warning>);

fn take_given(given: &Split, plan: &Plan) -> Divided {
    let mut setup = setup::of_dataset(given.dataset(), plan);
    setup.split_fingerprint = Some(given.fingerprint());
    let test = to_score(&given.test, given.train.seen(), plan.copies);
    setup.dropped_copies = given.test.len() - test.len();
    (vec![Split { test, ..given.clone() }], setup, None)
}

fn make(dataset: &Dataset, may_leak: bool, plan: &Plan) -> Result<Divided, SplitError> {
    // A random split is asked for to see what the usual mistakes give.
    let oversampling = Oversampling::find(dataset, None).filter(|_| !may_leak);
    let (kept, undoing) = oversampling.map(|found| found.undone()).unzip();
    let kept = kept.unwrap_or_else(|| dataset.select(|_| true));
    let splits = match &plan.testing {
        Testing::HoldOut { by, share } => vec![kept.split(by, Sizes::test(*share), plan.seed)?],
        Testing::Folds { by, count } => kept.folds(by, *count, plan.seed)?,
        Testing::Online | Testing::Given(_) => unreachable!("these make no split"),
    };
    let setup = setup::of_splits(dataset, &splits, plan);
    Ok((splits, setup, undoing))
}

/// Applies [`Copies::Drop`]. If that would leave nothing, the test set stays whole and is refused.
pub(super) fn to_score(test: &Test, seen: &Arc<Seen>, copies: Copies) -> Test {
    let clean = (copies == Copies::Drop).then(|| test.without_copies_in(seen));
    clean.filter(|clean| !clean.is_empty()).unwrap_or_else(|| test.clone())
}
