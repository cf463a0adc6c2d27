//! Several classifiers on the same messages.

use serde::Serialize;
use spamlab_classifier::{Classifier, Learner};
use spamlab_common::{Advice, Advise, advice};
use spamlab_evaluator::{Code, Contender, Ranking, Setup};
use spamlab_report::html;

use super::evaluation::Basis;
use super::mistakes::Models;
use super::splits::{LearnerResults, Splits};
use crate::door::plan::Plan;
use crate::{Mail, Result};

/// Several classifiers' scores. As JSON it is what the command prints.
#[derive(Serialize)]
pub struct Comparison {
    /// What was scored, and how.
    #[serde(flatten)]
    pub setup: Setup,
    /// Each classifier's report, and whether the differences are real.
    #[serde(flatten)]
    pub results: Ranking,
    /// By the classifier's name.
    #[serde(skip)]
    pub(crate) bases: Vec<(String, Basis)>,
}

impl Plan {
    pub(crate) fn compare(&self, mail: &Mail) -> Result<Comparison> {
        let splits = Splits::new(mail, self)?;
        let handled: usize =
            splits.list.iter().map(|split| split.train.len() + split.test.len()).sum();
        let (mut contenders, mut bases) = (Vec::new(), Vec::new());
        for (place, classifier) in Classifier::ALL.into_iter().enumerate() {
            let recipe = self.recipe(classifier);
            let LearnerResults { answers, report, seconds } =
                splits.score(&recipe, place, Classifier::ALL.len())?;
            let messages_per_second =
                seconds.map(|seconds| (handled as f64 / seconds.max(1e-9)).round());
            contenders.push(Contender {
                name: classifier.name(),
                report,
                messages_per_second,
                outcomes: answers.outcomes(),
            });
            let models = Models::Refitted(recipe, splits.list.clone());
            bases.push((classifier.name(), Basis::Ours(answers, models)));
        }
        let results = Ranking::of(contenders, &self.measures())?;
        Ok(Comparison { setup: splits.setup, results, bases })
    }
}

impl Comparison {
    /// The leader's warnings, which are mostly about the data, and any sign of a misread file.
    pub fn warnings(&self) -> Vec<Advice> {
        let mut warnings = Vec::new();
        let leader = &self.results.classifiers[0].report;
        for (place, ranked) in self.results.classifiers.iter().enumerate() {
            for warning in &ranked.report.warnings {
                let is_about_file =
                    matches!(warning.code, Code::ScoresReversed | Code::UnknownPrediction);
                let leaks_alone = warning.code == Code::Leaked
                    && leader.leaked_messages != ranked.report.leaked_messages;
                if place == 0 || is_about_file || leaks_alone {
                    warnings.push(advice![&ranked.name, ": ", warning.advice()]);
                }
            }
        }
        warnings
    }

    /// The comparison as one offline web page.
    pub fn page(&self, options: &html::PageSettings) -> String {
        self.report_page(options).html()
    }

    pub(crate) fn report_page(&self, options: &html::PageSettings) -> html::ReportPage<'_> {
        let cases =
            self.bases.iter().filter_map(|(name, basis)| Some((&**name, basis.to_browse()?)));
        html::comparison(&self.results, &self.setup, &cases.collect::<Vec<_>>(), options)
    }
}
