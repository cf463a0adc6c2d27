use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use spamlab_corpus::Message;
use spamlab_evaluator::{Recipe, leaky};
use spamlab_splitter::{By, Part, Random, Settings, Split};
use spamlab_tokenizer::WordId;

use super::Design;
use super::lab::{FOLDS, Lab, Outcome, Unsupported, given};

const SAMPLE: usize = 50;
const WORDS: usize = 100;
const REPEATS: usize = 30;

pub(super) const DESIGN: Design = Design {
    name: "word-selection",
    title: "Choosing words on all the data",
    published: Some("L1.3"),
    measure: "accuracy",
    mistake: "Keep the words that best separate the labels across all the messages, then split.",
    remedy: "Choose the words inside each fold, from its training side alone.",
    why: "Among thousands of words, some line up with any labels by luck. Choosing them with the \
          test labels in view carries those labels into the model, though no test message is \
          trained on.",
    run,
};

/// The words whose presence differs most between the two labels in `part`, by chi-squared.
fn best_words(part: &Part) -> HashSet<WordId> {
    let mut counts: HashMap<WordId, [u64; 2]> = HashMap::new();
    for example in part.examples() {
        example
            .query
            .words
            .iter()
            .for_each(|&word| counts.entry(word).or_default()[example.class] += 1);
    }
    let sizes = part.label_counts();
    let strength = |[a, b]: [u64; 2]| {
        let difference = (a * sizes[1] as u64).abs_diff(b * sizes[0] as u64);
        (difference * difference * 1000).checked_div((a + b) * (part.len() as u64 - a - b))
    };
    let vocabulary = part.dataset().vocabulary();
    let mut words: Vec<_> = counts
        .into_iter()
        .map(|(word, counts)| (Reverse(strength(counts)), vocabulary.word(word), word))
        .collect();
    words.sort_unstable();
    words.into_iter().take(WORDS).map(|(.., word)| word).collect()
}

/// How many of a fold's test messages are right when only `words` are kept.
fn correct_with(lab: &Lab, fold: &Split, words: &HashSet<WordId>) -> Result<f64, Unsupported> {
    let reduced = |part: &Part| -> Vec<Message> {
        let reduce = |example: spamlab_splitter::Example| {
            let kept = example
                .query
                .words
                .iter()
                .zip(example.query.spelled())
                .filter(|(id, _)| words.contains(id));
            let text = kept.map(|(_, word)| word).collect::<Vec<_>>().join("\n");
            Message::new("", text).labelled(part.dataset().labels()[example.class].as_str())
        };
        part.examples().map(reduce).collect()
    };
    // Cut down to a few words, different messages can look like copies: that is not the leak here.
    let split = given(reduced(&fold.train), reduced(&fold.test), Settings::default())?;
    Ok(leaky::evaluate_splits(&Recipe::new(lab.recipe.learner), &[split])?.accuracy()
        * fold.test.len() as f64)
}

fn run(lab: &Lab) -> Result<Outcome, Unsupported> {
    if lab.dataset.messages().len() < SAMPLE {
        return Err(Unsupported(format!("it needs {SAMPLE} messages")));
    }
    let price = lab.repeat(REPEATS, |seed| {
        let mut rows = lab.dataset.all().rows().to_vec();
        Random::new(seed, "coin flips").shuffle(&mut rows);
        let flip = |(place, &row): (usize, &usize)| {
            lab.dataset.messages()[row].clone().labelled(["heads", "tails"][place % 2])
        };
        let dataset = lab.dataset_of(rows.iter().take(SAMPLE).enumerate().map(flip).collect())?;

        let chosen_on_all = best_words(&dataset.all());
        let (mut wrong, mut right) = (0.0, 0.0);
        for fold in dataset.folds(&By::Similar, FOLDS, seed)? {
            wrong += correct_with(lab, &fold, &chosen_on_all)?;
            right += correct_with(lab, &fold, &best_words(&fold.train))?;
        }
        Ok((wrong / SAMPLE as f64, right / SAMPLE as f64))
    })?;
    let note = format!(
        "Each repeat gives {SAMPLE} messages random labels, so the truth is 50%, and keeps the best {WORDS} words."
    );
    Ok(Outcome { price, notes: vec![note] })
}
