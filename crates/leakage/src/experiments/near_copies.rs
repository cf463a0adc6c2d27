use spamlab_common::{Setting, advice};
use spamlab_splitter::By;

use super::{ALL_MAIL, Design, ExperimentContext, Measurement, REPEATS};
use crate::{Unsupported, folds};

pub(super) const DESIGN: Design = Design {
    name: "near-copies",
    title: "Near copies across the split",
    published: Some("L1.4"),
    measure: "accuracy",
    scored_on: ALL_MAIL,
    mistake: "Put messages into folds at random, so that one campaign lands on both sides.",
    remedy: || {
        advice![
            "Keep each family of copies and relatives in one fold: ",
            Setting::By.to(By::Similar),
            "."
        ]
    },
    why: "A score on messages with a near copy in training is really a training score. Campaigns do \
          repeat in real life, so random folds answer \"how does it do on more of the same mail?\" \
          and folds that keep each family on one side answer \"how does it do on mail with no \
          copy or relative in training?\"",
    run,
};

fn run(context: &ExperimentContext) -> Result<Measurement, Unsupported> {
    let price = context.repeat(REPEATS, |seed| {
        let wrong = folds::random(context.recipe, context.dataset, seed)?.answers.accuracy();
        let right = context.separated(seed)?.answers.accuracy();
        Ok((wrong, right))
    })?;
    Ok(Measurement { price, note: "Both ways test every message once.".into() })
}
