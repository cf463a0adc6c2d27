//! Several classifiers on the same messages.

use std::time::Instant;

use serde::Serialize;
use spamlab_advice::{Advice, Advise, advice};
use spamlab_classifier::{Classifier, Effort, Learner};
use spamlab_evaluator::{Contender, Warning};
use spamlab_report::{Setup, html};

use crate::evaluate::Plan;
use crate::evaluation::Basis;
use crate::mistakes::Models;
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
    let measures = options.measures()?;
    let folds = options.folds.or(options.test_size.is_none().then_some(USUAL_FOLDS));
    let effort = |classifier| {
        folds.unwrap_or(1) as f64 * Effort::of(Some(classifier), mail.dataset()).split()
    };
    let (plan, job) = Plan::new(mail, folds, options, Classifier::ALL.map(effort).iter().sum())?;
    let handled: usize = plan.splits.iter().map(|split| split.train.len() + split.test.len()).sum();
    let (mut contenders, mut bases) = (Vec::new(), Vec::new());
    for classifier in Classifier::ALL {
        job.step(effort(classifier));
        let began = Instant::now();
        let recipe = options.recipe(classifier)?;
        let answers = plan.score(&recipe)?;
        let seconds = began.elapsed().as_secs_f64().max(1e-9);
        let mut contender = Contender::new(classifier.name(), &answers, &measures);
        contender.messages_per_second = Some((handled as f64 / seconds).round());
        contender.report.warnings.extend(plan.rate_too_fine(&recipe));
        contenders.push(contender);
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
                    && !self.results.classifiers[0].report.warnings.contains(warning);
                if place == 0 || is_about_file || leaks_alone {
                    warnings.push(advice![&*standing.name, ": ", warning.advice()]);
                }
            }
        }
        warnings
    }

    /// The comparison as one offline web page.
    pub fn page(&self, options: &html::Options) -> String {
        let verdicts =
            self.bases.iter().filter_map(|(name, basis)| Some((&**name, basis.to_browse()?)));
        html::comparison(&self.results, &self.setup, &verdicts.collect::<Vec<_>>(), options)
    }
}
