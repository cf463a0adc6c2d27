use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// The class of a message. Names that differ only in case, spaces or Unicode form are one label.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Label(Arc<str>);

/// What a name says about mail, where it says anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// Unwanted mail.
    Spam,
    /// Wanted mail.
    Ham,
}

const SPAM_WORDS: [&str; 9] =
    ["spam", "spams", "junk", "phishing", "phish", "smishing", "scam", "fraud", "unsolicited"];
const HAM_WORDS: [&str; 7] = ["ham", "hams", "inbox", "legit", "legitimate", "normal", "safe"];
const NEGATIONS: [&str; 3] = ["not", "non", "no"];

impl Label {
    /// The name in lower case, with single spaces and in one Unicode form.
    pub fn new(name: &str) -> Label {
        let name: String = name.nfkc().collect();
        Label(name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().into())
    }

    /// The name, in that form.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Reads the name word by word: `spam_2` and `Junk E-mail` are spam; `easy_ham`, `not_spam`
    /// and `nonspam` are ham; `hamster` and `spam_and_ham` are neither.
    pub fn meaning(&self) -> Option<Meaning> {
        let (mut spam, mut ham, mut negated) = (false, false, false);
        for word in self.0.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()) {
            let is_spam = |word: &str| SPAM_WORDS.contains(&word);
            let joined = NEGATIONS.iter().any(|no| word.strip_prefix(no).is_some_and(is_spam));
            spam |= is_spam(word) && !negated;
            ham |= HAM_WORDS.contains(&word) && !negated || is_spam(word) && negated || joined;
            negated = NEGATIONS.contains(&word);
        }
        match (spam, ham) {
            (true, false) => Some(Meaning::Spam),
            (false, true) => Some(Meaning::Ham),
            _ => None,
        }
    }

    /// Which of `labels` a filter is looking for: the only spam-like one, or the "yes" of a
    /// yes-and-no pair such as 1 and 0. Never the first by alphabet or by row.
    pub fn positive_among(labels: &[Label]) -> Option<usize> {
        let spam_like: Vec<usize> =
            (0..labels.len()).filter(|&i| labels[i].meaning() == Some(Meaning::Spam)).collect();
        if let [only] = spam_like[..] {
            return Some(only);
        }
        const YES_AND_NO: [(&str, &str); 5] =
            [("1", "0"), ("1", "-1"), ("+1", "-1"), ("true", "false"), ("yes", "no")];
        let [first, second] = labels else { return None };
        let (first, second) = (first.as_str(), second.as_str());
        [(first, second), (second, first)].iter().position(|pair| YES_AND_NO.contains(pair))
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn positive(names: &[&str]) -> Option<usize> {
        Label::positive_among(&names.iter().map(|name| Label::new(name)).collect::<Vec<_>>())
    }

    #[test]
    fn case_and_spaces_do_not_make_a_new_label() {
        assert_eq!(Label::new("  Not   SPAM "), Label::new("not spam"));
        assert_eq!(Label::new("Inde\u{301}sirable"), Label::new("indésirable"));
    }

    #[test]
    fn a_negated_name_is_ham() {
        for name in ["not_spam", "non-spam", "nonspam", "NotSpam", "easy_ham_2", "Inbox"] {
            assert_eq!(Label::new(name).meaning(), Some(Meaning::Ham), "{name}");
        }
        for name in ["hamster", "spam_and_ham", "sport"] {
            assert_eq!(Label::new(name).meaning(), None, "{name}");
        }
    }

    #[test]
    fn the_positive_label_comes_from_meaning_not_order() {
        assert_eq!(positive(&["spam", "ham"]), Some(0));
        assert_eq!(positive(&["not spam", "spam"]), Some(1));
        assert_eq!(positive(&["junk", "work"]), Some(0));
        assert_eq!(positive(&["0", "1"]), Some(1));
        assert_eq!(positive(&["1", "0"]), Some(0));
        assert_eq!(positive(&["1", "2"]), None);
        assert_eq!(positive(&["0", "1", "2"]), None);
        assert_eq!(positive(&["cats", "dogs"]), None);
    }
}
