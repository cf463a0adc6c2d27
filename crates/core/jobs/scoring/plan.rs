//! The splits that learners are to be scored on.

use std::sync::Arc;

use spamlab_classifier::{Learner, Model};
use spamlab_common::{Setting, advice};
use spamlab_evaluator::{
    MeasureSettings, Recipe, Report, Setup, Warning, evaluate_splits_then, leaky,
};
use spamlab_leakage::{Oversampling, Suspects};
use spamlab_splitter::{By, Dataset, Seen, Sizes, Split, SplitError, Test};

use super::evaluation::Scored;
use super::setup;
use crate::jobs::host;
use crate::{Copies, Error, Mail, Options, Result};

pub(crate) struct Plan {
    pub splits: Vec<Split>,
    pub setup: Setup,
    may_leak: bool,
    suspects: Suspects,
    measures: MeasureSettings,
    /// Says that oversampling was undone, if it was.
    undoing: Option<Warning>,
}

/// One learner's results.
pub(super) struct Results {
    pub answers: Scored,
    pub report: Report,
    /// For training and classifying alone, where there is a clock.
    pub seconds: Option<f64>,
}

impl Plan {
    /// Without `folds`, a corpus is split once.
    pub(crate) fn new(mail: &Mail, folds: Option<usize>, options: &Options) -> Result<Plan> {
        options.check()?;
        if options.online {
            return Err(Error::usage(advice![
                Setting::Online,
                " is for evaluating one built-in classifier"
            ]));
        }
        if mail.given_split().is_some() {
            options.check_for_given_test()?;
        }
        mail.require_test_labels()?;
        // Found here, so that the two threads below do not each search for them.
        mail.dataset().groups();
        let sides = || match mail.given_split() {
            Some(given) => Ok(Sides::given(given, options)),
            None => Sides::made(mail.dataset(), folds, options),
        };
        let (sides, suspects) = rayon::join(sides, || Suspects::across_splits(mail.dataset()));
        let Sides { splits, setup, may_leak, undoing } =
            sides.map_err(|error| mail.with_rerun_command(error))?;
        Ok(Plan { splits, setup, may_leak, undoing, suspects, measures: options.measures() })
    }

    /// For the progress bar, this is the learner at `place` among `learners`.
    pub(super) fn score<L: Learner>(
        &self,
        recipe: &Recipe<L>,
        place: usize,
        learners: usize,
    ) -> Result<Results> {
        let (steps, first) = (learners * self.splits.len(), place * self.splits.len() + 1);
        let splits = self.splits.iter().zip(first..).map(|(split, step)| {
            if steps > 1 {
                split.dataset().progress().stage("scoring", step, steps);
            }
            split
        });
        let (mut risks, mut checking) = (self.suspects.check(recipe.learner.columns_read()), 0.0);
        let check = |model: &Model<L::Predictor>, split: &Split| {
            checking += host::timed(|| risks.add_fold(model, split)).1.unwrap_or_default();
        };
        let (answers, seconds) = host::timed(|| -> Result<Scored> {
            Ok(match self.may_leak {
                true => Box::new(leaky::evaluate_splits_then(recipe, splits, check)?),
                false => Box::new(evaluate_splits_then(recipe, splits, check)?),
            })
        });
        let answers = answers?;
        let mut report = risks.report(&answers, &self.measures);
        report.warnings.extend(self.undoing.clone());
        report
            .warnings
            .extend(self.splits.iter().find_map(|split| recipe.rate_too_fine(&split.train)));
        Ok(Results { answers, report, seconds: seconds.map(|seconds| seconds - checking) })
    }
}

struct Sides {
    splits: Vec<Split>,
    setup: Setup,
    may_leak: bool,
    undoing: Option<Warning>,
}

impl Sides {
    fn given(given: &Split, options: &Options) -> Sides {
        let mut setup = setup::of_dataset(given.dataset(), options);
        setup.split_fingerprint = Some(given.fingerprint());
        let split =
            Split { test: to_score(&given.test, given.train.seen(), options), ..given.clone() };
        setup.dropped_copies = given.test.len() - split.test.len();
        Sides {
            splits: vec![split],
            setup,
            may_leak: options.copies == Copies::Allow,
            undoing: None,
        }
    }

    fn made(
        dataset: &Dataset,
        folds: Option<usize>,
        options: &Options,
    ) -> Result<Sides, SplitError> {
        let (by, seed, may_leak) = (&options.by, options.seed, options.by == By::Random);
        // A random split is asked for to see what the usual mistakes give.
        let oversampling = Oversampling::find(dataset, None).filter(|_| !may_leak);
        let (kept, undoing) = oversampling.map(|found| found.undone()).unzip();
        let kept = kept.unwrap_or_else(|| dataset.select(|_| true));
        let splits = match folds {
            None => vec![kept.split(by, Sizes::test(options.test_share()), seed)?],
            Some(folds) => kept.folds(by, folds, seed)?,
        };
        Ok(Sides { setup: setup::of_splits(dataset, &splits, options), splits, may_leak, undoing })
    }
}

/// Applies [`Copies::Drop`]. If that would leave nothing, the test set stays whole and is refused.
pub(crate) fn to_score(test: &Test, seen: &Arc<Seen>, options: &Options) -> Test {
    let clean = (options.copies == Copies::Drop).then(|| test.without_copies_in(seen));
    clean.filter(|clean| !clean.is_empty()).unwrap_or_else(|| test.clone())
}
