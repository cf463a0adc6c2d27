//! One try of every pipeline: what comes before the split, the split, what comes after, the scores.

use serde::Serialize;
use spamlab_classifier::{Classifier, Model};
use spamlab_evaluator::{MeasureSettings, leaky};
use spamlab_splitter::{By, Dataset, Sizes, SplitError};
use ts_rs::TS;

use super::mail::{PipelineMail, balanced, with_verdicts};
use super::scores::Scores;
use spamlab_leakage::Unsupported;
use spamlab_leakage::steps::word_choice::{best_words, reduced};

const TEST_SIZE: f64 = 0.25;

/// Whether a step is taken before or after the split.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
enum When {
    Never,
    Before,
    After,
}

/// What becomes of the earlier filter's verdict.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
enum EarlierVerdict {
    Removed,
    Kept,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
pub(super) struct Steps {
    balance: When,
    verdict: EarlierVerdict,
    words: When,
}

pub(super) fn run(
    mail: &PipelineMail,
    classifier: Classifier,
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
        let training = Dataset::of(training, settings)?.train_on_all();
        for verdict in [EarlierVerdict::Removed, EarlierVerdict::Kept] {
            let (all, train, test) = match verdict {
                EarlierVerdict::Removed => (pool.plain.all(), training.clone(), split.test.clone()),
                EarlierVerdict::Kept => (
                    pool.stamped.all(),
                    with_verdicts(&training)?.train_on_all(),
                    with_verdicts(&split.test)?.test_on_all(),
                ),
            };
            for words in [When::Never, When::Before, When::After] {
                // A word that no stored message has cannot be shared, so only training is reduced.
                let with_words_of =
                    |part| Dataset::of(reduced(&train, &best_words(part)), settings);
                let stored = match words {
                    When::Never => train.clone(),
                    When::Before => with_words_of(&all)?.train_on_all(),
                    When::After => with_words_of(&train)?.train_on_all(),
                };
                let model = Model::fit(&classifier, &stored);
                let sealed =
                    leaky::unchecked(&model, &mail.sealed)?.report(&MeasureSettings::QUICK);
                let scores = Scores {
                    claimed: leaky::unchecked(&model, &test)?.accuracy(),
                    sealed: sealed.accuracy,
                    interval: sealed.intervals["accuracy"],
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
