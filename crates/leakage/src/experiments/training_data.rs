use spamlab_classifier::Repeated;
use spamlab_corpus::figures::percent;
use spamlab_evaluator::{Recipe, leaky};
use spamlab_splitter::{Dataset, Random, SplitError};

use super::design::{ALL_MAIL, Design};
use super::lab::{Lab, Outcome, REPEATS};
use super::pupil::Pupil;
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
    uses_separated_folds: true,
    effort: |effort| effort.shared_search() + effort.shared_folds() + 2.0 * effort.split(),
    run,
};

fn wrong(recipe: &Recipe<Pupil>, dataset: &Dataset) -> Result<f64, Unsupported> {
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
    // The shuffled mail is a dataset of its own, whose work is only seen when it is done.
    let job = lab.dataset.job("shuffling the labels", 12.0);
    job.step(1.0);
    let on_training = wrong(lab.recipe, lab.dataset)?;
    let price = lab.repeat(REPEATS, |seed| Ok((on_training, right(lab, seed)?)))?;

    let nonsense = with_shuffled_labels(lab.dataset, lab.seed)?;
    let repeated = lab.recipe.learner.classifier().map(|ours| Repeated::new(ours, &nonsense));
    let recipe = lab.recipe.with(repeated.as_ref().map_or(lab.recipe.learner, Pupil::Ours));
    job.step(6.0);
    let held_out = folds::separated(&recipe, &nonsense, lab.seed)?.answers;
    job.step(5.0);
    let note = format!(
        "With the labels shuffled there is nothing to learn. It then scores {} on its training \
         data, and {} on mail that it has not seen.",
        percent(wrong(&recipe, &nonsense)?),
        percent(held_out.accuracy()),
    );
    Ok(Outcome { price, notes: vec![note] })
}
