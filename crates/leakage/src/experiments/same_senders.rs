use spamlab_common::{Setting, advice};
use spamlab_evaluator::evaluate_splits;
use spamlab_splitter::By;

use super::design::{ALL_MAIL, Design};
use super::lab::{FOLDS, Lab, Outcome, REPEATS};
use crate::unsupported::Unsupported;

pub(super) const DESIGN: Design = Design {
    name: "same-senders",
    title: "The same senders on both sides",
    published: Some("L3.2"),
    measure: "accuracy",
    scored_on: ALL_MAIL,
    mistake: "Keep near copies together, but let one sender's mail fall on both sides.",
    remedy: || advice!["Keep each sender in one fold too: ", Setting::By.to(By::Sender), "."],
    why: "A signature or a newsletter's footer identifies the sender, and the sender gives the \
          label away. That is fair for mail from people you already know. Folds by sender answer \
          \"how does it do on people it has never heard from?\"",
    run,
};

fn run(lab: &Lab) -> Result<Outcome, Unsupported> {
    let price = lab.repeat(REPEATS, |seed| {
        let by_sender = lab.dataset.quick_folds(&By::Sender, FOLDS, seed)?;
        let right = evaluate_splits(lab.recipe, &by_sender)?.accuracy();
        let wrong = lab.separated(seed)?.answers.accuracy();
        Ok((wrong, right))
    })?;
    let lacking = lab.dataset.lacking(&By::Sender);
    let note = format!("Messages with no sender, placed by near copies alone: {lacking}.");
    Ok(Outcome { price, notes: (lacking > 0).then_some(note).into_iter().collect() })
}
