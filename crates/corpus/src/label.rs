use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use unicode_normalization::UnicodeNormalization;

use crate::meaning::{self, Meaning};

/// The class of a message. Names that differ only in case, spaces or Unicode form are one label.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(transparent)]
#[ts(type = "string")]
pub struct Label {
    name: Arc<str>,
    /// What its source says that it means. It plays no part in comparing labels.
    #[serde(skip)]
    stated: Option<Meaning>,
}

impl Label {
    /// The name in lower case, with single spaces and in one Unicode form.
    pub fn new(name: &str) -> Label {
        let name: String = name.nfkc().collect();
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        Label { name: name.into(), stated: None }
    }

    /// The name, in that form.
    pub fn as_str(&self) -> &str {
        &self.name
    }

    /// Whether it is spelled `spam` or `ham`. Any other name may be that of a private folder.
    pub fn is_spam_or_ham(&self) -> bool {
        matches!(self.as_str(), "spam" | "ham")
    }

    /// The same label, with a meaning that its name does not show: in a column `is_ham`, 0 is spam.
    #[must_use]
    pub fn that_means(self, meaning: Meaning) -> Label {
        Label { stated: Some(meaning), ..self }
    }

    /// The meaning that [`Label::that_means`] gave it.
    pub fn stated_meaning(&self) -> Option<Meaning> {
        self.stated
    }

    /// Unless one was stated, it reads the name word by word: `spam_2` and `Junk E-mail` are spam;
    /// `easy_ham`, `not_spam` and `kein Spam` are ham; `hamster` and `spam_and_ham` are neither.
    pub fn meaning(&self) -> Option<Meaning> {
        self.stated.or_else(|| meaning::of(&self.name))
    }

    /// Whether its [meaning](Label::meaning) is spam.
    pub fn means_spam(&self) -> bool {
        self.meaning() == Some(Meaning::Spam)
    }

    /// Which of `labels` a filter is looking for: the only spam-like one, if there is one.
    /// Otherwise, of two labels: the "yes" of a pair such as 1 and 0, the harmful one, or the one
    /// that the other negates. Alphabetical order and row order play no part.
    pub fn positive_among(labels: &[Label]) -> Option<usize> {
        let spam_like: Vec<usize> = (0..labels.len()).filter(|&i| labels[i].means_spam()).collect();
        match (&spam_like[..], labels) {
            (&[only], _) => Some(only),
            (_, [first, second]) => meaning::positive_of_two([&first.name, &second.name]),
            _ => None,
        }
    }

    /// Which of `labels` has senders who disguise their mail: the only spam-like one, or else the
    /// `positive` one, however that is spelled. A label that means ham never has.
    pub fn spam_among(labels: &[Label], positive: Option<usize>) -> Option<usize> {
        let by_name = Label::positive_among(labels).filter(|&class| labels[class].means_spam());
        by_name.or(positive.filter(|&class| labels[class].meaning() != Some(Meaning::Ham)))
    }
}

impl PartialEq for Label {
    fn eq(&self, other: &Label) -> bool {
        self.name == other.name
    }
}

impl Eq for Label {}

impl Ord for Label {
    fn cmp(&self, other: &Label) -> Ordering {
        self.name.cmp(&other.name)
    }
}

impl PartialOrd for Label {
    fn partial_cmp(&self, other: &Label) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Label {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name.hash(hasher);
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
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
    fn of_two_labels_the_positive_one_is_right_or_absent() {
        let pairs = "spam|kein spam, spam|pas de spam, spam|no es spam, спам|не спам, spam|spam değil, \
            垃圾邮件|非垃圾邮件, 垃圾短信|正常短信, indésirable|légitime, no deseado|deseado, malicious|benign, \
            not ham|ham, unsafe|safe, not good|good, unwanted|wanted, relevant|not relevant, werbung|kein spam";
        for pair in pairs.split(", ") {
            let (positive_one, other) = pair.split_once('|').unwrap();
            assert_eq!(positive(&[positive_one, other]), Some(0), "{pair}");
            assert_eq!(positive(&[other, positive_one]), Some(1), "{pair}");
        }
        assert_eq!(positive(&["ham", "work"]), None);
        assert_eq!(positive(&["spam", "phishing"]), None);
        let stated = [Label::new("0").that_means(Meaning::Spam), Label::new("1")];
        assert_eq!(Label::positive_among(&stated), Some(0));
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
