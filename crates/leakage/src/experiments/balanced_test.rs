use spamlab_common::{Setting, advice};
use spamlab_corpus::figures::percent;

use super::{Design, ExperimentContext, Measurement, REPEATS};
use crate::Unsupported;

/// The share assumed for real use, unless the corpus's own is lower.
const RARE: f64 = 0.05;

pub(super) const DESIGN: Design = Design {
    name: "balanced-test",
    title: "A test set unlike real use",
    published: Some("L3.3"),
    measure: "precision",
    scored_on: "two mixes of the labels",
    mistake: "Report precision on a test set where half the mail has the label looked for, though in real use it is rare.",
    remedy: || {
        advice![
            "Test at the share that real use will have, or restate precision with ",
            Setting::Prevalence,
            "."
        ]
    },
    why: "The rarer that label is, the more other mail there is to raise false alarms on for each \
          one found. The model is the same and its recall is the same; only the mix has changed.",
    run,
};

fn run(context: &ExperimentContext) -> Result<Measurement, Unsupported> {
    let class = context.sought_class;
    let label = &context.dataset.labels()[class];
    let corpus_share =
        context.dataset.all().label_counts()[class] as f64 / context.dataset.size() as f64;
    let real_share = corpus_share.min(RARE);
    let price = context.repeat(REPEATS, |seed| {
        let answers = &context.separated(seed)?.answers;
        answers.precision_at(class, 0.5).zip(answers.precision_at(class, real_share)).ok_or_else(
            || Unsupported(format!("nothing was called \"{label}\", so precision is undefined")),
        )
    })?;
    let note = format!(
        "The same verdicts are weighted to 50% \"{label}\", and to an assumed {}. This corpus has {}.",
        percent(real_share),
        percent(corpus_share),
    );
    Ok(Measurement { price, note })
}
