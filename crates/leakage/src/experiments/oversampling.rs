use spamlab_classifier::Classifier;
use spamlab_evaluator::{Answer, Answers, evaluate, leaky, share_where};
use spamlab_splitter::{By, Sizes, Split};

use super::{Design, ExperimentContext, Measurement};
use crate::Unsupported;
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

fn run(context: &ExperimentContext) -> Result<Measurement, Unsupported> {
    if context.recipe.learner.classifier() == Some(Classifier::Majority) {
        let reason = "majority reads no message, so on balanced labels its answer is arbitrary";
        return Err(Unsupported(reason.into()));
    }
    let class = context.dataset.rarest_class();
    let counts = context.dataset.all().label_counts();
    let rare = &context.dataset.labels()[class];
    let extra_each = copies_each(counts[class], counts.iter().copied().max().unwrap_or(0));
    if extra_each < 0.1 {
        return Err(Unsupported(
            "the labels are already balanced, so nobody would oversample".into(),
        ));
    }
    let recall = |answers: &Answers| {
        share_where(answers.list().iter().filter(|answer| answer.actual == class), Answer::is_right)
    };
    let price = context.repeat(REPEATS, |seed| {
        let sample = context.sample(SAMPLE, seed)?;
        let Split { train, test, .. } =
            &sample.split(&By::Similar, Sizes::test(TEST_SIZE), seed)?;
        if test.label_counts()[class] == 0 {
            return Err(Unsupported(format!("there is too little \"{rare}\" to test on")));
        }
        // Copied first: four fifths of the test messages' copies fall on the training side.
        let kept = extra_each * (1.0 - TEST_SIZE);
        let wrong =
            [train.rows(), &copies(train, class, kept), &copies(test, class, kept)].concat();
        let right = [train.rows(), &copies(train, class, extra_each)].concat();

        let fit = |rows: &[usize]| context.recipe.fit(&sample.of_rows(rows)?.train_on_all());
        let leaky = leaky::unchecked(&fit(&wrong)?, test)?;
        let honest = evaluate(&fit(&right)?, test)?;
        Ok((recall(&leaky), recall(&honest)))
    })?;
    let note = format!(
        "The score is the recall of \"{rare}\", which was copied to {:.1} times its size. Both ways are tested on the \
         same messages, from at most {SAMPLE} a repeat.",
        extra_each + 1.0,
    );
    Ok(Measurement { price, note })
}
