//! Each file commits one mistake on purpose, then does the same thing properly.

mod balanced_test;
mod best_of_many;
mod earlier_verdict;
mod future;
mod lab;
mod near_copies;
mod oversampling;
mod peeking_ties;
mod same_senders;
mod training_data;
mod word_selection;
mod word_statistics;

use lab::{Lab, Outcome};
use serde::Serialize;
use spamlab_classifier::{Classifier, Learner};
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

/// What the plainest experiments are scored on.
const ALL_MAIL: &str = "all of the mail";

struct Design {
    name: &'static str,
    title: &'static str,
    published: Option<&'static str>,
    measure: &'static str,
    scored_on: &'static str,
    mistake: &'static str,
    remedy: &'static str,
    why: &'static str,
    run: fn(&Lab) -> Result<Outcome, Unsupported>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Leaks {
    pub classifier: String,
    pub messages: usize,
    pub fingerprint: Fingerprint,
    pub seed: u64,
    pub leaks: Vec<Experiment>,
}

/// One leak and what it was worth. The figures are those of [`crate::Price`], or `None` if skipped.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Experiment {
    pub name: &'static str,
    pub title: &'static str,
    /// Its code in Kapoor and Narayanan's taxonomy, where it has one.
    pub published: Option<&'static str>,
    pub measure: String,
    /// Two gaps can be compared where this and `measure` are the same.
    pub scored_on: &'static str,
    pub leaky: Option<f64>,
    pub honest: Option<f64>,
    pub gap: Option<f64>,
    pub noise: Option<f64>,
    pub exceeds_noise: bool,
    pub repeats: usize,
    /// Why this corpus cannot support it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skipped: Option<String>,
    pub mistake: &'static str,
    pub remedy: &'static str,
    pub why: &'static str,
    /// What else this run measured, and how it was set up. They never quote mail.
    pub notes: Vec<String>,
}

impl Leaks {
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
        let lab = Lab::new(dataset, recipe, seed)?;
        let designs = DESIGNS.iter().filter(|design| only.is_none_or(|name| name == design.name));
        Ok(Leaks {
            classifier: recipe.learner.name(),
            messages: dataset.messages().len(),
            fingerprint: dataset.corpus().fingerprint(),
            seed,
            leaks: designs.map(|design| design.conduct(&lab)).collect(),
        })
    }
}

impl Design {
    fn conduct(&self, lab: &Lab) -> Experiment {
        let (price, notes, skipped) = match lab.require_two_labels().and_then(|()| (self.run)(lab))
        {
            Ok(Outcome { price, notes }) => (Some(price), notes, None),
            Err(Unsupported(reason)) => (None, Vec::new(), Some(reason)),
        };
        Experiment {
            name: self.name,
            title: self.title,
            published: self.published,
            measure: self.measure.to_owned(),
            scored_on: self.scored_on,
            leaky: price.map(|price| price.leaky),
            honest: price.map(|price| price.honest),
            gap: price.map(|price| price.gap),
            noise: price.map(|price| price.noise),
            exceeds_noise: price.is_some_and(|price| price.exceeds_noise),
            repeats: price.map_or(0, |price| price.repeats),
            skipped,
            mistake: self.mistake,
            remedy: self.remedy,
            why: self.why,
            notes,
        }
    }
}
