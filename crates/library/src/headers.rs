//! Keeps from classifiers the headers that are written once a mail has been judged or filed.

use std::collections::BTreeMap;

use spamlab_advice::{Setting, advice};
use spamlab_corpus::Message;

use crate::{Messages, Options};

/// Where a mail was filed, and what its owner did with it.
const MAIL_PROGRAMS: &str = "x-gmail-labels x-gm-labels x-gm-thrid x-mozilla-* status x-status \
    x-keywords x-label x-uid x-uidl x-imap* x-account-key x-evolution* x-kmail-* x-folder x-origin \
    x-filename x-apple-action x-apple-movetofolder x-message-delivery x-ms-exchange-organization-*";
/// What another filter made of it.
const FILTERS: &str = "*spam* *junk* *phish* *virus* *mailscanner* x-bogosity x-crm114-* x-hammie-* \
    x-text-classification x-popfile-* x-razor* x-pyzor* x-dcc* x-amavis* x-barracuda* x-proofpoint* \
    x-ironport* x-mimecast-* x-forefront-* x-yahoofilteredbulk x-ui-filterresults x-icl-* x-vade* \
    x-vr-* x-cmae-* x-pmx-* x-sophos* x-tm-as-* x-klms-* x-kse-* x-fireeye";
const MOST_NAMED: usize = 6;

/// Names in lower case, in which `*` at either end stands for anything. A model stores its own, so
/// that longer lists here never change its verdicts.
#[derive(Clone)]
pub(crate) struct HeaderRule {
    pub(crate) dropped: Vec<String>,
    pub(crate) kept: Vec<String>,
}

impl HeaderRule {
    pub(crate) fn of(options: &Options) -> HeaderRule {
        let usual = [MAIL_PROGRAMS, FILTERS].into_iter().flat_map(str::split_whitespace);
        let dropped = usual.chain(options.drop_headers.iter().map(String::as_str));
        options.model_headers.clone().unwrap_or_else(|| HeaderRule {
            dropped: dropped.map(key).collect(),
            kept: options.keep_headers.iter().map(|name| key(name)).collect(),
        })
    }

    fn withholds(&self, name: &str) -> bool {
        let is_among = |patterns: &[String]| patterns.iter().any(|pattern| matches(pattern, name));
        is_among(&self.dropped) && !is_among(&self.kept)
    }
}

fn key(name: &str) -> String {
    name.trim().trim_end_matches(':').to_lowercase()
}

fn matches(pattern: &str, name: &str) -> bool {
    let core = pattern.trim_matches('*');
    match (pattern.starts_with('*'), pattern.ends_with('*')) {
        (true, true) => name.contains(core),
        (true, false) => name.ends_with(core),
        (false, true) => name.starts_with(core),
        (false, false) => name == core,
    }
}

/// Moves those headers aside, and says which they were.
pub(crate) fn withhold(messages: &mut Messages, options: &Options) {
    let (rule, mut is_withheld) = (HeaderRule::of(options), BTreeMap::new());
    for message in &mut messages.list {
        divide(message, |name| {
            *is_withheld.entry(key(name)).or_insert_with_key(|key| rule.withholds(key))
        });
    }
    let names: Vec<&str> =
        is_withheld.iter().filter(|name| *name.1).map(|name| &**name.0).collect();
    if !names.is_empty() {
        let more = names.len().saturating_sub(MOST_NAMED);
        let rest = if more > 0 { format!(" and {more} more") } else { String::new() };
        let named =
            format!("headers left out: {}{rest} (see ", names[..names.len() - more].join(", "));
        messages.notes.readings[0]
            .guesses
            .push(advice![named, Setting::KeepHeader, ")"].to_string());
    }
    for name in options.drop_headers.iter().chain(&options.keep_headers) {
        if !is_withheld.keys().any(|met| matches(&key(name), met)) {
            let warning = format!(
                "No message has a header called {name} to leave out or keep. Check its spelling; the subject is always read."
            );
            messages.notes.warnings.push(warning.into());
        }
    }
}

fn divide(message: &mut Message, mut withholds: impl FnMut(&str) -> bool) {
    let (mut sides, mut is_withheld) = ([Vec::new(), Vec::new()], false);
    for line in message.headers.lines() {
        // A table's cell may hold folded headers.
        if !line.starts_with([' ', '\t']) {
            is_withheld = line.split_once(':').is_some_and(|(name, _)| withholds(name));
        }
        sides[usize::from(is_withheld)].push(line);
    }
    if !sides[1].is_empty() {
        [message.headers, message.withheld_headers] = sides.map(|lines| lines.join("\n"));
    }
}
