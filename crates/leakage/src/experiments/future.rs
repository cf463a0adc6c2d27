use spamlab_common::{Setting, advice};
use spamlab_evaluator::{Answer, evaluate_splits, share_where};
use spamlab_splitter::{By, Sizes};

use super::{Design, ExperimentContext, FOLDS, Measurement, REPEATS};
use crate::Unsupported;

pub(super) const DESIGN: Design = Design {
    name: "future",
    title: "Training on the future",
    published: Some("L3.1"),
    measure: "accuracy",
    scored_on: "the newest fifth of the mail",
    mistake: "Make folds without looking at dates, so that the newest mail is judged by a model that has read mail from the same weeks and later.",
    remedy: || {
        advice![
            "Train on the past only: ",
            Setting::By.to(By::Time),
            ", or ",
            Setting::Online.on(),
            " for a filter that keeps learning."
        ]
    },
    why: "Topics and senders change over time, and a real filter never has next month's mail. \
          A split by time answers \"how does it do on next month's new mail?\" A filter that is \
          retrained every day falls between the two.",
    run,
};

fn run(context: &ExperimentContext) -> Result<Measurement, Unsupported> {
    let by_time = context.dataset.split(&By::Time, Sizes::test(0.2), context.seed)?;
    let is_newest = context.dataset.is_among(by_time.test.rows());
    let right = evaluate_splits(context.recipe, [&by_time])?.accuracy();
    let price = context.repeat(REPEATS, |seed| {
        // Only near copies stay on one side here too, so that the gap comes from time alone.
        let by_copies = context.dataset.quick_folds(&By::Copies, FOLDS, seed)?;
        let answers = evaluate_splits(context.recipe, &by_copies)?;
        let newest = answers.list().iter().filter(|answer| is_newest(answer.row));
        let wrong = share_where(newest, Answer::is_right);
        Ok((wrong, right))
    })?;
    let note = format!(
        "Both scores are on the same {} messages: the newest fifth, without near copies of older mail.",
        by_time.test.len()
    );
    Ok(Measurement { price, note })
}
