//! Lets classifiers see only the headers that a mail has before anyone has judged or filed it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use spamlab_classifier::HeaderRule;
use spamlab_common::{Setting, advice};
use spamlab_corpus::Message;

use crate::{Notes, Options};

/// What senders, their programs, mailing lists and relays write. No list of the headers that hold a
/// filter's verdict is ever complete, and some hide one: `Authentication-Results`, `Delivered-To`.
const ALLOWED: &str = "from sender reply-to to cc bcc date message-id in-reply-to references \
    resent-from resent-sender resent-to resent-cc resent-date resent-message-id return-path received \
    mime-version content-type content-transfer-encoding content-disposition content-language \
    content-class accept-language x-accept-language organization user-agent x-mailer x-mimeole \
    importance priority x-priority x-msmail-priority thread-index auto-submitted precedence errors-to \
    disposition-notification-to return-receipt-to dkim-signature domainkey-signature feedback-id \
    x-sender x-originating-ip x-authentication-warning list-id list-help list-post list-owner \
    list-archive list-subscribe list-unsubscribe list-unsubscribe-post mailing-list x-mailing-list \
    x-beenthere x-mailman-version x-loop";
const MOST_NAMED: usize = 6;

/// A model stores this, so that a change to the list above never changes its verdicts.
pub(crate) fn rule(options: &Options) -> HeaderRule {
    let keys = |names: &[String]| names.iter().map(|name| key(name)).collect();
    HeaderRule {
        allowed: ALLOWED.split_whitespace().map(key).collect(),
        dropped: keys(&options.drop_headers),
        kept: keys(&options.keep_headers),
    }
}

fn withholds(rule: &HeaderRule, name: &str) -> bool {
    let is_among = |patterns: &[String]| patterns.iter().any(|pattern| matches(pattern, name));
    !is_among(&rule.kept) && (is_among(&rule.dropped) || !is_among(&rule.allowed))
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

/// Moves the other headers aside, and says which they were.
pub(super) fn withhold(
    messages: &mut [Message],
    rule: &HeaderRule,
    options: &Options,
    notes: &mut Notes,
) {
    // For each header, whether it is withheld and how often it was met.
    let mut met = BTreeMap::new();
    let mut is_withheld = |name: &str| {
        let (is_withheld, times) =
            met.entry(key(name)).or_insert_with_key(|key| (withholds(rule, key), 0));
        *times += 1_usize;
        *is_withheld
    };
    for message in messages {
        let withheld = divide(&mut message.headers, &mut is_withheld);
        if !withheld.is_empty() {
            message.withheld_headers = withheld;
        }
        for headers in message.other_readings.iter_mut().flat_map(|other| &mut other.headers) {
            divide(headers, &mut is_withheld);
        }
    }
    let mut names = met.keys().map(String::as_str).filter(|&name| met[name].0).collect_vec();
    names.sort_by_key(|&name| Reverse(met[name].1));
    if !names.is_empty() {
        let more = names.len().saturating_sub(MOST_NAMED);
        let rest = if more > 0 { format!(" and {more} more") } else { String::new() };
        let named =
            format!("headers left out: {}{rest} (see ", names[..names.len() - more].join(", "));
        notes.guess(advice![named, Setting::KeepHeader, ")"]);
    }
    for name in options.drop_headers.iter().chain(&options.keep_headers) {
        if !met.keys().any(|other| matches(&key(name), other)) {
            let warning = format!(
                "No message has a header called {name} to leave out or keep. Check its spelling; the subject is always read."
            );
            notes.warnings.push(warning.into());
        }
    }
}

/// Leaves in `headers` the lines that are not withheld, and returns the others.
fn divide(headers: &mut String, withholds: &mut impl FnMut(&str) -> bool) -> String {
    let (mut kept, mut withheld, mut is_withheld) = (Vec::new(), Vec::new(), false);
    for line in headers.lines() {
        // A table's cell may hold folded headers.
        if !line.starts_with([' ', '\t']) {
            is_withheld = line.split_once(':').is_some_and(|(name, _)| withholds(name));
        }
        if is_withheld { withheld.push(line) } else { kept.push(line) }
    }
    let withheld = withheld.join("\n");
    if !withheld.is_empty() {
        *headers = kept.join("\n");
    }
    withheld
}
