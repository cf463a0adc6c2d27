//! Copies ever more of the test set into training, and scores each model twice.

use serde::Serialize;
use spamlab_classifier::Repeated;
use spamlab_common::Random;
use spamlab_evaluator::{Answers, Error, Interval, Recipe, leaky};
use spamlab_splitter::Split;
use ts_rs::TS;

use super::trimming::quick_report;

const STEPS: usize = 10;
const MOST_DOTS: usize = 200;

#[derive(Serialize, TS)]
pub(super) struct Trick {
    training_messages: usize,
    test_messages: usize,
    untouched_messages: usize,
    /// From nothing copied to everything.
    steps: Vec<CopyingStep>,
}

#[derive(Serialize, TS)]
struct CopyingStep {
    copied: usize,
    test: DottedScore,
    untouched: DottedScore,
}

#[derive(Serialize, TS)]
struct DottedScore {
    accuracy: f64,
    interval: Interval,
    /// Evenly spaced messages, the same at every step, in the order in which they are copied.
    dots: Vec<Dot>,
}

#[derive(Serialize, TS)]
struct Dot {
    right: bool,
    copied: bool,
}

impl Trick {
    /// The split's validation side is the mail that stays untouched. Making the split showed that
    /// it has no near copy on either other side.
    pub(super) fn of(split: &Split, recipe: &Recipe<Repeated>, seed: u64) -> Result<Trick, Error> {
        let dataset = split.dataset();
        let untouched = split.validation.as_ref().ok_or(Error::Empty)?;
        // By row, each message's place in the order of copying and of the dots.
        let mut places = vec![None; dataset.messages().len()];
        for part in [&*split.test, &**untouched] {
            let mut rows = part.rows().to_vec();
            Random::new(seed, "trick").shuffle(&mut rows);
            for (place, row) in rows.into_iter().enumerate() {
                places[row] = Some(place);
            }
        }
        let steps = STEPS.min(split.test.len());
        let step = |step: usize| {
            let copied = split.test.len() * step / steps;
            let mut is_trained = vec![false; places.len()];
            let copies = split.test.rows().iter().filter(|&&row| places[row] < Some(copied));
            for &row in split.train.rows().iter().chain(copies) {
                is_trained[row] = true;
            }
            let training = dataset.train_on_all().only(|row| is_trained[row]);
            let model = recipe.fit(&training.ok_or(Error::Empty)?)?;
            Ok(CopyingStep {
                copied,
                test: DottedScore::of(&*leaky::unchecked(&model, &split.test)?, &places, copied),
                untouched: DottedScore::of(&*leaky::unchecked(&model, untouched)?, &places, 0),
            })
        };
        Ok(Trick {
            training_messages: split.train.len(),
            test_messages: split.test.len(),
            untouched_messages: untouched.len(),
            steps: (0..=steps).map(step).collect::<Result<_, Error>>()?,
        })
    }
}

impl DottedScore {
    fn of(answers: &Answers, places: &[Option<usize>], copied: usize) -> DottedScore {
        let mut list = answers.list().to_vec();
        list.sort_by_key(|answer| places[answer.row]);
        let shown = list.len().min(MOST_DOTS);
        let dot = |number: usize| {
            let place = number * list.len() / shown;
            Dot { right: list[place].is_right(), copied: place < copied }
        };
        let report = quick_report(answers);
        DottedScore {
            accuracy: report.accuracy,
            interval: report.intervals["accuracy"],
            dots: (0..shown).map(dot).collect(),
        }
    }
}
