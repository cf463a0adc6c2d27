//! Exact and near copies, and what they add to the score.

use itertools::Itertools;
use spamlab_classifier::Repeated;
use spamlab_common::{Setting, advice};
use spamlab_corpus::figures;
use spamlab_evaluator::{Code, leaky};
use spamlab_splitter::{By, Split};

use super::context::Context;
use super::finding::{Evidence, Finding, MOST_EXAMPLES, Severity};
use super::oversampling;
use crate::folds::{self, REPEATS};
use crate::unsupported::Unsupported;
use crate::{Oversampling, Price, sampling};

pub(super) fn across(cx: &Context) -> Option<Finding> {
    let split = cx.split?;
    let texts: foldhash::HashSet<&str> =
        split.train.messages().map(|message| message.text.as_str()).collect();
    let exact =
        split.test.messages().filter(|message| texts.contains(message.text.as_str())).count();
    let count = split.leaked_messages();
    if count == 0 {
        return None;
    }
    let (price, effect, fix) = if cx.has_all_labels() {
        let price = price_across(cx, split);
        let effect = effect(cx, &price, "the copies", "with the training copies", "without them");
        let fix = if Oversampling::find(cx.dataset, cx.split).is_some() {
            // Keeping oversampled copies together would still leave a false mix of labels.
            oversampling::fix(cx)
        } else if split.is_in_time_order() {
            cx.offer_split("For the score on new mail alone, leave the repeats out", By::Time)
        } else {
            cx.offer_split("Split again with each family on one side", By::Similar)
        };
        (price.ok(), effect, fix)
    } else {
        let fix = advice!["Train without their copies, which ", Setting::Pairs, " lists."];
        (None, " Without test labels, what they add to the score cannot be measured.".into(), fix)
    };
    Some(Finding {
        code: Code::CopiesAcrossSplit,
        kind: cx.severity_of_repeats(),
        title: "Copies across the split",
        count,
        message: format!(
            "{} of the {} test messages have a copy in training: {} exact, {} near.{effect}",
            figures::count(count),
            figures::count(split.test.len()),
            figures::count(exact),
            figures::count(count - exact),
        )
        .into(),
        why: if split.is_in_time_order() {
            "These repeat earlier mail, as they would for a live filter. They say nothing about mail that is new."
        } else {
            "The model has seen copies of these test messages, so its score on them is a training score."
        },
        fix,
        price,
        examples: split
            .crossings()
            .unique_by(|&(train, _)| train)
            .take(MOST_EXAMPLES)
            .map(|(train, test)| cx.evidence("training, then test", [train, test]))
            .collect(),
    })
}

/// The same test messages, with and without their copies in training. The noise is from leaving
/// out a different tenth of the training data each time.
fn price_across(cx: &Context, split: &Split) -> Result<Price, Unsupported> {
    let recipe = cx.recipe.with(Repeated::new(cx.recipe.learner, cx.dataset));
    Price::over(REPEATS, cx.seed, split.test.len(), |seed| {
        let train = split.train.sample(0.9, seed);
        let leaky = leaky::unchecked(&recipe.fit(&train)?, &split.test)?;
        let clean = train.without_copies_of(&split.test);
        let clean =
            clean.ok_or_else(|| Unsupported("without them no training mail is left".into()))?;
        let honest = spamlab_evaluator::evaluate(&recipe.fit(&clean)?, &split.test)?;
        Ok((leaky.accuracy(), honest.accuracy()))
    })
}

/// Random folds against those that keep each family on one side, and the sentence that says so.
fn price_within(cx: &Context) -> (Option<Price>, String) {
    let sample = sampling::of_large(cx.dataset, cx.recipe.learner, cx.seed);
    let dataset = sample.as_ref().unwrap_or(cx.dataset);
    let recipe = cx.recipe.with(Repeated::new(cx.recipe.learner, dataset));
    let price = folds::price_of_copies(&recipe, dataset, cx.seed).map_err(Unsupported::from);
    let mut effect = effect(
        cx,
        &price,
        "all the copies and relatives",
        "on random folds",
        "with each family on one side",
    );
    if sample.is_some() {
        let messages = figures::count(dataset.size());
        effect += &format!(
            " Those scores are on a sample of {messages} messages; the counts are of all."
        );
    }
    (price.ok(), effect)
}

pub(super) fn within_corpus(cx: &Context) -> Vec<Finding> {
    let dataset = cx.dataset;
    let groups = dataset.groups();
    let with_copies = dataset.all().filter(|row| groups.has_copies(row));
    if with_copies.is_empty() {
        return Vec::new();
    }
    // Equal texts are adjacent in a part's order.
    let text = |row: usize| &dataset.messages()[row].text;
    let by_text = with_copies.rows().chunk_by(|&a, &b| text(a) == text(b)).collect_vec();
    let mut by_group = vec![Vec::new(); groups.count()];
    for same in &by_text {
        by_group[groups.of(same[0])].push(same[0]);
    }
    by_group.retain(|texts| texts.len() > 1);

    let (price, effect) = if cx.split.is_none() { price_within(cx) } else { Default::default() };
    let (kind, why, fix) = match cx.split {
        None => (
            Severity::Risk,
            "A random split puts copies on both sides, where they are memorised instead of learned.",
            cx.offer_split("Keep them on one side", By::Similar),
        ),
        Some(_) => (
            Severity::Note,
            "Copies within one side do not leak, but together they tell little more than one message does.",
            cx.offer_score("Get intervals that count them once", &[]),
        ),
    };
    let extra = with_copies.len() - by_text.len();
    let in_groups: usize = by_group.iter().map(|texts| groups.size_of(texts[0])).sum();
    let exact = Finding {
        code: Code::ExactCopies,
        kind,
        title: "Exact copies",
        count: extra,
        message: format!(
            "Messages that repeat another's text exactly: {}.{}",
            figures::count(extra),
            if in_groups == 0 { &effect } else { "" }
        )
        .into(),
        why,
        fix,
        price: price.filter(|_| in_groups == 0),
        examples: pairs(cx, "the same text", &by_text),
    };
    let near = Finding {
        code: Code::NearCopies,
        title: "Near copies",
        count: in_groups,
        message: format!(
            "{} messages are near copies of others. Removing exact copies does not remove \
             them.{effect}",
            figures::count(in_groups)
        )
        .into(),
        price,
        examples: pairs(cx, "two from a group of near copies", &by_group),
        ..exact.clone()
    };
    [exact, near].into_iter().filter(|finding| finding.count > 0).collect()
}

/// The first two rows of each of the first few `sets` that have two.
fn pairs(cx: &Context, detail: &str, sets: &[impl AsRef<[usize]>]) -> Vec<Evidence> {
    let pairs = sets.iter().filter_map(|rows| rows.as_ref().first_chunk::<2>());
    pairs.take(MOST_EXAMPLES).map(|&rows| cx.evidence(detail, rows)).collect()
}

fn effect(
    cx: &Context,
    price: &Result<Price, Unsupported>,
    what: &str,
    leaky: &str,
    honest: &str,
) -> String {
    let price = match price {
        Ok(price) => price,
        Err(Unsupported(reason)) => {
            return format!(" What they add to the score cannot be measured: {reason}.");
        }
    };
    format!(
        " With {}, {what} add {} (means of {} trainings).",
        spamlab_classifier::Learner::name(&cx.recipe.learner),
        price.in_words(leaky, honest),
        price.repeats,
    )
}
