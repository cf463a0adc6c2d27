use std::collections::BTreeMap;

use serde::Serialize;
use spamlab_common::{BUILTIN, Choice, Setting, Syntax};
use spamlab_corpus::Label;
use spamlab_evaluator::Setup;
use spamlab_lesson::Lesson;
use spamlab_splitter::Similarity;
use ts_rs::TS;

use super::cases::Case;
use super::{CaseSource, PageSettings};
use crate::figures::{count, named, percent, range};
use crate::measures::{self, MeasureRow};
use crate::wording::{Wording, scored_mail};

const MOST_CASES: usize = 600;
const EXCERPT_LENGTH: usize = 1200;

/// What the lesson's scripts draw.
#[derive(Serialize, TS)]
pub struct WorkshopPage<'a> {
    lesson: &'a Lesson,
    /// What to call the other label in a sentence.
    negative: String,
    look_alikes: BTreeMap<char, char>,
    wording: Wording,
    measures: Vec<MeasureRow>,
    cases: Vec<Case<'a>>,
}

/// The interactive lesson. `corpus` is the mail and its reading flags as they were typed, or `None`
/// for the built-in corpus.
pub fn workshop(mut lesson: Lesson, corpus: Option<&str>, options: &PageSettings) -> String {
    if options.redact {
        lesson.redact();
    }
    let (report, answers) = (&lesson.held_out, lesson.answers());
    let negative = match &report.labels[..] {
        [first, second] => named(if *first == lesson.positive { second } else { first }),
        _ => "other".to_owned(),
    };
    let source = match (corpus, lesson.leaks.sampled_messages) {
        (None, _) => {
            "This is the built-in teaching corpus: one invented mailbox, model-written and \
             model-labelled. In commands, its name is builtin."
        }
        (_, None) => "Every score on this page was measured on the mail that it was made from.",
        (_, Some(_)) => &format!(
            "This page uses {}. A command that reads all the mail gives other scores.",
            scored_mail(lesson.leaks.messages, lesson.leaks.sampled_messages)
        ),
    };
    let data = WorkshopPage {
        lesson: &lesson,
        negative: negative.clone(),
        look_alikes: spamlab_tokenizer::look_alikes().collect(),
        wording: Wording::of(&lesson.positive),
        measures: measures::of(report),
        cases: CaseSource::Ours(answers, None)
            .cases(MOST_CASES, (!options.redact).then_some(EXCERPT_LENGTH)),
    };
    let mut slots = vec![
        ("title", "Why 100% means nothing".into()),
        ("unfolded", String::new()),
        ("source", source.to_owned()),
        ("corpus", corpus.unwrap_or(BUILTIN).to_owned()),
        ("messages", count(report.messages)),
        ("positive", named(&lesson.positive)),
        ("negative", negative),
        ("accuracy", percent(report.accuracy)),
        ("interval", range(report.intervals["accuracy"])),
        ("baseline", percent(report.baseline_accuracy)),
    ];
    slots.extend(flags(&lesson));
    let setup = &Setup {
        seed: lesson.leaks.seed,
        fingerprint: Some(lesson.leaks.fingerprint),
        similarity: Some(lesson.leaks.similarity),
        ..Setup::default()
    };
    options.document(&super::WORKSHOP, setup, slots, &data)
}

/// What the chapters' commands must add to give this lesson's numbers. Defaults are left out.
fn flags(lesson: &Lesson) -> [(&'static str, String); 4] {
    let unless = |is_default: bool, choice: Choice| {
        if is_default { String::new() } else { format!(" {}", Syntax::SHELL.choice(&choice)) }
    };
    let (leaks, labels) = (&lesson.leaks, &lesson.held_out.labels);
    let settings = lesson.answers().dataset().settings();
    let headers = unless(!settings.headers, Setting::Headers.on());
    let is_usual = settings.similarity == Similarity::default();
    let similarity = unless(is_usual, Setting::Similarity.to(settings.similarity));
    let is_spam_like =
        Label::positive_among(labels).is_some_and(|class| labels[class] == lesson.positive);
    let classifier = Setting::Classifier.to(&leaks.classifier);
    [
        ("settings_flags", headers + &similarity),
        ("seed_flag", unless(leaks.seed == 0, Setting::Seed.to(leaks.seed))),
        ("positive_flag", unless(is_spam_like, Setting::Positive.to(&lesson.positive))),
        ("classifier_flag", unless(leaks.classifier == "overlap", classifier)),
    ]
}
