use spamlab_classifier::Repeated;
use spamlab_common::Random;
use spamlab_corpus::Message;
use spamlab_corpus::figures::percent;
use spamlab_evaluator::{Recipe, leaky};
use spamlab_splitter::{Dataset, SplitError};

use super::{ALL_MAIL, AnyLearner, Design, ExperimentContext, Measurement, REPEATS};
use crate::{Unsupported, folds};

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

fn with_shuffled_labels(dataset: &Dataset, seed: u64) -> Result<Dataset, SplitError> {
    let all = dataset.all();
    let mut labels: Vec<_> = all.messages().map(|message| &message.label).collect();
    Random::new(seed, "labels").shuffle(&mut labels);
    let mut labels = labels.into_iter().cloned();
    dataset.derived(all.rows(), |example| Message {
        label: labels.next().flatten(),
        ..example.message.clone()
    })
}

fn run(context: &ExperimentContext) -> Result<Measurement, Unsupported> {
    let on_training = wrong(context.recipe, context.dataset)?;
    let price = context.repeat(REPEATS, |seed| {
        let right = context.separated(seed)?.answers.accuracy();
        Ok((on_training, right))
    })?;

    let shuffled = with_shuffled_labels(context.dataset, context.seed)?;
    let repeated = context.recipe.learner.classifier().map(|ours| Repeated::new(ours, &shuffled));
    let recipe =
        context.recipe.with(repeated.as_ref().map_or(context.recipe.learner, AnyLearner::BuiltIn));
    let held_out = folds::separated(&recipe, &shuffled, context.seed)?.answers;
    let note = format!(
        "With the labels shuffled there is nothing to learn. It then scores {} on its training \
         data, and {} on mail that it has not seen.",
        percent(wrong(&recipe, &shuffled)?),
        percent(held_out.accuracy()),
    );
    Ok(Measurement { price, note })
}
