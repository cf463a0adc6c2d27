//! Warnings, errors, and the one question that spamlab asks.

use spamlab_corpus::Message;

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
