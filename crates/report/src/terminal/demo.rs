//! The demo. Every sentence that depends on the outcome is chosen from the figures.

use itertools::Itertools;
use spamlab_evaluator::{Report, Standing};
use spamlab_leakage::{CopyPair, Price, Story};

use super::view::Tone::*;
use super::view::{View, row};
use crate::figures::{count, named, percent, range, several};
use crate::wording::{Wording, scored_mail, short_name, shortened};

const MOST_EXCEPTIONS: usize = 4;

/// `corpus` is how to name the same corpus on a command line; `None` for the built-in one.
pub fn demo(story: &Story, corpus: Option<&str>) -> View {
    let mut view = View::default();
    classifier(&mut view, story);
    on_training(&mut view, story);
    random_folds(&mut view, story);
    separated_folds(&mut view, story);
    errors(&mut view, &story.separated_split);
    next(&mut view, corpus);
    view.gap();
    if corpus.is_none() {
        view.faint("", "The built-in mail is model-written, with copies planted for teaching.");
    }
    super::setup::other_similarity(&mut view, Some(story.similarity));
    view.line(Faint, format!("Corpus {}, seed {}.", story.fingerprint.short(), story.seed));
    view
}

/// What the demo says under each of its three scores.
pub fn demo_reasons(story: &Story) -> [View; 3] {
    [why_memory, why_copies, conclusion].map(|reason| {
        let mut view = View::default();
        reason(&mut view, story);
        view
    })
}

fn classifier(view: &mut View, story: &Story) {
    view.heading("A classifier in three steps");
    let scaled = match &*story.classifier {
        "overlap" => String::new(),
        other => format!(", scaled by length ({other})"),
    };
    view.item("  1. ", "For every training message, count the words it shares with the new one.");
    view.item("  2. ", format!("Take the training message with the highest count{scaled}."));
    view.item("  3. ", "Answer with its label.");
    view.paragraph(format!(
        "How good is it? Here are three scores on the same {}.",
        several(story.on_training.messages, "message")
    ));
}

fn on_training(view: &mut View, story: &Story) {
    view.heading("First try: test it on its training mail");
    view.bars(&[(Leaky, "on its training data", story.on_training.accuracy)]);
    why_memory(view, story);
}

fn why_memory(view: &mut View, story: &Story) {
    if let Some(own) = &story.own_copy {
        view.paragraph(format!(
            "That shows only that it can remember. Ask it about this {} message:",
            named(&own.message.label)
        ));
        view.faint("    ", &own.message.excerpt);
        view.paragraph(format!(
            "Its nearest neighbour is its own copy in training: {} of {} match (the next nearest shares \
             {}). It takes the label from that copy.",
            own.shared_words,
            several(own.words, "word"),
            own.runner_up_shared_words,
        ));
    }
    if story.exceptions.is_empty() {
        return;
    }
    view.paragraph(format!("It still gets {} wrong:", several(story.exceptions.len(), "message")));
    for exception in story.exceptions.iter().take(MOST_EXCEPTIONS) {
        let reason = match &exception.twin {
            Some(twin) => {
                format!("has the same words as {twin}, which is {}", named(&exception.predicted))
            }
            None => "has no words to match".to_owned(),
        };
        let message = &exception.message;
        view.item("  - ", format!("{} ({}) {reason}", message.id, message.label));
    }
    if let more @ 1.. = story.exceptions.len().saturating_sub(MOST_EXCEPTIONS) {
        view.item("  - ", format!("and {} more, listed by --json", count(more)));
    }
}

fn random_folds(view: &mut View, story: &Story) {
    view.heading("Second try: choose the test mail at random");
    view.bars(&[(Leaky, "on random folds", story.random_split.accuracy)]);
    why_copies(view, story);
}

fn why_copies(view: &mut View, story: &Story) {
    let method = format!(
        "The mail is divided into {} parts, or folds, and each is the test mail in turn.",
        story.folds
    );
    let Some(pair) = &story.crossed_pair else {
        return view.paragraph(format!("{method} No test message had a near copy in training."));
    };
    let leaked = several(story.random_split.leaked_messages.unwrap_or(0), "test message");
    view.paragraph(format!(
        "{method} But mail repeats itself: {leaked} still had a near copy in training. For example:"
    ));
    view.faint("  training: ", &pair.first.excerpt);
    view.faint("  test:     ", &pair.second.excerpt);
    view.item("  ", likeness(pair, story.similarity));
}

fn likeness(pair: &CopyPair, least_similarity: f64) -> String {
    let words = pair.only_in_first.iter().take(3).chain(pair.only_in_second.iter().take(3));
    let words = words.map(|word| shortened(word, 30)).join(", ");
    if words.is_empty() {
        return "They have exactly the same words.".into();
    }
    if pair.similarity < least_similarity {
        return "They differ only in numbers or in the subject.".into();
    }
    let share = (100.0 * pair.similarity).floor();
    format!("They share {share}% of their words. Words that only one has: {words}")
}

fn separated_folds(view: &mut View, story: &Story) {
    let honest = &story.separated_split;
    let kind = if honest.standing == Standing::HeldOut { "The honest score" } else { "Third try" };
    view.heading(format!("{kind}: keep each family on one side"));
    let baseline = format!("always saying {}", short_name(&honest.baseline_label));
    view.bars(&[
        (Leaky, "on its training data", story.on_training.accuracy),
        (Leaky, "on random folds", story.random_split.accuracy),
        (Honest, "with families on one side", honest.accuracy),
        (Faint, &baseline, honest.baseline_accuracy),
    ]);
    conclusion(view, story);
}

fn conclusion(view: &mut View, story: &Story) {
    let honest = &story.separated_split;
    super::setup::risks(view, "", honest);
    view.paragraph(
        "A family is a message with its near copies and relatives, which are altered versions of \
         it. Here each family is on one side.",
    );
    let interval = honest.intervals["accuracy"];
    let against_baseline = if interval[0] > honest.baseline_accuracy {
        "clearly better than"
    } else if honest.accuracy > honest.baseline_accuracy {
        "not clearly better than"
    } else {
        "no better than"
    };
    view.paragraph(format!(
        "It gets {} of the test mail right (95% interval {}). That is {against_baseline} \
         not reading the mail at all. {}",
        percent(honest.accuracy),
        range(interval),
        price(&story.price),
    ));
    let scored = honest.messages as usize;
    if scored < story.messages {
        let mail = scored_mail(story.messages, Some(scored));
        view.paragraph(format!("These scores are on {mail}."));
    }
}

fn price(price: &Price) -> String {
    format!(
        "Over {} shuffles, random folds average {}, against {} with families on one side. The \
         gap is {}.",
        price.repeats,
        percent(price.leaky),
        percent(price.honest),
        price.gap_in_words(),
    )
}

fn errors(view: &mut View, report: &Report) {
    let Some(class) =
        report.labels.iter().position(|label| Some(label) == report.positive.as_ref())
    else {
        return super::matrix::commonest_mistakes(view, report);
    };
    let positive = &report.labels[class];
    let (hits, positives) = (report.matrix[class][class], report.matrix[class].iter().sum::<u64>());
    let false_alarms = report.matrix.iter().map(|row| row[class]).sum::<u64>() - hits;
    let Wording { eager, lazy, .. } = Wording::of(positive);
    let of = |part: u64, whole: u64| format!("{} of {}", count(part), count(whole));
    view.heading("One score hides two kinds of error");
    view.table(
        "<><",
        [
            row(Plain, ["too eager:", &of(false_alarms, report.messages - positives), &eager]),
            row(Plain, ["too lazy:", &of(positives - hits, positives), &lazy]),
        ],
    );
}

fn next(view: &mut View, corpus: Option<&str>) {
    view.heading("What to run next");
    let steps = match corpus {
        Some(corpus) => [
            (format!("spamlab compare {corpus}"), "other classifiers"),
            (format!("spamlab leaks {corpus}"), "subtler leaks"),
            (format!("spamlab audit {corpus}"), "what is wrong with this data"),
        ],
        None => [
            ("spamlab demo PATH".into(), "the same on your own mail"),
            ("spamlab leaks".into(), "subtler leaks"),
            ("spamlab workshop -o lesson.html".into(), "the interactive lesson"),
        ],
    };
    let rows = steps.map(|(command, purpose)| row(Plain, [&command, &format!("# {purpose}")]));
    view.table("<", rows);
}
