//! The demo. Every sentence that depends on the outcome is chosen from the figures.

use spamlab_evaluator::Report;
use spamlab_leakage::{CopyPair, Price, Story};

use super::page::{FAINT, HONEST, LEAKY, PLAIN, Page, row};
use crate::figures::{count, named, percent, points, range, several};
use crate::wording::{Wording, short_name, shortened};

const MOST_EXCEPTIONS: usize = 4;

/// `corpus` is how to name the same corpus on a command line; `None` for the built-in one.
pub fn demo(story: &Story, corpus: Option<&str>) -> String {
    let mut page = Page::default();
    classifier(&mut page, story);
    on_training(&mut page, story);
    random_folds(&mut page, story);
    separated_folds(&mut page, story);
    errors(&mut page, &story.separated_split);
    next(&mut page, corpus);
    page.gap();
    if corpus.is_none() {
        page.wrapped(
            FAINT,
            "",
            "The built-in mail is model-written, with copies planted for teaching.",
        );
    }
    super::setup::other_similarity(&mut page, Some(story.similarity));
    page.line(FAINT, &format!("Corpus {}, seed {}.", story.fingerprint.short(), story.seed));
    page.finish()
}

fn classifier(page: &mut Page, story: &Story) {
    page.heading("A classifier in three steps");
    page.wrapped(
        PLAIN,
        "  1. ",
        "For every stored message, count the words it shares with the new one.",
    );
    let scaled = if story.classifier == "overlap" {
        String::new()
    } else {
        format!(", scaled by length ({})", story.classifier)
    };
    page.wrapped(
        PLAIN,
        "  2. ",
        &format!("Take the stored message with the highest count{scaled}."),
    );
    page.wrapped(PLAIN, "  3. ", "Answer with its label.");
    page.text(&format!(
        "How good is it? Here are three scores on the same {}.",
        several(story.on_training.messages, "message")
    ));
}

fn on_training(page: &mut Page, story: &Story) {
    page.heading("First try: test it on the messages it has stored");
    page.bars(&[(LEAKY, "on its training data", story.on_training.accuracy)]);
    if let Some(own) = &story.own_copy {
        page.text(&format!(
            "That measures memory, not learning. Ask it about this {} message:",
            named(&own.message.label)
        ));
        page.wrapped(FAINT, "    ", &own.message.excerpt);
        page.text(&format!(
            "Its nearest neighbour is its own stored copy: {} of {} match (the next nearest shares \
             {}). It reads the answer off that copy.",
            own.shared_words,
            several(own.words, "word"),
            own.runner_up_shared_words,
        ));
    }
    if story.exceptions.is_empty() {
        return;
    }
    page.text(&format!("It still gets {} wrong:", several(story.exceptions.len(), "message")));
    for exception in story.exceptions.iter().take(MOST_EXCEPTIONS) {
        let reason = match &exception.twin {
            Some(twin) => {
                format!("has the same words as {twin}, which is {}", named(&exception.predicted))
            }
            None => "has no words to match".to_owned(),
        };
        page.wrapped(
            PLAIN,
            "  - ",
            &format!("{} ({}) {reason}", exception.message.id, exception.message.label),
        );
    }
    if story.exceptions.len() > MOST_EXCEPTIONS {
        page.line(
            PLAIN,
            &format!(
                "  - and {} more, listed by --json",
                count(story.exceptions.len() - MOST_EXCEPTIONS)
            ),
        );
    }
}

fn random_folds(page: &mut Page, story: &Story) {
    page.heading("Second try: hide messages at random, and test on those");
    page.bars(&[(LEAKY, "on random folds", story.random_split.accuracy)]);
    let method = format!(
        "The mail is dealt into {} piles, or folds, and each is hidden in turn.",
        story.folds
    );
    let Some(pair) = &story.crossed_pair else {
        return page
            .text(&format!("{method} No hidden message had a near copy among the stored ones."));
    };
    let leaked = several(story.random_split.leaked_messages.unwrap_or(0), "hidden message");
    page.text(&format!(
        "{method} But mail repeats itself: {leaked} still had a near copy in store. For example:"
    ));
    copy_pair(page, pair, ["stored", "hidden"]);
}

pub(super) fn copy_pair(page: &mut Page, pair: &CopyPair, [first, second]: [&str; 2]) {
    page.wrapped(FAINT, &format!("  {first}: "), &pair.first.excerpt);
    page.wrapped(FAINT, &format!("  {second}: "), &pair.second.excerpt);
    let differences: Vec<String> = pair
        .only_in_first
        .iter()
        .take(3)
        .chain(pair.only_in_second.iter().take(3))
        .map(|word| shortened(word, 30))
        .collect();
    match differences.is_empty() {
        true => page.wrapped(PLAIN, "  ", "They have exactly the same words."),
        false => {
            let share = (100.0 * pair.similarity).floor();
            page.wrapped(
                PLAIN,
                "  ",
                &format!(
                    "They share {share}% of their words. Among the rest: {}",
                    differences.join(", ")
                ),
            );
        }
    }
}

fn separated_folds(page: &mut Page, story: &Story) {
    let honest = &story.separated_split;
    page.heading("The honest score: hide each message together with its near copies");
    let baseline = format!("always saying {}", short_name(&honest.baseline_label));
    page.bars(&[
        (LEAKY, "on its training data", story.on_training.accuracy),
        (LEAKY, "on random folds", story.random_split.accuracy),
        (HONEST, "with copies kept apart", honest.accuracy),
        (FAINT, &baseline, honest.baseline_accuracy),
    ]);
    let interval = honest.intervals["accuracy"];
    let against_baseline = if interval[0] > honest.baseline_accuracy {
        "clearly better than"
    } else if honest.accuracy > honest.baseline_accuracy {
        "not clearly better than"
    } else {
        "no better than"
    };
    page.text(&format!(
        "On mail unlike any it has seen, it gets {} right (95% interval {}), {against_baseline} \
         not reading the mail at all. {}",
        percent(honest.accuracy),
        range(interval),
        price(&story.price, story.crossed_pair.is_some()),
    ));
}

fn price(price: &Price, copies_crossed: bool) -> String {
    if !copies_crossed {
        return "No copy crossed the random folds, so any gap between those two is luck.".into();
    }
    let noise = format!("the noise (±{:.1})", 100.0 * price.noise);
    let conclusion = match price.exceeds_noise {
        false => format!("within {noise}, so the copies have no clear cost on this mail"),
        true if price.gap > 0.0 => format!("beyond {noise}, so the copies flatter it"),
        true => format!("beyond {noise}, so here the copies lower the score"),
    };
    format!(
        "Over {} deals, random folds average {} against {} with copies kept apart. That is {} \
         points: {conclusion}.",
        price.repeats,
        percent(price.leaky),
        percent(price.honest),
        points(price.leaky, price.honest),
    )
}

fn errors(page: &mut Page, report: &Report) {
    let Some(class) =
        report.labels.iter().position(|label| Some(label) == report.positive.as_ref())
    else {
        page.heading("Its mistakes");
        if report.confusions.is_empty() {
            page.text("It made none on this mail.");
        }
        for confusion in report.confusions.iter().take(3) {
            page.line(
                PLAIN,
                &format!(
                    "  {} called {}: {}",
                    named(&confusion.label),
                    named(&confusion.predicted),
                    several(confusion.messages, "time")
                ),
            );
        }
        return;
    };
    let positive = &report.labels[class];
    let (hits, positives) = (report.matrix[class][class], report.matrix[class].iter().sum::<u64>());
    let false_alarms = report.matrix.iter().map(|row| row[class]).sum::<u64>() - hits;
    let Wording { eager, lazy, .. } = Wording::of(positive);
    let of = |part: u64, whole: u64| format!("{} of {}", count(part), count(whole));
    page.heading("One score hides two kinds of error");
    page.table(
        "<><",
        &[
            row(PLAIN, ["too eager:", &of(false_alarms, report.messages - positives), &eager]),
            row(PLAIN, ["too lazy:", &of(positives - hits, positives), &lazy]),
        ],
    );
}

fn next(page: &mut Page, corpus: Option<&str>) {
    page.heading("What to run next");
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
    page.table(
        "<",
        &steps.map(|(command, purpose)| row(PLAIN, [&command, &format!("# {purpose}")])),
    );
}
