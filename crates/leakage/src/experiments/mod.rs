//! Each file commits one mistake on purpose, then does the same thing properly.

mod balanced_test;
mod best_of_many;
mod design;
mod earlier_verdict;
mod future;
mod lab;
mod near_copies;
mod oversampling;
mod peeking_ties;
mod pupil;
mod same_senders;
mod training_data;
mod weighted;
mod word_selection;
mod word_statistics;

use std::sync::LazyLock;

use design::Design;
use lab::{Lab, Outcome, REPEATS};
use pupil::Pupil;
use serde::Serialize;
use spamlab_advice::{Advice, Advise};
use spamlab_classifier::{Classifier, Effort, Learner, Predictor, Repeated, Training};
use spamlab_corpus::Fingerprint;
use spamlab_evaluator::{Error, Recipe};
use spamlab_splitter::Dataset;

use crate::unsupported::Unsupported;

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

/// The remedies as text, for the field that holds one for good.
static REMEDIES: LazyLock<[String; DESIGNS.len()]> =
    LazyLock::new(|| DESIGNS.map(|design| (design.remedy)().to_string()));

/// The experiments, as run on one corpus.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Leaks {
    /// The name of the classifier that they used.
    pub classifier: String,
    /// The size of the corpus.
    pub messages: usize,
    /// The fingerprint of the corpus.
    pub fingerprint: Fingerprint,
    /// The seed of the first repeat.
    pub seed: u64,
    /// The similarity from which messages counted as near copies.
    pub similarity: f64,
    /// In the order of [`Leaks::names`].
    pub leaks: Vec<Experiment>,
}

/// One leak and what it was worth. The figures are those of [`crate::Price`], or `None` if skipped.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Experiment {
    /// Stable from release to release.
    pub name: &'static str,
    /// The mistake in a few words.
    pub title: &'static str,
    /// Its code in Kapoor and Narayanan's taxonomy, where it has one.
    pub published: Option<&'static str>,
    /// What the scores are: usually accuracy.
    pub measure: String,
    /// Two gaps can be compared where this and `measure` are the same.
    pub scored_on: &'static str,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skipped: Option<String>,
    /// What is done wrong.
    pub mistake: &'static str,
    /// How to do it right, worded in the syntax in use. [`Advise::advice`] has it as a value.
    pub remedy: &'static str,
    /// Why the mistake changes the score.
    pub why: &'static str,
    /// What else this run measured, and how it was set up. They never quote mail.
    pub notes: Vec<String>,
    #[serde(skip)]
    remedy_as_advice: fn() -> Advice,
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
        let search = match uses_separated_folds(only) {
            true => Effort::of(Some(recipe.learner), dataset).shared_search(),
            false => 0.0,
        };
        let pupil = Pupil::Ours(&Repeated::new(recipe.learner, dataset));
        Leaks::run_on(pupil, dataset, recipe, seed, only, search)
    }

    /// Runs every experiment, for a learner that has already made its search.
    pub(crate) fn run_searched(
        dataset: &Dataset,
        recipe: &Recipe<Repeated>,
        seed: u64,
    ) -> Result<Leaks, Error> {
        Leaks::run_on(Pupil::Ours(&recipe.learner), dataset, recipe, seed, None, 0.0)
    }

    /// The same for a learner of your own. Experiments that need its insides are skipped.
    pub fn run_learner<L: Learner<Predictor: 'static>>(
        dataset: &Dataset,
        recipe: &Recipe<L>,
        seed: u64,
        only: Option<&str>,
    ) -> Result<Leaks, Error> {
        let learn = |training: &Training| -> Box<dyn Predictor> {
            Box::new(recipe.learner.learn_from(training))
        };
        let pupil = Pupil::Theirs { name: &recipe.learner.name(), learn: &learn };
        Leaks::run_on(pupil, dataset, recipe, seed, only, 0.0)
    }

    /// `search` is the effort that the first folds take beyond the others.
    fn run_on(
        pupil: Pupil,
        dataset: &Dataset,
        given: &Recipe<impl Learner>,
        seed: u64,
        only: Option<&str>,
        mut search: f64,
    ) -> Result<Leaks, Error> {
        let recipe = given.with(pupil);
        let lab = Lab::new(dataset, &recipe, seed)?;
        let effort = Effort::of(pupil.classifier(), dataset);
        let job = dataset.job("running the experiments", search + Leaks::effort(effort, only));
        job.step(effort.groups());
        dataset.groups();
        if uses_separated_folds(only) && lab.require_enough_mail().is_ok() {
            for repeat in 0..REPEATS as u64 {
                job.step(std::mem::take(&mut search) + effort.shared_folds());
                // Each experiment meets any error again, and reports it.
                if lab.separated(seed.wrapping_add(repeat)).is_err() {
                    break;
                }
            }
        }
        let run = |number: usize| {
            job.step((DESIGNS[number].effort)(effort));
            Experiment::run(number, &lab)
        };
        Ok(Leaks {
            classifier: recipe.learner.name(),
            messages: dataset.messages().len(),
            fingerprint: dataset.corpus().fingerprint(),
            seed,
            similarity: dataset.settings().similarity.into(),
            leaks: chosen(only).map(run).collect(),
        })
    }

    /// About how long the experiments take, without the search that they share.
    pub(crate) fn effort(effort: Effort, only: Option<&str>) -> f64 {
        let folds = if uses_separated_folds(only) { REPEATS as f64 } else { 0.0 };
        let own: f64 = chosen(only).map(|number| (DESIGNS[number].effort)(effort)).sum();
        effort.groups() + folds * effort.shared_folds() + own
    }
}

fn chosen(only: Option<&str>) -> impl Iterator<Item = usize> {
    (0..DESIGNS.len()).filter(move |&number| only.is_none_or(|name| name == DESIGNS[number].name))
}

fn uses_separated_folds(only: Option<&str>) -> bool {
    chosen(only).any(|number| DESIGNS[number].uses_separated_folds)
}

/// Its remedy.
impl Advise for Experiment {
    fn advice(&self) -> Advice {
        (self.remedy_as_advice)()
    }
}

impl Experiment {
    fn run(number: usize, lab: &Lab) -> Experiment {
        let design = &DESIGNS[number];
        let (price, notes, skipped) =
            match lab.require_enough_mail().and_then(|()| (design.run)(lab)) {
                Ok(Outcome { price, notes }) => (Some(price), notes, None),
                Err(Unsupported(reason)) => (None, Vec::new(), Some(reason)),
            };
        Experiment {
            name: design.name,
            title: design.title,
            published: design.published,
            measure: design.measure.to_owned(),
            scored_on: design.scored_on,
            leaky: price.map(|price| price.leaky),
            honest: price.map(|price| price.honest),
            gap: price.map(|price| price.gap),
            noise: price.map(|price| price.noise),
            exceeds_noise: price.is_some_and(|price| price.exceeds_noise),
            repeats: price.map_or(0, |price| price.repeats),
            skipped,
            mistake: design.mistake,
            remedy: &REMEDIES[number],
            remedy_as_advice: design.remedy,
            why: design.why,
            notes,
        }
    }
}
