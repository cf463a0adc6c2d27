//! A word, a header, a column or an id that is almost enough, by itself, to predict a label.

mod cells;
mod rule;

use std::hash::Hash;

use foldhash::HashMap;
use spamlab_advice::{Advice, Setting, Task, advice};
use spamlab_corpus::Message;
use spamlab_corpus::figures::percent;

use self::rule::{Rule, rule};
use super::context::Context;
use super::finding::{Finding, MOST_EXAMPLES, Severity, Topic};

const MOST_NAMED: usize = 4;
const WHY: &str = "A model will rely on it and score well. Only a person can judge whether it \
    would be there in real use: an earlier filter's verdict, or a trace of how the mail was \
    collected, will not be.";

pub(super) fn check(cx: &Context) -> Vec<Finding> {
    let dataset = cx.dataset;
    let spelled = |&word: &u32| format!("the word \"{}\"", dataset.vocabulary().word(word));
    let words = presence(cx, |row| dataset.body_words(row).to_vec(), spelled);
    let headers = presence(cx, |row| header_features(&dataset.messages()[row]), String::clone);
    let word = finding(cx, "shortcut-word", "A word that gives the label away", words, || {
        let purpose = "If it would not be there, remove it from the text. To see it in place";
        cx.offer(purpose, Task::Inspect, Setting::Records.on())
    });
    let header =
        finding(cx, "shortcut-header", "A header that gives the label away", headers, || {
            let purpose = advice![
                "Keep it out of any model. Ours see headers only with ",
                Setting::Headers,
                ", and then not the well-known ones or those named with ",
                Setting::DropHeader,
                ". To score without any"
            ];
            cx.offer_score(purpose, &[Setting::Headers, Setting::DropHeader, Setting::KeepHeader])
        });
    let keep_out = |what: &str| {
        cx.offer_score(
            advice![format!("Keep {what} out of any model. spamlab reads the text alone")],
            &[],
        )
    };
    let (columns, ids) = (cells::columns(cx), cells::ids(cx));
    let column =
        finding(cx, "shortcut-column", "A column that gives the label away", columns, || {
            keep_out("it")
        });
    let id = finding(cx, "shortcut-id", "Ids that give the label away", ids, || {
        keep_out("ids and row numbers")
    });
    [word, header, column, id].into_iter().flatten().collect()
}

fn finding(
    cx: &Context,
    code: &'static str,
    title: &'static str,
    mut rules: Vec<Rule>,
    fix: impl FnOnce() -> Advice,
) -> Option<Finding> {
    rules.sort_by(|a, b| {
        b.quality
            .total_cmp(&a.quality)
            .then_with(|| (a.condition.len(), &a.condition).cmp(&(b.condition.len(), &b.condition)))
    });
    let counts = cx.dataset.all().label_counts();
    let describe = |rule: &Rule| {
        let Rule { ref condition, class, matches, hits, .. } = *rule;
        let own = percent(hits as f64 / counts[class] as f64);
        let others =
            percent((matches - hits) as f64 / (cx.dataset.messages().len() - counts[class]) as f64);
        let label = &cx.dataset.labels()[class];
        format!("{own} of the \"{label}\" messages have {condition}, and {others} of the others")
    };
    let named = Vec::from_iter(rules.iter().skip(1).take(MOST_NAMED).map(|rule| &*rule.condition));
    let more = match rules.len().saturating_sub(1 + MOST_NAMED) {
        _ if named.is_empty() => String::new(),
        0 => format!(" Almost as strong: {}.", named.join(", ")),
        rest => format!(" Almost as strong: {}, and {rest} more.", named.join(", ")),
    };
    Some(Finding {
        code,
        kind: Severity::Risk,
        topic: Topic::Other,
        title,
        count: rules.len(),
        message: format!("{}.{more}", describe(rules.first()?)),
        quotes_mail: true,
        why: WHY,
        fix: fix(),
        price: None,
        examples: rules
            .iter()
            .take(MOST_EXAMPLES)
            .map(|rule| cx.evidence(describe(rule), [rule.example]))
            .collect(),
    })
}

/// The rules of the form "it has this feature". `features` gives each at most once a message.
fn presence<F: Hash + Eq>(
    cx: &Context,
    features: impl Fn(usize) -> Vec<F>,
    name: impl Fn(&F) -> String,
) -> Vec<Rule> {
    let all = cx.dataset.all();
    let mut tallies: HashMap<F, Vec<(usize, usize, usize)>> = HashMap::default();
    for &row in all.rows() {
        for feature in features(row) {
            let by_class = tallies.entry(feature).or_default();
            match by_class.iter_mut().find(|(class, ..)| *class == cx.class(row)) {
                Some((_, hits, _)) => *hits += 1,
                None => by_class.push((cx.class(row), 1, row)),
            }
        }
    }
    let sizes = all.label_counts();
    let best = |(feature, by_class): (&F, &Vec<(usize, usize, usize)>)| {
        let matches = by_class.iter().map(|&(_, hits, _)| hits).sum();
        by_class.iter().find_map(|&(class, hits, example)| {
            rule(&sizes, class, (matches, hits, example), || name(feature))
        })
    };
    tallies.iter().filter_map(best).collect()
}

/// The presence of each header, and each word of its value.
fn header_features(message: &Message) -> Vec<String> {
    let mut features = Vec::new();
    for (name, value) in message.header_lines().filter_map(|line| line.split_once(':')) {
        let name = name.to_lowercase();
        features.push(format!("the header {name}"));
        spamlab_tokenizer::for_each_word(value, |word, _| {
            features.push(format!("\"{word}\" in the header {name}"))
        });
    }
    features.sort_unstable();
    features.dedup();
    features
}
