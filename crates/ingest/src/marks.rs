//! The tags that an earlier filter writes in a subject, such as `***SPAM***`. A model would learn
//! them and nothing else, and new mail has none.

use spamlab_corpus::figures::several;

use crate::Account;
use crate::paths::is_in;

/// A tag has one of these words. Its other words, if any, are qualifiers.
const VERDICTS: &str = "spam antispam spamverdacht спам junk bulk phishing phish fraud virus \
    suspicious dangerous blacklisted dnsbl unchecked disarmed scanned";
const QUALIFIERS: &str = "possible possibly probable probably potential likely maybe suspect \
    suspected detected definitely not high medium med low score req hits points mail email message \
    content norton";
const LONGEST_TAG: usize = 60;

/// How many messages had each kind of mark taken off.
#[derive(Clone, Copy, Default)]
pub(crate) struct Marks {
    pub tags: usize,
    pub wrappers: usize,
}

impl Marks {
    pub(crate) fn append(&mut self, later: Marks) {
        self.tags += later.tags;
        self.wrappers += later.wrappers;
    }

    pub(crate) fn report(self, account: &mut Account) {
        for (count, mark) in [(self.tags, "tag"), (self.wrappers, "report")] {
            if count > 0 {
                let messages = several(count, "message");
                account.guess(&format!("an earlier filter's {mark} removed from {messages}"));
            }
        }
    }
}

/// Takes the tags off both ends of the first line, which is the subject. Returns whether it had any.
pub(crate) fn remove_tags(text: &mut String) -> bool {
    // Some tables keep the header's name in the text.
    let (mut rest, length) = (text.strip_prefix("Subject: ").unwrap_or(text), text.len());
    let start = length - rest.len();
    while let Some(after) = after_tag(rest).or_else(|| after_prefix(rest)) {
        rest = after_score(after.strip_prefix(':').unwrap_or(after)).trim_start();
    }
    text.drain(start..length - rest.len());

    let subject = text.lines().next().unwrap_or_default();
    let kept = std::iter::successors(Some(subject), |subject| before_last_tag(subject)).last();
    text.replace_range(kept.map_or(0, str::len)..subject.len(), "");
    text.len() < length
}

/// What follows `[SPAM 7.3]`, `{Spam?}` or `*** SPAM ***`.
fn after_tag(text: &str) -> Option<&str> {
    let start = &text[..text.floor_char_boundary(LONGEST_TAG)];
    let open = start.chars().next()?;
    let close = match open {
        '[' => ']',
        '{' => '}',
        '(' => ')',
        '<' => '>',
        '*' | '+' | '#' | '!' => open,
        _ => return None,
    };
    let opening = start.len() - start.trim_start_matches([open, ' ']).len();
    let (inside, after) = start[opening..].split_once(close)?;
    // People write `(bulk)` and `*junk*` too.
    let is_sure = "[{".contains(open) || opening > 1 || inside.to_lowercase().contains("spam");
    if !(is_sure && is_verdict(inside)) {
        return None;
    }
    // Some corpora have a space between any two marks, as in `* * * spam * * *`.
    let mut rest = &text[start.len() - after.len()..];
    for _ in 1..start[..opening].matches(open).count() {
        rest = rest.trim_start_matches(' ').strip_prefix(close).unwrap_or(rest);
    }
    Some(rest.trim_start_matches(close))
}

/// What follows `SPAM:` or `SPAM-HIGH:`. In lower case that may be a person's subject.
fn after_prefix(text: &str) -> Option<&str> {
    let (prefix, _) = text[..text.floor_char_boundary(LONGEST_TAG)].split_once(':')?;
    let is_tag = prefix.contains("SPAM") && !prefix.contains('\n') && is_verdict(prefix);
    is_tag.then(|| &text[prefix.len()..])
}

/// Passes over a score that follows its tag, as in `***SPAM*** (7.3)`.
fn after_score(text: &str) -> &str {
    let is_score = |inside: &str| {
        inside.contains(['.', '%'])
            && inside.chars().all(|c| c.is_ascii_digit() || ".%/".contains(c))
    };
    let opened = text.trim_start_matches(' ').strip_prefix(['(', '[']);
    match opened.and_then(|rest| rest.split_once([')', ']'])) {
        Some((inside, after)) if is_score(inside) => after,
        _ => text,
    }
}

/// MailScanner and others can put their tag last.
fn before_last_tag(subject: &str) -> Option<&str> {
    if !(subject.ends_with([']', '}']) || subject.ends_with("**")) {
        return None;
    }
    let from = subject.floor_char_boundary(subject.len().saturating_sub(LONGEST_TAG));
    let mut spaces = subject[from..].match_indices(' ').map(|(at, _)| from + at);
    spaces.find(|&at| after_tag(&subject[at + 1..]) == Some("")).map(|at| subject[..at].trim_end())
}

fn is_verdict(inside: &str) -> bool {
    let inside = inside.to_lowercase();
    let words = || inside.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    !inside.contains('\n')
        && words().any(|word| is_in(VERDICTS, word))
        && words().all(|word| is_in(VERDICTS, word) || is_in(QUALIFIERS, word))
}
