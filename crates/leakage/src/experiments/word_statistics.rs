use std::sync::Arc;

use spamlab_classifier::{Assessment, Learner, Predictor, Training};
use spamlab_evaluator::{Recipe, evaluate_splits, leaky};
use spamlab_splitter::{Example, Part, Query, Seen};

use super::design::Design;
use super::lab::{Lab, Outcome, REPEATS};
use crate::unsupported::Unsupported;

pub(super) const DESIGN: Design = Design {
    name: "word-statistics",
    title: "Word statistics from all the data",
    published: Some("L1.2"),
    measure: "accuracy",
    scored_on: "a fifth of the mail, with another classifier",
    mistake: "Weigh words by their rarity across all the messages, then split.",
    remedy: || "Count rarity on the training side only.".into(),
    why: "It is a real leak, but no label passes through it, and a word's rarity is much the same \
          on any large sample. Not every leak matters: measure it.",
    run,
};

/// The nearest neighbour by cosine similarity, with each word weighted by its rarity.
struct Weighted {
    /// Where rarity is counted; by default on the training side.
    counted_on: Option<Part>,
}

struct Store {
    seen: Arc<Seen>,
    squared_weights: Vec<u64>,
    lengths: Vec<f64>,
    postings: Vec<Vec<u32>>,
}

impl Learner for Weighted {
    type Predictor = Store;

    fn name(&self) -> String {
        "cosine with IDF".into()
    }

    fn learn_from(&self, training: &Training) -> Store {
        let seen = training.seen().clone();
        let counted: Vec<Example> = match &self.counted_on {
            Some(part) => part.examples().collect(),
            None => training.examples().collect(),
        };
        let mut messages_with = vec![0_u32; seen.vocabulary().len()];
        counted
            .iter()
            .flat_map(|example| example.query.words)
            .for_each(|&word| messages_with[word as usize] += 1);
        let rarity =
            |&messages: &u32| libm::log((counted.len() + 1) as f64 / f64::from(messages + 1)) + 1.0;
        let squared_weights: Vec<u64> =
            messages_with.iter().map(|count| (rarity(count).powi(2) * 1e4) as u64).collect();
        let (mut postings, mut lengths) = (vec![Vec::new(); messages_with.len()], Vec::new());
        for stored in 0..seen.len() {
            seen.words(stored).iter().for_each(|&word| postings[word as usize].push(stored as u32));
            lengths.push(
                (seen.words(stored).iter().map(|&word| squared_weights[word as usize]).sum::<u64>()
                    as f64)
                    .sqrt(),
            );
        }
        Store { seen, squared_weights, lengths, postings }
    }
}

impl Predictor for Store {
    fn assess(&self, query: &Query) -> Assessment {
        let mut shared = vec![0; self.lengths.len()];
        for &word in query.words {
            let weight = self.squared_weights[word as usize];
            self.postings[word as usize]
                .iter()
                .for_each(|&stored| shared[stored as usize] += weight);
        }
        let mut best = vec![0.0_f64; self.seen.labels().len()];
        for (stored, (&shared, length)) in shared.iter().zip(&self.lengths).enumerate() {
            let best = &mut best[self.seen.class(stored)];
            *best = best.max(shared as f64 / length.max(1.0));
        }
        Assessment::new(best)
    }
}

fn run(lab: &Lab) -> Result<Outcome, Unsupported> {
    lab.recipe.learner.ours("where word weights are counted")?;
    let price = lab.repeat(REPEATS, |seed| {
        let separated = lab.separated(seed)?;
        let split = &separated.folds[..1];
        let wrong = leaky::evaluate_splits(
            &Recipe::new(Weighted { counted_on: Some(lab.dataset.all()) }),
            split,
        )?;
        let right = evaluate_splits(&Recipe::new(Weighted { counted_on: None }), split)?;
        Ok((wrong.accuracy(), right.accuracy()))
    })?;
    let note = "Plain overlap has no word statistics, so this always uses a nearest neighbour that weighs words by their rarity.";
    Ok(Outcome { price, notes: vec![note.into()] })
}
