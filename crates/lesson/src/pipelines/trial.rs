//! One try of every pipeline: what comes before the split, the split, what comes after, the scores.

use serde::Serialize;
use spamlab_classifier::Classifier;
use spamlab_evaluator::{Recipe, leaky};
use spamlab_splitter::{By, Sizes, SplitError, Test};
use ts_rs::TS;

use super::mail::{Mail, balanced, with_verdicts};
use super::scores::Scores;
use crate::trimming::quick_report;
use spamlab_leakage::Unsupported;
use spamlab_leakage::datasets::dataset_of;
use spamlab_leakage::steps::word_choice::{best_words, reduced};

const TEST_SIZE: f64 = 0.25;

/// Whether a step is taken before or after the split.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
enum When {
    Never,
    Before,
    After,
}

/// What becomes of the earlier filter's verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    Removed,
    Kept,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
pub(super) struct Steps {
    balance: When,
    verdict: Verdict,
    words: When,
}

pub(super) fn run(
    mail: &Mail,
    recipe: &Recipe<Classifier>,
    by: &By,
    seed: u64,
) -> Result<Vec<(Steps, Scores)>, Unsupported> {
    let mut results = Vec::new();
    for balance in [When::Never, When::Before, When::After] {
        let pool = if balance == When::Before { &mail.balanced } else { &mail.as_found };
        let settings = pool.plain.settings();
        let split =
            pool.plain.split(by, Sizes::test(TEST_SIZE), seed).map_err(without_label_name)?;
        let copied = split.leaked_messages() as f64 / split.test.len() as f64;
        let training = match balance {
            When::After => balanced(&split.train),
            _ => split.train.messages().cloned().collect(),
        };
        let training = dataset_of(training, settings)?.train_on_all();
        for verdict in [Verdict::Removed, Verdict::Kept] {
            let (all, train, test) = match verdict {
                Verdict::Removed => (pool.plain.all(), training.clone(), split.test.clone()),
                Verdict::Kept => (
                    pool.stamped.all(),
                    with_verdicts(&training)?.train_on_all(),
                    with_verdicts(&split.test)?.test_on_all(),
                ),
            };
            for words in [When::Never, When::Before, When::After] {
                let chosen = match words {
                    When::Never => None,
                    When::Before => Some(best_words(&all)),
                    When::After => Some(best_words(&train)),
                };
                // A word that no stored message has cannot be shared, so only training is reduced.
                let stored = match chosen {
                    Some(chosen) => dataset_of(reduced(&train, &chosen), settings)?.train_on_all(),
                    None => train.clone(),
                };
                let model = recipe.fit(&stored)?;
                let score = |test: &Test| leaky::unchecked(&model, test);
                let drawer = quick_report(&*score(&mail.drawer)?);
                let scores = Scores {
                    published: score(&test)?.accuracy(),
                    drawer: drawer.accuracy,
                    interval: drawer.intervals["accuracy"],
                    copied,
                };
                results.push((Steps { balance, verdict, words }, scores));
            }
        }
    }
    Ok(results)
}

/// The pipelines rename the labels, so an error must not name one: the learner would not know it.
fn without_label_name(error: SplitError) -> Unsupported {
    match error {
        SplitError::LabelMissing { .. } => {
            Unsupported("a label would be missing from training".into())
        }
        other => other.into(),
    }
}
