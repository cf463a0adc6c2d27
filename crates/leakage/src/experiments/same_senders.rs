use spamlab_common::{Setting, advice};
use spamlab_evaluator::evaluate_splits;
use spamlab_splitter::By;

use super::{ALL_MAIL, Design, ExperimentContext, FOLDS, Measurement, REPEATS};
use crate::Unsupported;

pub(super) const DESIGN: Design = Design {
    name: "same-senders",
    title: "The same senders on both sides",
    published: Some("L3.2"),
    measure: "accuracy",
    scored_on: ALL_MAIL,
    mistake: "Keep near copies on one side, but let one sender's mail fall on both sides.",
    remedy: || advice!["Keep each sender in one fold too: ", Setting::By.to(By::Sender), "."],
    why: "A signature or a newsletter's footer identifies the sender, and the sender gives the \
          label away. That is fair for mail from people you already know. Folds by sender answer \
          \"how does it do on people it has never heard from?\"",
    run,
};

fn run(context: &ExperimentContext) -> Result<Measurement, Unsupported> {
    let price = context.repeat(REPEATS, |seed| {
        let by_sender = context.dataset.quick_folds(&By::Sender, FOLDS, seed)?;
        let right = evaluate_splits(context.recipe, &by_sender)?.accuracy();
        let by_copies = context.dataset.quick_folds(&By::Copies, FOLDS, seed)?;
        let wrong = evaluate_splits(context.recipe, &by_copies)?.accuracy();
        Ok((wrong, right))
    })?;
    let lacking = context.dataset.lacking(&By::Sender);
    let note = format!("Messages with no sender, placed by near copies alone: {lacking}.");
    Ok(Measurement { price, note })
}
