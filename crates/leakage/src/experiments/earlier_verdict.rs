use spamlab_corpus::Message;
use spamlab_evaluator::leaky;
use spamlab_splitter::{Example, Part, Random};

use super::design::Design;
use super::lab::{Lab, Outcome, REPEATS, given};
use crate::steps::earlier_filter::{ACCURACY, stamped, verdict};
use crate::unsupported::Unsupported;

pub(super) const DESIGN: Design = Design {
    name: "earlier-verdict",
    title: "An earlier filter's verdict (planted)",
    published: Some("L2"),
    measure: "accuracy",
    scored_on: "a fifth of the mail, with a verdict planted",
    mistake: "Train and test on archived mail in which an earlier filter left its verdict.",
    remedy: || {
        "Test on mail as it will arrive, without the verdict; better still, remove it from training too.".into()
    },
    why: "The model learns to read the other filter's answer, which will not be there once it has \
          replaced that filter. No split can catch this: a person must judge which words would be \
          there in real use. The audit lists the suspects.",
    run,
};

fn with_verdicts(lab: &Lab, part: &Part, random: &mut Random) -> Vec<Message> {
    let sought = lab.sought_class();
    let stamp =
        |example: Example| stamped(example.message, verdict(example.class == sought, random));
    part.examples().map(stamp).collect()
}

fn run(lab: &Lab) -> Result<Outcome, Unsupported> {
    let price = lab.repeat(REPEATS, |seed| {
        let separated = lab.separated(seed)?;
        let (fold, mut random) = (&separated.folds[0], Random::new(seed, "earlier filter"));
        let archive = given(
            with_verdicts(lab, &fold.train, &mut random),
            with_verdicts(lab, &fold.test, &mut random),
            lab.dataset.settings(),
        )?;
        let model = lab.recipe.fit(&archive.train)?;
        let wrong = leaky::evaluate(&model, &archive.test)?.accuracy();
        let right = leaky::evaluate(&model, &fold.test)?.accuracy();
        Ok((wrong, right))
    })?;
    let note = format!(
        "This leak was planted, not found in the mail: each message got a line from an imagined \
         filter that is right {ACCURACY}% of the time. One model is scored with and without it."
    );
    Ok(Outcome { price, notes: vec![note] })
}
