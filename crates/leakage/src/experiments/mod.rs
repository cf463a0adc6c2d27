//! Each file commits one mistake on purpose, then does the same thing properly.

mod any_learner;
mod balanced_test;
mod best_of_many;
mod context;
mod design;
mod earlier_verdict;
mod future;

mod near_copies;
mod oversampling;
mod peeking_ties;
mod same_senders;
mod training_data;
mod weighted;
mod word_selection;
mod word_statistics;

use any_learner::AnyLearner;
use context::{ExperimentContext, Measurement};
use design::ALL_MAIL;
pub use design::Design;

use serde::Serialize;
use spamlab_classifier::{Classifier, Learner, Predictor, Repeated, Training};
use spamlab_common::Advice;
use spamlab_corpus::Fingerprint;
use spamlab_evaluator::{Error, Recipe};
use spamlab_splitter::Dataset;
use ts_rs::TS;

use crate::folds::{FOLDS, REPEATS};
use crate::{Unsupported, sampling};

const DESIGNS: [Design; 11] = [
    training_data::DESIGN,
    near_copies::DESIGN,
    oversampling::DESIGN,
    word_selection::DESIGN,
    earlier_verdict::DESIGN,
    future::DESIGN,
    same_senders::DESIGN,
    best_of_many::DESIGN,
    peeking_ties::DESIGN,
    balanced_test::DESIGN,
    word_statistics::DESIGN,
];

/// The experiments, as run on one corpus.
#[derive(Debug, Serialize, TS)]
pub struct Leaks {
    /// The name of the classifier that they used.
    pub classifier: String,
    /// The size of the corpus.
    pub messages: usize,
    /// The size of the sample that they were run on, if that is not all of the corpus.
    #[serde(skip_serializing_if = "Option::is_none", default)]
    pub sampled_messages: Option<usize>,
    /// The fingerprint of the corpus.
    pub fingerprint: Fingerprint,
    /// The seed of the first repeat.
    pub seed: u64,
    /// The similarity from which messages counted as near copies.
    pub similarity: f64,
    /// In the order of [`Leaks::names`].
    pub leaks: Vec<Experiment>,
    /// Whether the classifier is a built-in one without neighbours. Two experiments then use another.
    #[serde(skip)]
    pub lacks_neighbours: bool,
}

/// One leak and its effect on the score. The figures are those of [`crate::Price`], or `None` if skipped.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Experiment {
    /// What was done.
    #[serde(flatten)]
    pub design: Design,
    /// How to do it right.
    pub remedy: Advice,
    /// The score with the mistake.
    pub leaky: Option<f64>,
    /// The score without it.
    pub honest: Option<f64>,
    /// `leaky` minus `honest`.
    pub gap: Option<f64>,
    /// Twice the standard deviation of the gap.
    pub noise: Option<f64>,
    /// Whether the gap is larger than the noise.
    pub exceeds_noise: bool,
    /// How many times it was run, each with another seed.
    pub repeats: usize,
    /// Why this corpus cannot support it.
    #[serde(skip_serializing_if = "Option::is_none", default)]
    pub skipped: Option<String>,
    /// What else this run measured, and how it was set up. They never quote mail.
    pub notes: Vec<String>,
}

impl Leaks {
    /// The name of each experiment.
    pub fn names() -> impl Iterator<Item = &'static str> {
        DESIGNS.iter().map(|design| design.name)
    }

    /// Runs every experiment, or the one named `only`.
    pub fn run(
        dataset: &Dataset,
        recipe: &Recipe<Classifier>,
        seed: u64,
        only: Option<&str>,
    ) -> Result<Leaks, Error> {
        // The others score all the mail quickly enough.
        let is_slow = recipe.learner == Classifier::Linear;
        let sample = if is_slow { sampling::of_large(dataset, recipe.learner, seed) } else { None };
        let repeated = Repeated::new(recipe.learner, sample.as_ref().unwrap_or(dataset));
        Leaks::run_searched(dataset, sample.as_ref(), &recipe.with(repeated), seed, only)
    }

    /// The same for a learner that may already have searched the `sample`, or else the dataset.
    pub fn run_searched(
        dataset: &Dataset,
        sample: Option<&Dataset>,
        recipe: &Recipe<Repeated>,
        seed: u64,
        only: Option<&str>,
    ) -> Result<Leaks, Error> {
        let recipe = recipe.with(AnyLearner::BuiltIn(&recipe.learner));
        Leaks::run_any(dataset, sample, &recipe, seed, only)
    }

    /// The same for a learner of your own. Experiments that change its internals are skipped.
    pub fn run_learner<L: Learner<Predictor: 'static>>(
        dataset: &Dataset,
        recipe: &Recipe<L>,
        seed: u64,
        only: Option<&str>,
    ) -> Result<Leaks, Error> {
        let learn = |training: &Training| -> Box<dyn Predictor> {
            Box::new(recipe.learner.learn_from(training))
        };
        let learner = AnyLearner::Custom { name: &recipe.learner.name(), learn: &learn };
        Leaks::run_any(dataset, None, &recipe.with(learner), seed, only)
    }

    fn run_any(
        dataset: &Dataset,
        sample: Option<&Dataset>,
        recipe: &Recipe<AnyLearner>,
        seed: u64,
        only: Option<&str>,
    ) -> Result<Leaks, Error> {
        let context = ExperimentContext::new(sample.unwrap_or(dataset), recipe, seed)?;
        let chosen =
            DESIGNS.into_iter().filter(|design| only.is_none_or(|name| name == design.name));
        let steps = chosen.clone().count();
        let mut leaks = Vec::new();
        for (design, step) in chosen.zip(1..) {
            dataset.progress().stage("running the experiments", step, steps);
            leaks.push(Experiment::run(design, &context));
        }

        Ok(Leaks {
            classifier: recipe.learner.name(),
            messages: dataset.size(),
            sampled_messages: sample.map(Dataset::size),
            fingerprint: dataset.corpus().fingerprint(),
            seed,
            similarity: dataset.settings().similarity.into(),
            leaks,
            lacks_neighbours: !matches!(
                recipe.learner.classifier(),
                None | Some(Classifier::Neighbours { .. })
            ),
        })
    }
}

impl Experiment {
    /// Whether the mistake raised the score by more than the noise.
    pub fn inflates(&self) -> bool {
        self.exceeds_noise && self.gap > Some(0.0)
    }

    fn run(design: Design, context: &ExperimentContext) -> Experiment {
        let (price, notes, skipped) =
            match context.require_enough_mail().and_then(|()| (design.run)(context)) {
                Ok(Measurement { price, note }) => (Some(price), vec![note], None),
                Err(Unsupported(reason)) => (None, Vec::new(), Some(reason)),
            };
        Experiment {
            design,
            remedy: (design.remedy)(),
            leaky: price.map(|price| price.leaky),
            honest: price.map(|price| price.honest),
            gap: price.map(|price| price.gap),
            noise: price.map(|price| price.noise),
            exceeds_noise: price.is_some_and(|price| price.exceeds_noise),
            repeats: price.map_or(0, |price| price.repeats),
            skipped,
            notes,
        }
    }
}
