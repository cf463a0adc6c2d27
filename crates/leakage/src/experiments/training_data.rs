use spamlab_corpus::figures::percent;
use spamlab_evaluator::leaky;
use spamlab_splitter::Dataset;

use super::design::{ALL_MAIL, Design};
use super::lab::{Lab, Outcome, REPEATS, shuffle_labels};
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
    effort: |effort| effort.split_from_text(usize::MAX) + 10.0 * effort.split(),
    run,
};

fn wrong(lab: &Lab, dataset: &Dataset) -> Result<f64, Unsupported> {
    let everything = dataset.train_on_all();
    Ok(leaky::on_training(&lab.recipe.fit(&everything)?, &everything)?.accuracy())
}

fn right(lab: &Lab, seed: u64) -> Result<f64, Unsupported> {
    Ok(lab.separated(seed)?.answers.accuracy())
}

fn run(lab: &Lab) -> Result<Outcome, Unsupported> {
    // The shuffled mail is a dataset of its own, whose work is only seen when it is done.
    let job = lab.dataset.job("shuffling the labels", 12.0);
    job.step(1.0);
    let on_training = wrong(lab, lab.dataset)?;
    let price = lab.repeat(REPEATS, |seed| Ok((on_training, right(lab, seed)?)))?;

    let mut messages = lab.messages();
    shuffle_labels(&mut messages, lab.seed);
    let nonsense = lab.dataset_of(messages)?;
    job.step(6.0);
    let held_out = folds::separated(lab.recipe, &nonsense, lab.seed)?.answers;
    job.step(5.0);
    let note = format!(
        "With the labels shuffled there is nothing to learn. It then scores {} on its training \
         data, and {} on mail that it has not seen.",
        percent(wrong(lab, &nonsense)?),
        percent(held_out.accuracy()),
    );
    Ok(Outcome { price, notes: vec![note] })
}
