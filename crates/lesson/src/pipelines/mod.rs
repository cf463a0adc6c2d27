//! Every pipeline that the learner can assemble, each run and then tried on untouched mail.

mod mail;
mod scores;
mod trial;

use std::collections::BTreeMap;

use mail::PipelineMail;
use rayon::prelude::*;
use scores::{Scores, Tries};
use serde::Serialize;
use spamlab_classifier::Classifier;
use spamlab_corpus::Label;

use spamlab_splitter::{By, Dataset};
use trial::Steps;
use ts_rs::TS;

use spamlab_leakage::Unsupported;
use spamlab_leakage::steps::{earlier_filter, word_choice};

const TRIES: u64 = 5;

#[derive(Serialize, TS)]
#[serde(untagged)]
pub(super) enum Pipelines {
    Run(PipelineResults),
    Skipped { skipped: String },
}

#[derive(Serialize, TS)]
pub(super) struct PipelineResults {
    sealed_shares: usize,
    /// With the first share sealed: what the pipelines divide into a training and a test set.
    messages: usize,
    sealed_messages: usize,
    /// How many of both are only the start of a message.
    shortened: usize,
    /// Whether balancing before the split copies any message.
    has_imbalance: bool,
    tries: u64,
    words: usize,
    earlier_filter_accuracy: usize,
    outcomes: Vec<PipelineOutcome>,
    /// Why each other way of splitting is not possible, by its name.
    unavailable: BTreeMap<String, String>,
}

#[derive(Serialize, TS)]
struct PipelineOutcome {
    #[serde(flatten)]
    steps: Steps,
    #[ts(type = "'random' | 'similar' | 'sender' | 'time'")]
    split: By,
    tries: Tries,
    #[serde(flatten)]
    scores: Scores,
}

impl PipelineResults {
    /// The task is always to tell `positive` from the rest.
    pub(super) fn of(
        dataset: &Dataset,
        classifier: Classifier,
        positive: &Label,
        seed: u64,
    ) -> Result<PipelineResults, Unsupported> {
        let sample = mail::whole_families(dataset, seed);
        let mail = &PipelineMail::of(&sample, positive, dataset.settings().similarity, seed)?;
        let mut outcomes = Vec::new();
        let mut unavailable = BTreeMap::new();
        for by in [By::Similar, By::Random, By::Sender, By::Time] {
            match outcomes_by(&by, mail, classifier, seed) {
                Ok(more) => outcomes.extend(more),
                Err(Unsupported(reason)) if matches!(by, By::Sender | By::Time) => {
                    unavailable.insert(by.to_string(), reason);
                }
                Err(error) => return Err(error),
            }
        }
        Ok(PipelineResults {
            sealed_shares: mail.len(),
            messages: mail[0].as_found.plain.size(),
            sealed_messages: mail[0].sealed.len(),
            shortened: sample
                .iter()
                .filter(|message| message.text.len() > mail::MOST_BYTES)
                .count(),
            has_imbalance: mail
                .iter()
                .any(|mail| mail.balanced.plain.size() > mail.as_found.plain.size()),
            tries: TRIES,
            words: word_choice::WORDS,
            earlier_filter_accuracy: earlier_filter::ACCURACY,
            outcomes,
            unavailable,
        })
    }
}

/// The outcome of every pipeline that splits in this way.
fn outcomes_by(
    by: &By,
    mail: &[PipelineMail],
    classifier: Classifier,
    seed: u64,
) -> Result<Vec<PipelineOutcome>, Unsupported> {
    // There is only one split by time, whatever the seed.
    let try_count = if *by == By::Time { 1 } else { TRIES as usize };
    let first_seed = seed.wrapping_mul(TRIES);
    let run = |number: usize| {
        trial::run(
            &mail[number / try_count],
            classifier,
            by,
            first_seed.wrapping_add((number % try_count) as u64),
        )
    };
    let runs: Vec<_> = (0..mail.len() * try_count).into_par_iter().map(run).collect();
    // Each pipeline's scores, share by share and then try by try.
    let mut by_steps: BTreeMap<Steps, Vec<Scores>> = BTreeMap::new();
    for run in runs {
        for (steps, scores) in run? {
            by_steps.entry(steps).or_default().push(scores);
        }
    }
    let mut outcomes = Vec::new();
    for (steps, all) in by_steps {
        for tries in Tries::ALL {
            let sealed_shares: Vec<_> =
                all.chunks(try_count).map(|scores| tries.report(scores)).collect();
            outcomes.push(PipelineOutcome {
                steps,
                split: by.clone(),
                tries,
                scores: scores::over_sealed_shares(&sealed_shares),
            });
        }
    }
    Ok(outcomes)
}
