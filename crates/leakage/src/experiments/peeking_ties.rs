use std::num::NonZeroUsize;

use spamlab_classifier::{Classifier, Learner, Measure, Repeated};
use spamlab_evaluator::{Answer, Recipe, evaluate_splits, share_where};

use super::{ALL_MAIL, Design, ExperimentContext, Measurement, REPEATS};
use crate::Unsupported;

const TWO: NonZeroUsize = NonZeroUsize::new(2).unwrap();

pub(super) const DESIGN: Design = Design {
    name: "peeking-ties",
    title: "Settling a tie by the answer",
    published: None,
    measure: "accuracy",
    scored_on: ALL_MAIL,
    mistake: "Let two neighbours vote, and when they disagree, count the verdict right if either is.",
    remedy: || {
        "Settle ties by a rule that cannot see the true label: here, the nearer neighbour.".into()
    },
    why: "It is an easy bug to write when the true label is at hand, and it turns every hard case \
          into a success. In spamlab, the code that gives a verdict is never handed the label.",
    run,
};

fn run(context: &ExperimentContext) -> Result<Measurement, Unsupported> {
    let ours = context.recipe.learner.built_in("how neighbours vote")?;
    if context.dataset.labels().len() != 2 {
        return Err(Unsupported("it needs exactly two labels".into()));
    }
    let overlap = Classifier::Neighbours { measure: Measure::Overlap, k: TWO };
    let voters =
        Recipe::new(ours.with_k(TWO).unwrap_or_else(|| Repeated::new(overlap, context.dataset)));
    // A score is the lead in votes, plus less than half a vote for similarity.
    let is_tied =
        |answer: &Answer| answer.prediction.score.abs() < 1.0 && !answer.prediction.no_evidence;
    let price = context.repeat(REPEATS, |seed| {
        let answers = evaluate_splits(&voters, &context.separated(seed)?.folds)?;

        let wrong = share_where(answers.list(), |answer| answer.is_right() || is_tied(answer));
        let right = answers.accuracy();
        Ok((wrong, right))
    })?;
    let note = format!("Both scores are with two neighbours ({}).", voters.learner.name());
    Ok(Measurement { price, note })
}
