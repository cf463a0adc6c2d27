//! Test messages that quote training mail, or are quoted in it.

use itertools::Itertools;
use spamlab_classifier::Learner;
use spamlab_evaluator::leaky;
use spamlab_splitter::{By, Quotes, Sizes, Split};

use super::context::Context;
use super::finding::{Finding, MOST_EXAMPLES, Severity};
use crate::Price;
use crate::risks::of_quotes;

/// Quoting is common in real mail, so it is reported only if it changes the score, as it is for a
/// report. A corpus is tried on its default split.
pub(super) fn check(cx: &Context) -> Vec<Finding> {
    let own = || cx.dataset.split(&By::Similar, Sizes::default(), cx.seed).ok();
    Vec::from_iter(cx.split.cloned().or_else(own).and_then(|split| across(cx, &split)))
}

fn across(cx: &Context, split: &Split) -> Option<Finding> {
    let partners = Quotes::among(cx.dataset).across(split);
    let pairs = partners
        .iter()
        .zip(split.test.rows())
        .filter_map(|(&train, &test)| Some([train?, test]))
        .collect_vec();
    pairs.first()?;
    let answers = leaky::evaluate(&cx.recipe.fit(&split.train).ok()?, &split.test).ok()?;
    let risk = of_quotes(&answers, &pairs.iter().map(|&[_, test]| test).collect())?;
    let which = if cx.split.is_some() { "" } else { "In the default split, " };
    Some(Finding {
        code: risk.code,
        kind: Severity::Risk,
        title: "Quotes across the split",
        count: pairs.len(),
        message: format!(
            "{which}{} {} scores {}.",
            risk.message,
            cx.recipe.learner.name(),
            risk.headline
        )
        .into(),
        why: "A model finds the quoted text in its memory, as it would a copy. That is fair only if new mail will quote old mail as often.",
        fix: risk.fix,
        price: risk.without.map(|rest| {
            Price::of_one_split(answers.accuracy(), rest.accuracy, rest.intervals["accuracy"][1])
        }),
        examples: pairs
            .iter()
            .take(MOST_EXAMPLES)
            .map(|&rows| cx.evidence("training, then test".into(), rows))
            .collect(),
    })
}
