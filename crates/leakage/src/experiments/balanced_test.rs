use spamlab_common::{Setting, advice};
use spamlab_corpus::figures::percent;
use spamlab_evaluator::Answers;

use super::design::Design;
use super::lab::{Lab, Outcome, REPEATS};
use crate::unsupported::Unsupported;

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

/// The precision of these verdicts, weighted so that `class` makes up `share` of the messages.
fn precision_at(answers: &Answers, class: usize, share: f64) -> Option<f64> {
    let rate_called = |is_class: bool| {
        let side =
            || answers.list().iter().filter(move |answer| (answer.actual == class) == is_class);
        side().filter(|answer| answer.prediction.class == class).count() as f64
            / side().count() as f64
    };
    let (hits, false_alarms) = (share * rate_called(true), (1.0 - share) * rate_called(false));
    (hits + false_alarms > 0.0).then(|| hits / (hits + false_alarms))
}

fn run(lab: &Lab) -> Result<Outcome, Unsupported> {
    let class = lab.sought_class();
    let label = &lab.dataset.labels()[class];
    let own_share =
        lab.dataset.all().label_counts()[class] as f64 / lab.dataset.messages().len() as f64;
    let real_share = own_share.min(RARE);
    let price = lab.repeat(REPEATS, |seed| {
        let answers = &lab.separated(seed)?.answers;
        let (wrong, right) =
            (precision_at(answers, class, 0.5), precision_at(answers, class, real_share));
        wrong.zip(right).ok_or_else(|| {
            Unsupported(format!("nothing was called \"{label}\", so precision is undefined"))
        })
    })?;
    let note = format!(
        "The same verdicts are weighted to 50% \"{label}\", and to an assumed {}. This corpus has {}.",
        percent(real_share),
        percent(own_share),
    );
    Ok(Outcome { price, notes: vec![note] })
}
