//! Test messages with a relative in training.

use spamlab_classifier::Learner;
use spamlab_evaluator::leaky;
use spamlab_splitter::By;

use super::context::Context;
use super::finding::{Finding, MOST_EXAMPLES, Severity};
use crate::Price;
use crate::risks::relatives::of_relatives;

/// Real mail has many relatives, so they are reported only if they change the score.
pub(super) fn across(cx: &Context) -> Option<Finding> {
    let split = cx.split?;
    let relatives = split.test.relatives_in(split.train.seen());
    relatives.examples.first()?;
    let answers = leaky::evaluate(&cx.recipe.fit(&split.train).ok()?, &split.test).ok()?;
    let risk = of_relatives(&answers, split)?;
    let example = |&(stored, row): &(usize, usize)| {
        cx.evidence("training, then test", [split.train.rows()[stored], row])
    };
    // With too little mail left to score, a small gap would not show that they are harmless.
    let price = risk.without.as_ref().map(|rest| {
        Price::of_one_split(answers.accuracy(), rest.accuracy, rest.intervals["accuracy"][1])
    });
    Some(Finding {
        code: risk.code,
        kind: Severity::Risk,
        title: "Relatives across the split",
        count: relatives.in_training.iter().filter(|&&is_related| is_related).count(),
        message: format!("{} {} scores {}.", risk.message, cx.recipe.learner.name(), risk.headline)
            .into(),
        why: "A model recognises an altered copy as it would the message itself. That is fair only \
              if new mail will vary old mail as often.",
        fix: cx.offer_split("Split again with each family on one side", By::Similar),
        price: price.filter(|price| price.exceeds_noise),
        examples: relatives.examples.iter().take(MOST_EXAMPLES).map(example).collect(),
    })
}
