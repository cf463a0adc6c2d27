use spamlab_classifier::Classifier;
use spamlab_evaluator::{Answers, evaluate, leaky};
use spamlab_splitter::{By, Sizes, Split};

use super::{Design, ExperimentContext, Measurement, share_right};
use crate::Unsupported;
use crate::datasets::{of_rows, rarest_class};
use crate::steps::balancing::{copies, copies_each};

const SAMPLE: usize = 3000;
const REPEATS: usize = 10;
const TEST_SIZE: f64 = 0.2;

pub(super) const DESIGN: Design = Design {
    name: "oversampling",
    title: "Oversampling before splitting",
    published: Some("L1.2"),
    measure: "recall",
    scored_on: "the rarest label",
    mistake: "Copy the rarest label's messages until it is as common as the commonest, then split.",
    remedy: || "Split first, then copy within the training side only.".into(),
    why: "Copies made before the split land on both sides, so the rare label's test messages are \
          in training too. The leak is worst just where the score matters most.",
    run,
};

/// Copied first: four fifths of the test messages' copies fall on the training side.
fn wrong(Split { train, test, .. }: &Split, rare: usize, extra_each: f64) -> Vec<usize> {
    let kept = extra_each * (1.0 - TEST_SIZE);
    [train.rows(), &copies(train, rare, kept), &copies(test, rare, kept)].concat()
}

fn right(Split { train, .. }: &Split, rare: usize, extra_each: f64) -> Vec<usize> {
    [train.rows(), &copies(train, rare, extra_each)].concat()
}

fn run(context: &ExperimentContext) -> Result<Measurement, Unsupported> {
    if context.recipe.learner.classifier() == Some(Classifier::Majority) {
        let reason = "majority reads no message, so on balanced labels its answer is arbitrary";
        return Err(Unsupported(reason.into()));
    }
    let class = rarest_class(context.dataset);
    let counts = context.dataset.all().label_counts();
    let rare = &context.dataset.labels()[class];
    let extra_each = copies_each(counts[class], counts.iter().copied().max().unwrap_or(0));
    if extra_each < 0.1 {
        return Err(Unsupported(
            "the labels are already balanced, so nobody would oversample".into(),
        ));
    }
    let recall = |answers: &Answers| {
        share_right(answers.list().iter().filter(|answer| answer.actual == class))
    };
    let price = context.repeat(REPEATS, |seed| {
        let sample = context.sample(SAMPLE, seed)?;
        let split = sample.split(&By::Similar, Sizes::test(TEST_SIZE), seed)?;
        if split.test.label_counts()[class] == 0 {
            return Err(Unsupported(format!("there is too little \"{rare}\" to test on")));
        }
        let fit = |rows: Vec<usize>| context.recipe.fit(&of_rows(&sample, &rows)?.train_on_all());
        let leaky = leaky::unchecked(&fit(wrong(&split, class, extra_each))?, &split.test)?;
        let honest = evaluate(&fit(right(&split, class, extra_each))?, &split.test)?;
        Ok((recall(&leaky), recall(&honest)))
    })?;
    let note = format!(
        "The score is the recall of \"{rare}\", which was copied to {:.1} times its size. Both ways are tested on the \
         same messages, from at most {SAMPLE} a repeat.",
        extra_each + 1.0,
    );
    Ok(Measurement { price, notes: vec![note] })
}
