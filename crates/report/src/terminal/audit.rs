use spamlab_leakage::{Audit, Finding};

use super::page::{ALARM, FAINT, HONEST, PLAIN, Page};
use crate::figures::{count, several};
use crate::wording::shortened;

const MOST_EXAMPLES: usize = 2;

/// Each finding, with examples and its fix.
pub fn audit(audit: &Audit) -> String {
    let mut page = Page::default();
    page.heading(&format!(
        "Audit of {}: {}",
        several(audit.messages, "message"),
        several(audit.findings.len(), "finding")
    ));
    let (pairs, groups) =
        (several(audit.near_copy_pairs, "pair"), several(audit.groups, "separate group"));
    page.text(&format!(
        "{pairs} of near copies (similarity {} or more); {groups}.",
        audit.similarity
    ));
    match audit.leaked_messages {
        Some(0) => page.line(HONEST, "No test message has a near copy in training."),
        Some(leaked) => page.wrapped(
            ALARM,
            "LEAKED: ",
            &format!("a near copy is in training for {}.", several(leaked, "test message")),
        ),
        None => {}
    }
    audit.findings.iter().for_each(|one| finding(&mut page, one));
    page.gap();
    page.line(
        FAINT,
        &format!(
            "Corpus {}. An audit can show a leak, but never prove that there is none.",
            audit.fingerprint.short()
        ),
    );
    page.finish()
}

fn finding(page: &mut Page, finding: &Finding) {
    page.heading(&format!("{} ({}) [{}]", finding.title, count(finding.count), finding.code));
    page.wrapped(PLAIN, "  ", &finding.message);
    for example in finding.examples.iter().take(MOST_EXAMPLES) {
        if !finding.message.starts_with(&example.detail) {
            page.wrapped(FAINT, "  - ", &example.detail);
        }
        for message in &example.messages {
            page.line(FAINT, &format!("      {} ({})", message.id, message.label));
            page.line(FAINT, &format!("        {}", shortened(&message.excerpt, 70)));
        }
    }
    page.wrapped(PLAIN, "  Why: ", finding.why);
    let (advice, command) = finding
        .fix
        .split_at(finding.fix.find(": spamlab ").map_or(finding.fix.len(), |colon| colon + 1));
    page.wrapped(PLAIN, "  Fix: ", advice);
    if !command.is_empty() {
        page.line(HONEST, &format!("      {command}"));
    }
}
