use spamlab_common::{Setting, Syntax, advice};
use spamlab_evaluator::{Code, Standing};
use spamlab_leakage::{Audit, Finding, Severity};

use super::view::Tone::*;
use super::view::View;
use crate::figures::{count, several};
use crate::wording::{copy_rule, fingerprints, shortened};

const MOST_EXAMPLES: usize = 2;

/// The verdict, and each finding with examples and its fix.
pub fn audit(audit: &Audit, syntax: Syntax) -> View {
    let mut view = View::default();
    let findings = several(audit.findings.len(), "finding");
    view.heading(format!("Audit of {}: {findings}", several(audit.messages, "message")));
    let (tone, lead) = match audit.standing {
        Standing::Leaked => (Alarm, "LEAKED: "),
        Standing::Doubtful => (Leaky, "DOUBTFUL: "),
        Standing::HeldOut => (Honest, ""),
        Standing::Repeats | Standing::Unchecked => (Plain, ""),
    };
    view.wrapped(tone, lead, &audit.verdict);
    let families = several(audit.families, "family");
    let pairs = several(audit.near_copy_pairs, "pair");
    let (groups, similarity) = (several(audit.groups, "separate group"), audit.similarity);
    view.faint(
        "",
        format!("{pairs} of near copies ({}); {groups}; {families}.", copy_rule(similarity)),
    );
    let is_brief =
        |found: &&Finding| found.kind == Severity::Note && found.code != Code::DoubtfulLabels;
    let (brief, full): (Vec<_>, Vec<_>) = audit.findings.iter().partition(is_brief);
    full.into_iter().for_each(|one| finding(&mut view, one));
    if !brief.is_empty() {
        let heading = advice!["Also worth knowing (", Setting::Json, " has examples and fixes)"];
        view.heading(heading.worded(syntax));
    }
    for one in brief {
        view.item("  - ", format!("{} [{}]", one.message, one.code));
    }
    view.gap();
    let names = fingerprints(audit.fingerprint, audit.split_fingerprint);
    view.faint(
        "",
        format!("{names}. An audit can show a leak, but never prove that there is none."),
    );
    view
}

fn finding(view: &mut View, finding: &Finding) {
    view.heading(format!("{} ({}) [{}]", finding.title, count(finding.count), finding.code));
    view.item("  ", &finding.message);
    let most = if finding.code == Code::DoubtfulLabels { usize::MAX } else { MOST_EXAMPLES };
    for example in finding.examples.iter().take(most) {
        if !finding.message.to_string().starts_with(&example.detail) {
            view.faint("  - ", &example.detail);
        }
        for message in &example.messages {
            view.line(Faint, format!("      {} ({})", message.id, message.label));
            view.line(Faint, format!("        {}", shortened(&message.excerpt, 70)));
        }
    }
    view.item("  Why: ", finding.why);
    view.fix("  Fix: ", &finding.fix, Honest, 7);
}
