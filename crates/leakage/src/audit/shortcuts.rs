//! The findings for a marker, a form, a header, a column or an id that gives the label away.

use itertools::{Itertools, chain};
use spamlab_common::{Advice, Setting, advice};
use spamlab_evaluator::Code;

use super::context::Context;
use super::finding::{Finding, MOST_EXAMPLES, Severity};
use crate::risks::causes::{OTHER_SOURCES, SAME_SOURCE, marker_fix, quoting_mail};
use crate::shortcuts::marker_choice::{MarkerLeak, TellingText};
use crate::shortcuts::rule::Rule;
use crate::shortcuts::{cells, form, headers};

const MOST_NAMED: usize = 4;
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
    let keep_out = || {
        cx.offer_score(
            "Keep such columns and ids out of any model. spamlab reads the text alone",
            &[],
        )
    };
    let column = finding(
        cx,
        Code::ShortcutColumn,
        "A column that gives the label away",
        cells::columns(dataset),
        keep_out,
    );
    let id = finding(
        cx,
        Code::ShortcutId,
        "Ids that give the label away",
        cells::ids(dataset),
        keep_out,
    );
    let TellingText { possible, leak, topic_words } = TellingText::find(dataset);
    let marker = leak.and_then(|leak| marker(cx, &leak));
    let forms = form::rules(dataset, possible.as_ref());
    let form = finding(cx, Code::ShortcutForm, "Labels that form alone tells apart", forms, || {
        SAME_SOURCE.into()
    });
    // A rule about form quotes no mail, so a redacted page may show it.
    let form = form.map(|found| Finding {
        message: found.message.to_string().into(),
        why: OTHER_SOURCES,
        ..found
    });
    chain!(marker, form, different_topics(cx, topic_words), header, column, id).collect()
}

fn marker(cx: &Context, leak: &MarkerLeak) -> Option<Finding> {
    let rules = leak.markers.rules(cx.dataset, MOST_EXAMPLES);
    let title = "Text that gives the label away";
    let found = finding(cx, Code::ShortcutWord, title, rules, || {
        marker_fix(leak, |texts| cx.offer_removal(texts))
    })?;
    let adds = leak.price.in_words("with it", "when trained and tested without it");
    let message = found.message.and(format!(" With linear, on a sample, such text adds {adds}."));
    Some(Finding { message, price: Some(leak.price), ..found })
}

fn different_topics(cx: &Context, words: Vec<Rule>) -> Option<Finding> {
    let title = "Labels that differ by topic";
    let found = finding(cx, Code::LabelsDifferByTopic, title, words, || {
        "Do the labels come from different sources? If so, test on mail from another source.".into()
    })?;
    let why = "These look like the words of a topic, and removing those mends nothing. If they \
               show where each label was collected, the score will not hold on other mail.";
    Some(Finding { why, ..found })
}

/// `rules` has the best first.
fn finding(
    cx: &Context,
    code: Code,
    title: &'static str,
    rules: Vec<Rule>,
    fix: impl FnOnce() -> Advice,
) -> Option<Finding> {
    let named = rules.iter().skip(1).take(MOST_NAMED).map(|rule| &rule.condition).join(", ");
    let more = if named.is_empty() { named } else { format!(" The next most telling: {named}.") };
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
