//! Warnings, errors, and the one question that spamlab asks.

use spamlab_advice::{Advice, Setting, Step, Task, advice};
use spamlab_corpus::Message;
use spamlab_evaluator::Leak;

use super::page::{ALARM, FAINT, LEAKY, PLAIN, Page, STRONG};

/// One line that starts `warning:`.
pub fn warning(text: &str) -> String {
    let mut page = Page::default();
    page.line(LEAKY, &format!("warning: {text}"));
    page.finish()
}

/// `details` are further lines.
pub fn error(text: &str, details: &[String]) -> String {
    let mut page = Page::default();
    page.line(ALARM, &format!("error: {text}"));
    details.iter().for_each(|line| page.line(PLAIN, line));
    page.finish()
}

/// The details of a refusal to score leaked mail: some of the copies, and what to do instead.
pub fn ways_on(leak: &Leak) -> Vec<String> {
    let example = |(test, train): &(_, _)| format!("  test {test} matches training {train}");
    let typed = |switch: Setting| Advice::from(switch.on()).to_string();
    let width = typed(Setting::AllowLeaks).len();
    let way = |switch, effect| format!("  {:<width$}  {effect}", typed(switch));
    let ways = [
        "A model finds such a message in its own memory, so the score would flatter it.".to_owned(),
        advice!["Split all the mail afresh with `", Step::new(Task::Split), "`, or add one of:"]
            .to_string(),
        match leak.leaked_messages < leak.messages {
            true => way(Setting::DropLeaks, "score only the messages it has not seen"),
            false => {
                way(Setting::DropLeaks, "would leave nothing to score here: it has seen them all")
            }
        },
        way(Setting::AllowLeaks, "score all of them, marked as leaked"),
    ];
    leak.examples.iter().map(example).chain(ways).collect()
}

/// A message for a person to label, cut at `most_lines`. Its id is left out: a path can be a hint.
pub fn question(title: &str, message: &Message, most_lines: usize, keys: &str) -> String {
    let mut body = Page::default();
    for line in message.text.lines() {
        if line.trim().is_empty() { body.gap() } else { body.wrapped(PLAIN, "  ", line) }
    }
    let body = body.finish();
    let mut head = Page::default();
    head.line(STRONG, &format!("── {title} ──"));
    let about = [message.sender.clone(), message.date.map(|date| date.day())];
    head.line(FAINT, &format!("  {}", about.into_iter().flatten().collect::<Vec<_>>().join(", ")));
    let mut foot = Page::default();
    let hidden = body.lines().count().saturating_sub(most_lines);
    foot.line(
        FAINT,
        &if hidden > 0 { format!("  ({hidden} more lines: press m)") } else { String::new() },
    );
    foot.wrapped(STRONG, "", keys);
    format!(
        "\n{}{}{}",
        head.finish(),
        body.split_inclusive('\n').take(most_lines).collect::<String>(),
        foot.finish()
    )
}
