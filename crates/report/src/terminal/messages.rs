//! Warnings, errors, and the one question that spamlab asks.

use std::fmt::Display;

use itertools::Itertools;
use spamlab_common::{Setting, Step, Syntax, Task, advice};
use spamlab_corpus::Message;
use spamlab_evaluator::Leak;

use super::view::Tone::*;
use super::view::View;

/// One line that starts `warning:`.
pub fn warning(text: impl Display) -> View {
    View::of_line(Leaky, format!("warning: {text}"))
}

/// `details` are further lines.
pub fn error(text: &str, details: &[String]) -> View {
    let mut view = View::of_line(Alarm, format!("error: {text}"));
    details.iter().for_each(|line| view.line(Plain, line));
    view
}

/// The details of a refusal to score leaked mail: some of the copies, and what to do instead.
pub fn leak_remedies(leak: &Leak, syntax: Syntax) -> Vec<String> {
    let example = |(test, train): &(_, _)| format!("  test {test} matches training {train}");
    let typed = |switch: Setting| syntax.choice(&switch.on());
    let width = typed(Setting::AllowLeaks).len();
    let remedy = |switch, effect| format!("  {:<width$}  {effect}", typed(switch));
    let dropping = if leak.leaked_messages < leak.messages {
        "score only the messages it has not seen"
    } else {
        "would leave nothing to score here: it has seen them all"
    };
    let remedies = [
        "A model finds such a message in its own memory, so the score would be too high."
            .to_owned(),
        advice!["Split all the mail again with `", Step::new(Task::Split), "`, or add one of:"]
            .worded(syntax),
        remedy(Setting::DropLeaks, dropping),
        remedy(Setting::AllowLeaks, "score all of them, marked as leaked"),
    ];
    leak.examples.iter().map(example).chain(remedies).collect()
}

/// A message for a person to label, cut at `most_lines`. Its id is left out: a path can be a hint.
pub fn question(title: &str, message: &Message, most_lines: usize, keys: &str) -> String {
    let mut body = View::default();
    for line in message.text.lines() {
        if line.trim().is_empty() { body.gap() } else { body.item("  ", line) }
    }
    let body = body.to_string();
    let mut head = View::of_line(Strong, format!("── {title} ──"));
    let about = [message.sender.clone(), message.date.map(|date| date.day())];
    head.line(Faint, format!("  {}", about.into_iter().flatten().join(", ")));
    let mut foot = View::default();
    let hidden = body.lines().count().saturating_sub(most_lines);
    let more = (hidden > 0).then(|| format!("  ({hidden} more lines: press m)"));
    foot.line(Faint, more.unwrap_or_default());
    foot.wrapped(Strong, "", keys);
    format!("\n{head}{}{foot}", String::from_iter(body.split_inclusive('\n').take(most_lines)))
}
