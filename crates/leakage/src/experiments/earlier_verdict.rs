use spamlab_common::Random;
use spamlab_evaluator::{Answer, Error, leaky, share_where};
use spamlab_splitter::Example;

use super::{Design, ExperimentContext, Measurement, REPEATS};
use crate::Unsupported;
use crate::steps::earlier_filter::{ACCURACY, stamped, verdict};

pub(super) const DESIGN: Design = Design {
    name: "earlier-verdict",
    title: "An earlier filter's verdict (planted)",
    published: Some("L2"),
    measure: "accuracy",
    scored_on: "a fifth of the mail, with a verdict planted",
    mistake: "Train and test on archived mail in which an earlier filter left its verdict.",
    remedy: || "Remove the verdict from all the mail, then train and test again.".into(),
    why: "The model learns to read the other filter's answer, which will not be there once it has \
          replaced that filter. No split can catch this: a person must judge which words would be \
          there in real use. The audit lists the suspects.",
    run,
};

fn run(context: &ExperimentContext) -> Result<Measurement, Unsupported> {
    let price = context.repeat(REPEATS, |seed| {
        let separated = context.separated(seed)?;
        let fold = &separated.folds[0];
        let mut random = Random::new(seed, "earlier filter");
        let stamp = |example: Example| {
            stamped(example.message, verdict(example.class == context.sought_class, &mut random))
        };
        let all =
            context.dataset.derived(&[fold.train.rows(), fold.test.rows()].concat(), stamp)?;
        let train = all.train_on_all().only(|row| row < fold.train.len()).ok_or(Error::Empty)?;
        let test = all.select(|row| row >= fold.train.len());

        let wrong = leaky::unchecked(&context.recipe.fit(&train)?, &test)?.accuracy();
        let right = share_where(&separated.answers.list()[..fold.test.len()], Answer::is_right);
        Ok((wrong, right))
    })?;
    let note = format!(
        "This leak was planted, not found in the mail: each message got a line from an imagined \
         filter that is right {ACCURACY}% of the time. The honest score is that of a model \
         trained and tested without it."
    );
    Ok(Measurement { price, note })
}
