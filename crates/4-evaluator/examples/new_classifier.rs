//! Adds a classifier and scores it honestly. It judges a message by how much of it is in capitals.
//!
//! Run it with `cargo run -p spamlab-evaluator --example new_classifier`.

use spamlab_classifier::{Assessment, Learner, Predictor, Training};
use spamlab_corpus::{Corpus, Message};
use spamlab_evaluator::{MeasureSettings, Recipe, evaluate_splits};
use spamlab_splitter::{By, Dataset, Query, Settings};

struct Shouting;

/// The mean share of capitals under each label.
struct UsualShouting(Vec<f64>);

fn capitals(text: &str) -> f64 {
    text.matches(char::is_uppercase).count() as f64 / text.len().max(1) as f64
}

impl Learner for Shouting {
    type Predictor = UsualShouting;

    fn name(&self) -> String {
        "shouting".into()
    }

    fn learn_from(&self, training: &Training) -> UsualShouting {
        let counts = training.label_counts();
        let mut means = vec![0.0; counts.len()];
        for example in training.examples() {
            means[example.class] += capitals(example.query.text) / counts[example.class] as f64;
        }
        UsualShouting(means)
    }
}

impl Predictor for UsualShouting {
    fn assess(&self, query: &Query) -> Assessment {
        Assessment::new(self.0.iter().map(|mean| -(mean - capitals(query.text)).abs()).collect())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let ham = ["Lunch at noon?", "Minutes attached", "See you on Friday", "I AM SO SORRY"];
    let spam = ["WIN a FREE cruise", "CHEAP PILLS", "ACT NOW, friend", "LAST CHANCE"];
    let labelled =
        |texts: [&str; 4], label| texts.map(|text| Message::new(text, text).labelled(label));
    let corpus = Corpus::new([labelled(ham, "ham"), labelled(spam, "spam")].concat())?;

    let folds = Dataset::new(corpus, Settings::default()).folds(&By::Similar, 4, 0)?;
    let report =
        evaluate_splits(&Recipe::new(Shouting), &folds)?.report(&MeasureSettings::default());
    let [low, high] = report.intervals["accuracy"];
    println!(
        "accuracy {:.2} ({low:.2} to {high:.2}), baseline {:.2}",
        report.accuracy, report.baseline_accuracy
    );
    Ok(())
}
