//! Copies ever more of the test set into training, and scores each model twice.

use serde::Serialize;
use spamlab_classifier::Classifier;
use spamlab_corpus::Message;
use spamlab_evaluator::{Answers, Error, Interval, Recipe, evaluate, leaky};
use spamlab_splitter::{Part, Random, Split};

use super::quick_report;
use crate::datasets::dataset_of;

const STEPS: usize = 10;
const MOST_DOTS: usize = 200;

#[derive(Serialize)]
pub(super) struct Trick {
    training_messages: usize,
    test_messages: usize,
    untouched_messages: usize,
    /// From nothing copied to everything.
    steps: Vec<Step>,
}

#[derive(Serialize)]
struct Step {
    copied: usize,
    test: Scored,
    untouched: Scored,
}

#[derive(Serialize)]
struct Scored {
    accuracy: f64,
    interval: Interval,
    /// Evenly spaced messages, the same at every step, in the order in which they are copied.
    dots: Vec<Dot>,
}

#[derive(Serialize)]
struct Dot {
    right: bool,
    copied: bool,
}

impl Trick {
    /// The split's validation side is the mail that stays untouched.
    pub(super) fn of(
        split: &Split,
        recipe: &Recipe<Classifier>,
        seed: u64,
    ) -> Result<Trick, Error> {
        let settings = split.dataset().settings();
        let dataset = |messages| dataset_of(messages, settings);
        let shuffled = |part: &Part| {
            let mut messages: Vec<Message> = part.messages().cloned().collect();
            Random::new(seed, "trick").shuffle(&mut messages);
            dataset(messages)
        };
        let test = shuffled(&split.test)?;
        let untouched = shuffled(split.validation.as_ref().ok_or(Error::Empty)?)?;
        let step = |step: usize| {
            let copied = test.messages().len() * step / STEPS;
            let training = split.train.messages().chain(&test.messages()[..copied]);
            let model = recipe.fit(&dataset(training.cloned().collect())?.train_on_all())?;
            Ok(Step {
                copied,
                test: Scored::of(&*leaky::evaluate(&model, &test.test_on_all())?, copied),
                untouched: Scored::of(&*evaluate(&model, &untouched.test_on_all())?, 0),
            })
        };
        Ok(Trick {
            training_messages: split.train.len(),
            test_messages: test.messages().len(),
            untouched_messages: untouched.messages().len(),
            steps: (0..=STEPS).map(step).collect::<Result<_, Error>>()?,
        })
    }
}

impl Scored {
    fn of(answers: &Answers, copied: usize) -> Scored {
        let mut list = answers.list().to_vec();
        list.sort_by_key(|answer| answer.row);
        let shown = list.len().min(MOST_DOTS);
        let dot = |place: usize| {
            let answer = list[place * list.len() / shown];
            Dot { right: answer.is_right(), copied: answer.row < copied }
        };
        let report = quick_report(answers);
        Scored {
            accuracy: report.accuracy,
            interval: report.intervals["accuracy"],
            dots: (0..shown).map(dot).collect(),
        }
    }
}
