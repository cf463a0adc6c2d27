use spamlab_classifier::Repeated;
use spamlab_common::Random;
use spamlab_corpus::figures::percent;
use spamlab_evaluator::{Recipe, leaky};
use spamlab_splitter::{Dataset, SplitError};

use super::any_learner::AnyLearner;
use super::design::{ALL_MAIL, Design};
use super::lab::{Lab, Outcome, REPEATS};
use crate::folds;
use crate::unsupported::Unsupported;

pub(super) const DESIGN: Design = Design {
    name: "training-data",
    title: "Scoring on the training data",
    published: Some("L1.1"),
    measure: "accuracy",
    scored_on: ALL_MAIL,
    mistake: "Train on every message, then score on those same messages.",
    remedy: || "Score each message with a model that saw neither it nor a near copy of it.".into(),
    why: "A model that stores its training data can look the answer up. That says nothing about \
          new mail: memorising is not learning.",
    run,
};

fn wrong(recipe: &Recipe<AnyLearner>, dataset: &Dataset) -> Result<f64, Unsupported> {
    let everything = dataset.train_on_all();
    Ok(leaky::on_training(&recipe.fit(&everything)?, &everything)?.accuracy())
}

fn right(lab: &Lab, seed: u64) -> Result<f64, Unsupported> {
    Ok(lab.separated(seed)?.answers.accuracy())
}

fn with_shuffled_labels(dataset: &Dataset, seed: u64) -> Result<Dataset, SplitError> {
    let all = dataset.all();
    let mut labels: Vec<_> = all.messages().map(|message| message.label.clone()).collect();
    Random::new(seed, "labels").shuffle(&mut labels);
    let mut labels = labels.into_iter();
    dataset.derived(all.rows(), |example| {
        let mut message = example.message.clone();
        message.label = labels.next().flatten();
        message
    })
}

fn run(lab: &Lab) -> Result<Outcome, Unsupported> {
    let on_training = wrong(lab.recipe, lab.dataset)?;
    let price = lab.repeat(REPEATS, |seed| Ok((on_training, right(lab, seed)?)))?;

    let shuffled = with_shuffled_labels(lab.dataset, lab.seed)?;
    let repeated = lab.recipe.learner.classifier().map(|ours| Repeated::new(ours, &shuffled));
    let recipe = lab.recipe.with(repeated.as_ref().map_or(lab.recipe.learner, AnyLearner::BuiltIn));
    let held_out = folds::separated(&recipe, &shuffled, lab.seed)?.answers;
    let note = format!(
        "With the labels shuffled there is nothing to learn. It then scores {} on its training \
         data, and {} on mail that it has not seen.",
        percent(wrong(&recipe, &shuffled)?),
        percent(held_out.accuracy()),
    );
    Ok(Outcome { price, notes: vec![note] })
}
