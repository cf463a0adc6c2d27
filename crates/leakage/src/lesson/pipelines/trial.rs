//! One try of every pipeline: what comes before the split, the split, what comes after, the scores.

use serde::Serialize;
use spamlab_classifier::Classifier;
use spamlab_corpus::Message;
use spamlab_evaluator::{Recipe, leaky};
use spamlab_splitter::{By, Dataset, Sizes, SplitError, Test};

use super::mail::{Mail, balanced, dataset_of};
use super::scores::Scores;
use crate::lesson::quick_report;
use crate::steps::earlier_filter::stamped;
use crate::steps::word_choice::{best_words, reduced};
use crate::unsupported::Unsupported;

const TEST_SIZE: f64 = 0.25;

/// When a step is taken, measured from the split.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum When {
    Never,
    Before,
    After,
}

/// What becomes of the earlier filter's verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    Removed,
    Kept,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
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
        let whole = if balance == When::Before { &mail.balanced } else { &mail.as_found };
        let split = whole.split(by, Sizes::test(TEST_SIZE), seed)?;
        let copied = split.leaked_messages() as f64 / split.test.len() as f64;
        let training = match balance {
            When::After => balanced(&split.train),
            _ => split.train.messages().cloned().collect(),
        };
        for verdict in [Verdict::Removed, Verdict::Kept] {
            let all = verdict.applied(whole.messages(), whole)?.all();
            let train = verdict.applied(&training, whole)?.train_on_all();
            let test = verdict.applied(split.test.messages(), whole)?.test_on_all();
            for words in [When::Never, When::Before, When::After] {
                let chosen = match words {
                    When::Never => None,
                    When::Before => Some(best_words(&all)),
                    When::After => Some(best_words(&train)),
                };
                // A word that no stored message has cannot be shared, so only training is reduced.
                let stored = match chosen {
                    Some(chosen) => {
                        dataset_of(reduced(&train, &chosen), whole.settings())?.train_on_all()
                    }
                    None => train.clone(),
                };
                let model = recipe.fit(&stored)?;
                let score = |test: &Test| leaky::evaluate(&model, test);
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

impl Verdict {
    /// `messages` as the classifier will read them. They are from `whole`.
    fn applied<'a>(
        self,
        messages: impl IntoIterator<Item = &'a Message>,
        whole: &Dataset,
    ) -> Result<Dataset, SplitError> {
        let apply = |message: &Message| match self {
            Verdict::Removed => message.clone(),
            Verdict::Kept => stamped(message, &message.headers),
        };
        dataset_of(messages.into_iter().map(apply).collect(), whole.settings())
    }
}
