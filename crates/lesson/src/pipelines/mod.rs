//! Every pipeline that the learner can assemble, each run and then tried on untouched mail.

mod mail;
mod scores;
mod trial;

use std::collections::BTreeMap;

use mail::Mail;
use rayon::prelude::*;
use scores::{Scores, Tries};
use serde::Serialize;
use spamlab_classifier::Classifier;
use spamlab_corpus::Label;
use spamlab_evaluator::Recipe;
use spamlab_splitter::{By, Dataset};
use trial::Steps;
use ts_rs::TS;

use spamlab_leakage::Unsupported;
use spamlab_leakage::steps::{earlier_filter, word_choice};

const TRIES: u64 = 5;

#[derive(Serialize, TS)]
#[serde(untagged)]
pub(super) enum Pipelines {
    Run(Results),
    Skipped { skipped: String },
}

#[derive(Serialize, TS)]
pub(super) struct Results {
    drawers: usize,
    /// With the first drawer: what the pipelines divide into a training and a test set.
    messages: usize,
    drawer_messages: usize,
    /// How many of both are only the start of a message.
    shortened: usize,
    /// Whether balancing before the split copies any message.
    has_imbalance: bool,
    tries: u64,
    words: usize,
    earlier_filter_accuracy: usize,
    outcomes: Vec<Outcome>,
    /// Why each other way of splitting is not possible, by its name.
    unavailable: BTreeMap<String, String>,
}

#[derive(Serialize, TS)]
struct Outcome {
    #[serde(flatten)]
    steps: Steps,
    #[ts(type = "string")]
    split: By,
    tries: Tries,
    #[serde(flatten)]
    scores: Scores,
}

impl Pipelines {
    /// The task is always to tell `positive` from the rest.
    pub(super) fn of(
        dataset: &Dataset,
        classifier: Classifier,
        positive: &Label,
        seed: u64,
    ) -> Pipelines {
        match Results::of(dataset, &Recipe::new(classifier), positive, seed) {
            Ok(results) => Pipelines::Run(results),
            Err(Unsupported(skipped)) => Pipelines::Skipped { skipped },
        }
    }
}

impl Results {
    fn of(
        dataset: &Dataset,
        recipe: &Recipe<Classifier>,
        positive: &Label,
        seed: u64,
    ) -> Result<Results, Unsupported> {
        let sample = mail::whole_groups(dataset, seed);
        let mail = &Mail::of(&sample, positive, dataset.settings().similarity, seed)?;
        let outcomes = |by: &By| outcomes(mail, recipe, by, seed);
        let mut all = outcomes(&By::Similar)?;
        all.extend(outcomes(&By::Random)?);
        let mut unavailable = BTreeMap::new();
        for by in [By::Sender, By::Time] {
            match outcomes(&by) {
                Ok(more) => all.extend(more),
                Err(Unsupported(reason)) => {
                    unavailable.insert(by.to_string(), reason);
                }
            }
        }
        Ok(Results {
            drawers: mail.len(),
            messages: mail[0].as_found.plain.messages().len(),
            drawer_messages: mail[0].drawer.len(),
            shortened: sample.iter().filter(|one| one.text.len() > mail::MOST_BYTES).count(),
            has_imbalance: mail.iter().any(|one| {
                one.balanced.plain.messages().len() > one.as_found.plain.messages().len()
            }),
            tries: TRIES,
            words: word_choice::WORDS,
            earlier_filter_accuracy: earlier_filter::ACCURACY,
            outcomes: all,
            unavailable,
        })
    }
}

/// The outcome of every pipeline that splits in this way.
fn outcomes(
    mail: &[Mail],
    recipe: &Recipe<Classifier>,
    by: &By,
    seed: u64,
) -> Result<Vec<Outcome>, Unsupported> {
    let drawers: Vec<_> = mail.par_iter().map(|mail| all_tries(mail, recipe, by, seed)).collect();
    let mut reported: BTreeMap<(Steps, Tries), Vec<Scores>> = BTreeMap::new();
    for drawer in drawers {
        for (steps, scores) in drawer? {
            for tries in Tries::ALL {
                reported.entry((steps, tries)).or_default().push(tries.report(&scores));
            }
        }
    }
    let outcome = |((steps, tries), each): (_, Vec<Scores>)| Outcome {
        steps,
        split: by.clone(),
        tries,
        scores: scores::over_drawers(&each),
    };
    Ok(reported.into_iter().map(outcome).collect())
}

/// With one drawer, each pipeline's scores try by try.
fn all_tries(
    mail: &Mail,
    recipe: &Recipe<Classifier>,
    by: &By,
    seed: u64,
) -> Result<BTreeMap<Steps, Vec<Scores>>, Unsupported> {
    // There is only one split by time, whatever the seed.
    let tries = if *by == By::Time { 1 } else { TRIES };
    let one_try =
        |number| trial::run(mail, recipe, by, seed.wrapping_mul(TRIES).wrapping_add(number));
    let runs: Vec<_> = (0..tries).into_par_iter().map(one_try).collect();
    let mut by_steps: BTreeMap<Steps, Vec<Scores>> = BTreeMap::new();
    for run in runs {
        for (steps, scores) in run? {
            by_steps.entry(steps).or_default().push(scores);
        }
    }
    Ok(by_steps)
}
