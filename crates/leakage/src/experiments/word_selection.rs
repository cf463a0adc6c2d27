use foldhash::HashSet;
use spamlab_common::Random;
use spamlab_corpus::Corpus;
use spamlab_evaluator::{Recipe, leaky};
use spamlab_splitter::{By, Dataset, Part, Settings, Split, SplitError};

use super::{AnyLearner, Design, ExperimentContext, FOLDS, Measurement};
use crate::Unsupported;
use crate::steps::word_choice::{WORDS, best_words, reduced};

const SAMPLE: usize = 50;
const REPEATS: usize = 30;

pub(super) const DESIGN: Design = Design {
    name: "word-selection",
    title: "Choosing words on all the data",
    published: Some("L1.3"),
    measure: "accuracy",
    scored_on: "a small sample with coin flips for labels",
    mistake: "Keep the words that best separate the labels across all the messages, then split.",
    remedy: || "Choose the words inside each fold, from its training side alone.".into(),
    why: "Among thousands of words, some match any labels by chance. Choosing them with the \
          test labels in view carries those labels into the model, though no test message is \
          trained on.",
    run,
};

/// How many of a fold's test messages are right when only `words` are kept.
fn correct_with(
    context: &ExperimentContext,
    fold: &Split,
    words: &HashSet<&str>,
) -> Result<f64, Unsupported> {
    // Cut down to a few words, different messages can look like copies: that is not the leak here.
    let side = |part: &Part| Corpus::new(reduced(part, words)).map_err(SplitError::from);
    let split = Split::given(side(&fold.train)?, side(&fold.test)?, Settings::default(), None)?;
    Ok(leaky::evaluate_splits(&Recipe::new(context.recipe.learner), &[split])?.accuracy()
        * fold.test.len() as f64)
}

fn run(context: &ExperimentContext) -> Result<Measurement, Unsupported> {
    if context.dataset.size() < SAMPLE {
        return Err(Unsupported(format!("it needs {SAMPLE} messages")));
    }
    let coin = match context.recipe.learner {
        AnyLearner::BuiltIn(_) => ["heads", "tails"],
        // A custom learner may have settings, such as class weights, that name the labels.
        AnyLearner::Custom { .. } => [0, 1].map(|class| context.dataset.labels()[class].as_str()),
    };
    let price = context.repeat(REPEATS, |seed| {
        let mut rows = context.dataset.all().rows().to_vec();
        Random::new(seed, "coin flips").shuffle(&mut rows);
        let flipped = rows[..SAMPLE]
            .iter()
            .zip(coin.iter().cycle())
            .map(|(&row, side)| context.dataset.messages()[row].clone().labelled(side));
        let dataset = Dataset::of(flipped.collect(), context.dataset.settings())?;

        let all = dataset.all();
        let chosen_on_all = best_words(&all);
        let mut wrong = 0.0;
        let mut right = 0.0;
        for fold in dataset.folds(&By::Similar, FOLDS, seed)? {
            wrong += correct_with(context, &fold, &chosen_on_all)?;
            right += correct_with(context, &fold, &best_words(&fold.train))?;
        }
        Ok((wrong / SAMPLE as f64, right / SAMPLE as f64))
    })?;
    let note = format!(
        "Each repeat gives {SAMPLE} messages random labels, so the truth is 50%, and keeps the best {WORDS} words."
    );
    Ok(Measurement { price, note })
}
