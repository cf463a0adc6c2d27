//! Several classifiers on the same messages.

use serde::Serialize;
use spamlab_classifier::{Classifier, Learner};
use spamlab_common::{Advice, Advise, advice};
use spamlab_evaluator::{Contender, Setup, Warning};
use spamlab_report::html;

use super::evaluation::Basis;
use super::mistakes::Models;
use super::plan::{Plan, Results};
use crate::{Mail, Options, Result};

const USUAL_FOLDS: usize = 5;

/// Several classifiers' scores. As JSON it is what the command prints.
#[derive(Serialize)]
pub struct Comparison {
    /// What was scored, and how.
    #[serde(flatten)]
    pub setup: Setup,
    /// Each classifier's report, and whether the differences are real.
    #[serde(flatten)]
    pub results: spamlab_evaluator::Comparison,
    /// By the classifier's name.
    #[serde(skip)]
    pub(crate) bases: Vec<(String, Basis)>,
}

/// Scores every built-in classifier on the same folds: five, unless the options say otherwise.
pub fn compare(mail: &Mail, options: &Options) -> Result<Comparison> {
    let measures = options.measures();
    let folds = options.folds.or(options.test_size.is_none().then_some(USUAL_FOLDS));
    let plan = Plan::new(mail, folds, options)?;
    let handled: usize = plan.splits.iter().map(|split| split.train.len() + split.test.len()).sum();
    let (mut contenders, mut bases) = (Vec::new(), Vec::new());
    for (place, classifier) in Classifier::ALL.into_iter().enumerate() {
        let recipe = options.recipe(classifier);
        let Results { answers, report, seconds } =
            plan.score(&recipe, place, Classifier::ALL.len())?;
        let messages_per_second =
            seconds.map(|seconds| (handled as f64 / seconds.max(1e-9)).round());
        contenders.push(Contender {
            name: classifier.name(),
            report,
            messages_per_second,
            outcomes: answers.outcomes(),
        });
        let models = Models::Refitted(recipe, plan.splits.clone());
        bases.push((classifier.name(), Basis::Ours(answers, models)));
    }
    let results = spamlab_evaluator::Comparison::of(contenders, &measures)?;
    Ok(Comparison { setup: plan.setup, results, bases })
}

impl Comparison {
    /// The leader's warnings, which are mostly about the data, and any sign of a misread file.
    pub fn warnings(&self) -> Vec<Advice> {
        let mut warnings = Vec::new();
        for (place, standing) in self.results.classifiers.iter().enumerate() {
            for warning in &standing.report.warnings {
                let is_about_file = matches!(
                    warning,
                    Warning::ScoresReversed { .. } | Warning::UnknownPrediction { .. }
                );
                let leaks_alone = matches!(warning, Warning::Leaked { .. })
                    && self.results.classifiers[0].report.leaked_messages
                        != standing.report.leaked_messages;
                if place == 0 || is_about_file || leaks_alone {
                    warnings.push(advice![&*standing.name, ": ", warning.advice()]);
                }
            }
        }
        warnings
    }

    /// The comparison as one offline web page.
    pub fn page(&self, options: &html::PageSettings) -> String {
        let verdicts =
            self.bases.iter().filter_map(|(name, basis)| Some((&**name, basis.to_browse()?)));
        html::comparison(&self.results, &self.setup, &verdicts.collect::<Vec<_>>(), options).html()
    }
}
