//! A model that was just trained, and its verdicts with their evidence.

use spamlab_classifier::{Explanation, Model, Prediction};
use spamlab_common::{Setting, Step, Syntax, Task, advice};
use spamlab_corpus::Message;
use spamlab_evaluator::Report;

use super::evidence::{EXCERPT_LENGTH, verdict_reasons};
use super::view::Tone::*;
use super::view::View;
use crate::figures::{count, named, score, several};
use crate::wording::{errors, shortened};

const SUBJECT_LENGTH: usize = 50;

/// What to know about a model that was saved as `file`.
pub fn trained(model: &Model, file: &str, syntax: Syntax) -> View {
    let messages = several(model.seen().len(), "message");
    let mut view =
        View::of_line(Strong, format!("Saved {file}: {}, trained on {messages}", model.name()));
    match model.positive().map(|class| named(&model.labels()[class])) {
        Some(positive) => view.paragraph(format!(
            "It says {positive} (the positive label) when the margin exceeds {}.",
            score(model.threshold())
        )),
        None => view.paragraph(format!(
            "It chooses among {}; none is the positive one. If one should be, check its spelling or name it with --positive.",
            several(model.labels().len(), "label")
        )),
    }
    if let Some(reason) = model.classifier().why_unfit_to_file() {
        let linear = Setting::Classifier.to("linear");
        view.paragraph(
            advice![reason, ", so it is not allowed to file mail. For a filter, use ", linear, "."]
                .worded(syntax),
        );
    }
    view.paragraph(
        "The file holds the words of that mail, so whoever you give it to can read them.",
    );
    let evaluate =
        Step::new(Task::Evaluate).with([Setting::Model.to(file), Setting::Test.to("CORPUS")]);
    view.line(Faint, advice!["Score it on other mail with: ", evaluate].worded(syntax));
    view
}

/// One line for the message `id`, and then any evidence.
pub fn verdict(
    id: &str,
    model: &Model,
    prediction: &Prediction,
    explanation: Option<&Explanation>,
) -> View {
    let mut view = View::default();
    let label = &model.labels()[prediction.class];
    let note = if !prediction.no_evidence {
        ""
    } else if model.threshold() == 0.0 {
        "  (shares no word with training: the commonest label)"
    } else {
        "  (shares no word with training: the threshold alone decided)"
    };
    let line = format!("{label:<5} {:>9}  {id}{note}", score(prediction.score));
    view.line(if explanation.is_some() { Strong } else { Plain }, &line);
    if explanation.is_some() {
        view.append(verdict_reasons(label, prediction, explanation));
    }
    view
}

/// A message's id for [`verdict`], with its subject and with a mark if the model saw it.
pub fn message_name(message: &Message, with_subject: bool, is_seen: bool) -> String {
    let first_line = message.text.lines().next().filter(|_| with_subject);
    let subject = first_line.map(|line| format!("  {}", shortened(line.trim(), SUBJECT_LENGTH)));
    let mark = if is_seen { "  (seen in training)" } else { "" };
    format!("{}{mark}{}", message.id, subject.unwrap_or_default())
}

/// Some of a report's wrong verdicts, each with its evidence.
pub fn mistakes<'a>(
    report: &Report,
    surest: impl ExactSizeIterator<Item = (&'a Message, Prediction, Option<&'a Explanation>)>,
) -> View {
    let mut view = View::of_line(Plain, "");
    let (shown, all) = (count(surest.len()), count(errors(report)));
    view.line(Strong, format!("Mistakes, the surest first: {shown} of {all}"));
    for (message, prediction, explanation) in surest {
        let label = message.label.as_ref().map(named).unwrap_or_default();
        let (verdict, score) = (&report.labels[prediction.class], score(prediction.score));
        view.gap();
        let mistake = format!("{label} called {}", named(verdict));
        view.line(Strong, format!("{mistake}, margin {score}: {}", message.id));
        view.faint("  ", message.excerpt(EXCERPT_LENGTH));
        view.append(verdict_reasons(verdict, &prediction, explanation));
    }
    if report.folds.is_empty() {
        view.gap();
        view.faint("", "An online filter changes with every message, so the evidence for its verdicts is gone.");
    }
    view
}
