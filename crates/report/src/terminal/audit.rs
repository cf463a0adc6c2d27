use spamlab_advice::{Advise, Setting, advice};
use spamlab_leakage::{Audit, Finding, Severity};

use super::page::{ALARM, FAINT, HONEST, PLAIN, Page};
use crate::figures::{count, several};
use crate::wording::{has_leak, shortened};

const MOST_EXAMPLES: usize = 2;
/// It is asked for by name, and its examples are the point.
const DOUBTS: &str = "doubtful-labels";

/// The verdict, and each finding with examples and its fix.
pub fn audit(audit: &Audit) -> String {
    page(audit).finish()
}

pub(super) fn page(audit: &Audit) -> Page {
    let mut page = Page::default();
    page.heading(&format!(
        "Audit of {}: {}",
        several(audit.messages, "message"),
        several(audit.findings.len(), "finding")
    ));
    match audit.leaked_messages {
        Some(0) => page.wrapped(HONEST, "", &audit.verdict),
        _ if has_leak(audit) => page.wrapped(ALARM, "LEAKED: ", &audit.verdict),
        _ => page.text(&audit.verdict),
    }
    let (pairs, groups) =
        (several(audit.near_copy_pairs, "pair"), several(audit.groups, "separate group"));
    page.wrapped(
        FAINT,
        "",
        &format!("{pairs} of near copies (similarity {} or more); {groups}.", audit.similarity),
    );
    let is_brief = |one: &&Finding| one.kind == Severity::Note && one.code != DOUBTS;
    let (brief, full): (Vec<_>, Vec<_>) = audit.findings.iter().partition(is_brief);
    full.into_iter().for_each(|one| finding(&mut page, one));
    if !brief.is_empty() {
        let heading =
            advice!["No leak, but worth knowing (", Setting::Json, " has examples and fixes)"];
        page.heading(&heading.to_string());
    }
    for one in brief {
        page.wrapped(PLAIN, "  - ", &format!("{} [{}]", one.message, one.code));
    }
    let split = audit.split_fingerprint.map(|split| format!(", split {}", split.short()));
    page.gap();
    page.wrapped(
        FAINT,
        "",
        &format!(
            "Corpus {}{}. An audit can show a leak, but never prove that there is none.",
            audit.fingerprint.short(),
            split.unwrap_or_default()
        ),
    );
    page
}

fn finding(page: &mut Page, finding: &Finding) {
    page.heading(&format!("{} ({}) [{}]", finding.title, count(finding.count), finding.code));
    page.wrapped(PLAIN, "  ", &finding.message);
    let most = if finding.code == DOUBTS { usize::MAX } else { MOST_EXAMPLES };
    for example in finding.examples.iter().take(most) {
        if !finding.message.starts_with(&example.detail) {
            page.wrapped(FAINT, "  - ", &example.detail);
        }
        for message in &example.messages {
            page.line(FAINT, &format!("      {} ({})", message.id, message.label));
            page.line(FAINT, &format!("        {}", shortened(&message.excerpt, 70)));
        }
    }
    page.wrapped(PLAIN, "  Why: ", finding.why);
    let step = finding.advice().step().and_then(|_| finding.fix.find(": spamlab"));
    let (advice, command) = finding.fix.split_at(step.map_or(finding.fix.len(), |colon| colon + 1));
    page.wrapped(PLAIN, "  Fix: ", advice);
    if !command.is_empty() {
        page.line(HONEST, &format!("      {command}"));
    }
}
