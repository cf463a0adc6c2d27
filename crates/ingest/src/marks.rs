//! The tags that an earlier filter writes in a subject, such as `***SPAM***`. A model would learn
//! them and nothing else, and new mail has none.

use spamlab_corpus::Message;

use crate::label_names::runs_of_letters;
use crate::mailboxes::roles::{self, FolderRole};
use crate::paths::is_in;

/// A tag has one of these words, or the name of a junk folder.
const VERDICTS: &str = "spam antispam possiblespam probablespam spamverdacht uce massmail junk bulk \
    phishing phish fraud virus suspicious dangerous blacklisted dnsbl unchecked disarmed scanned";
/// A tag's other words must be among these, unless it is clearly a filter's, as `[ESET SPAM]` is.
const QUALIFIERS: &str = "possible possibly posible probable probably potential likely maybe suspect \
    suspected verdacht detected definitely not high medium med low level score req hits points of \
    alert warning e mail email message content norton";
const MOST_OTHER_WORDS: usize = 3;
const LONGEST_TAG: usize = 60;
const MOST_PREFIXES: usize = 8;

/// Takes the tags off every reading. Returns whether any had one.
pub(crate) fn remove_tags(message: &mut Message) -> bool {
    message.texts_mut().map(remove_from_subject).filter(|&had_tags| had_tags).count() > 0
}

/// Takes the tags off both ends of the first line, which is the subject. Returns whether it had any.
fn remove_from_subject(text: &mut String) -> bool {
    let length = text.len();
    // Some tables keep the header's name in the text.
    let mut start = if text.starts_with("Subject: ") { "Subject: ".len() } else { 0 };
    for _ in 0..MOST_PREFIXES {
        let mut rest = &text[start..];
        while let Some(after) = after_tag(rest).or_else(|| after_spam_prefix(rest)) {
            rest = after_score(after.strip_prefix(':').unwrap_or(after)).trim_start();
        }
        text.drain(start..text.len() - rest.len());
        let Some(rest) = after_other_prefix(&text[start..]) else { break };
        start = text.len() - rest.len();
    }

    let subject = text.lines().next().unwrap_or_default();
    let kept = std::iter::successors(Some(subject), |subject| before_last_tag(subject)).last();
    text.replace_range(kept.map_or(0, str::len)..subject.len(), "");
    text.len() < length
}

/// What follows `Re:`, `[EXTERNAL]` or a list's name, which may have been put before a tag.
fn after_other_prefix(text: &str) -> Option<&str> {
    let start = &text[..text.floor_char_boundary(LONGEST_TAG)];
    let end = start.find(if start.starts_with('[') { ']' } else { ':' })?;
    let is_prefix = start.starts_with('[') && !start[..end].contains('\n')
        || is_in("re fw fwd aw wg", &start[..end].to_lowercase());
    is_prefix.then(|| text[end + 1..].trim_start_matches(' '))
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
        '【' => '】',
        '*' | '+' | '#' | '!' | '-' | '=' => open,
        _ => return None,
    };
    let opening = start.len() - start.trim_start_matches([open, ' ']).len();
    let (inside, after) = start[opening..].split_once(close)?;
    // People write `(bulk)`, `*junk*` and `!!! VIRUS !!!` too.
    let is_tag_like = "[{【".contains(open)
        || "*+#".contains(open) && opening > 1
        || inside.to_lowercase().contains("spam");
    // `[ESET SPAM]` and `*** GMX Spamverdacht ***` name the filter.
    let is_emphatic = inside.contains("SPAM") || start.starts_with("***");
    let words = words(inside);
    if !(is_tag_like && (is_verdict(&words) || is_emphatic && is_spam_verdict(&words))) {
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
fn after_spam_prefix(text: &str) -> Option<&str> {
    let (prefix, _) = text[..text.floor_char_boundary(LONGEST_TAG)].split_once(':')?;
    let is_tag = prefix.contains("SPAM") && is_verdict(&words(prefix));
    is_tag.then(|| &text[prefix.len()..])
}

/// Skips a score that follows its tag, as in `***SPAM*** (7.3)` or `[SPAM] 7.3`.
fn after_score(text: &str) -> &str {
    let is_number = |text: &str| {
        !text.is_empty() && text.chars().all(|c| c.is_ascii_digit() || ".%/".contains(c))
    };
    let rest = text.trim_start_matches(' ');
    let in_brackets = rest.strip_prefix(['(', '[']).and_then(|rest| rest.split_once([')', ']']));
    // Three digits may be an area code, and a number with two decimals may be a price.
    let in_brackets =
        in_brackets.filter(|(score, _)| score.len() <= 2 || score.contains(['.', '%']));
    let bare = || {
        rest.split_once(' ')
            .filter(|(score, _)| matches!(score.as_bytes(), [_, b'.', _] | [_, _, b'.', _]))
    };
    in_brackets.or_else(bare).filter(|(score, _)| is_number(score)).map_or(text, |(_, after)| after)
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

fn is_verdict(words: &[String]) -> bool {
    let is_junk = |name: &str| is_in(VERDICTS, name) || roles::of(name) == Some(FolderRole::Junk);
    is_junk(&words.join(" "))
        || words.iter().any(|word| is_junk(word))
            && words.iter().all(|word| is_junk(word) || is_in(QUALIFIERS, word))
}

/// Whether "spam" is among a few other words of any kind.
fn is_spam_verdict(words: &[String]) -> bool {
    words.len() <= MOST_OTHER_WORDS + 1 && words.iter().any(|word| is_in("spam spamverdacht", word))
}

/// The words of a tag, in lower case. Empty if it spans lines, since no tag does.
fn words(inside: &str) -> Vec<String> {
    if inside.contains('\n') {
        return Vec::new();
    }
    runs_of_letters(inside).map(str::to_lowercase).collect()
}
