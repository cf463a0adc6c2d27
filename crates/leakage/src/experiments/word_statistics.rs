use spamlab_evaluator::{Recipe, evaluate_splits, leaky};
use spamlab_splitter::Part;

use super::weighted::Weighted;
use super::{Design, ExperimentContext, Measurement, REPEATS};
use crate::Unsupported;

pub(super) const DESIGN: Design = Design {
    name: "word-statistics",
    title: "Word statistics from all the data",
    published: Some("L1.2"),
    measure: "accuracy",
    scored_on: "a fifth of the mail, with another classifier",
    mistake: "Weigh words by their rarity across all the messages, then split.",
    remedy: || "Count rarity on the training side only.".into(),
    why: "It is a real leak, but no label passes through it, and a word's rarity is much the same \
          on any large sample. Not every leak matters: measure it.",
    run,
};

fn run(context: &ExperimentContext) -> Result<Measurement, Unsupported> {
    context.recipe.learner.built_in("where word weights are counted")?;
    let price = context.repeat(REPEATS, |seed| {
        let separated = context.separated(seed)?;
        let split = &separated.folds[..1];
        let on_all = Recipe::new(Weighted { counted_on: context.dataset.all() });
        let on_training = Recipe::new(Weighted { counted_on: Part::clone(&split[0].train) });
        let (wrong, right) = rayon::join(
            || leaky::evaluate_splits(&on_all, split),
            || evaluate_splits(&on_training, split),
        );
        Ok((wrong?.accuracy(), right?.accuracy()))
    })?;
    let note = "Plain overlap has no word statistics, so this always uses a nearest neighbour that weighs words by their rarity.";
    Ok(Measurement { price, note: note.into() })
}
