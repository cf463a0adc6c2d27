//! The findings for a marker, a form, a header, a column or an id that gives the label away.

use itertools::Itertools;
use spamlab_classifier::Classifier;
use spamlab_common::{Advice, Setting, advice};
use spamlab_evaluator::{Code, Recipe, leaky};
use spamlab_splitter::{By, Sizes};

use super::context::Context;
use super::finding::{Finding, MOST_EXAMPLES, Severity};
use crate::Price;
use crate::risks::causes::{OTHER_SOURCES, SAME_SOURCE, quoting_mail};
use crate::shortcuts::markers::Markers;
use crate::shortcuts::rule::Rule;
use crate::shortcuts::{cells, form, headers, sample};
use crate::unsupported::Unsupported;

const MOST_NAMED: usize = 4;
/// Markers are priced on about this many messages, this many times.
const PRICED_MESSAGES: usize = 2000;
const PRICE_REPEATS: usize = 3;
const WHY: &str = "A model will rely on it and score well. Only a person can judge whether it \
                   would be there in real use: an earlier filter's verdict, or a trace of how the mail was \
                   collected, will not be.";

pub(super) fn check(cx: &Context) -> Vec<Finding> {
    let dataset = cx.dataset;
    let header = finding(
        cx,
        Code::ShortcutHeader,
        "A header that gives the label away",
        headers::rules(dataset),
        || {
            let purpose = advice![
                "Keep it out of any model. Ours see headers only with ",
                Setting::Headers,
                ", and then not the well-known ones or those named with ",
                Setting::DropHeader,
                ". To score without any"
            ];
            cx.offer_score(purpose, &[Setting::Headers, Setting::DropHeader, Setting::KeepHeader])
        },
    );
    let keep_out = |what: &str| {
        cx.offer_score(format!("Keep {what} out of any model. spamlab reads the text alone"), &[])
    };
    let column = finding(
        cx,
        Code::ShortcutColumn,
        "A column that gives the label away",
        cells::columns(dataset),
        || keep_out("it"),
    );
    let id =
        finding(cx, Code::ShortcutId, "Ids that give the label away", cells::ids(dataset), || {
            keep_out("ids and row numbers")
        });
    let markers = Markers::find(dataset);
    [
        markers.as_ref().and_then(|markers| marker(cx, markers)),
        different_forms(cx, markers.as_ref()),
        header,
        column,
        id,
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn marker(cx: &Context, markers: &Markers) -> Option<Finding> {
    let rules = markers.rules(cx.dataset, MOST_EXAMPLES);
    let mut found =
        finding(cx, Code::ShortcutWord, "Text that gives the label away", rules, || {
            cx.offer_removal(markers.texts())
        })?;
    found.price = price_of_markers(cx, markers).ok();
    if let Some(price) = found.price {
        let worth = price.in_words("with it", "once it is removed from the test mail");
        found.message = found.message.and(format!(" With linear, all such text is worth {worth}."));
    }
    // Ordinary words of a label's subject matter are weak markers that are worth nothing.
    (found.casts_doubt() || markers.decide_a_label()).then_some(found)
}

/// Always with `linear`: like most models it weighs words, where a nearest neighbour only counts them.
fn price_of_markers(cx: &Context, markers: &Markers) -> Result<Price, Unsupported> {
    let mut is_sampled = vec![false; cx.dataset.messages().len()];
    let rows = sample::of_each_label(cx.dataset, usize::MAX);
    rows.iter().take(PRICED_MESSAGES).for_each(|&row| is_sampled[row] = true);
    let (mail, recipe) =
        (cx.dataset.select(|row| is_sampled[row]), Recipe::new(Classifier::Linear));
    Price::over(PRICE_REPEATS, cx.seed, mail.len() / 5, |seed| {
        let split = mail.split(&By::Similar, Sizes::default(), seed)?;
        let model = recipe.fit(&split.train)?;
        let answers = leaky::evaluate(&model, &split.test)?;
        let unmarked = markers.verdicts_without(&model, &split.test);
        let right = answers
            .list()
            .iter()
            .filter(|one| unmarked.get(&one.row).unwrap_or(&one.prediction).class == one.actual);
        Ok((answers.accuracy(), right.count() as f64 / split.test.len() as f64))
    })
}

fn different_forms(cx: &Context, markers: Option<&Markers>) -> Option<Finding> {
    let title = "Labels that form alone tells apart";
    let found = finding(cx, Code::ShortcutForm, title, form::rules(cx.dataset, markers), || {
        SAME_SOURCE.into()
    })?;
    // A rule about form quotes no mail, so a redacted page may show it.
    Some(Finding { message: found.message.to_string().into(), why: OTHER_SOURCES, ..found })
}

/// `rules` has the best first.
fn finding(
    cx: &Context,
    code: Code,
    title: &'static str,
    rules: Vec<Rule>,
    fix: impl FnOnce() -> Advice,
) -> Option<Finding> {
    let named = rules.iter().skip(1).take(MOST_NAMED).map(|rule| &*rule.condition).collect_vec();
    let more = match rules.len().saturating_sub(1 + MOST_NAMED) {
        _ if named.is_empty() => String::new(),
        0 => format!(" Also telling: {}.", named.join(", ")),
        rest => format!(" Also telling: {}, and {rest} more.", named.join(", ")),
    };
    let example = |rule: &Rule| cx.evidence(rule.describe(cx.dataset), [rule.tally.example]);
    Some(Finding {
        code,
        kind: Severity::Risk,
        title,
        count: rules.len(),
        message: quoting_mail(format!("{}.{more}", rules.first()?.describe(cx.dataset))),
        why: WHY,
        fix: fix(),
        price: None,
        examples: rules.iter().take(MOST_EXAMPLES).map(example).collect(),
    })
}
