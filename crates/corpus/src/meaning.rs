//! What the name of a label says about mail. Names here are in lower case.

/// What a name says about mail, where it says anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    /// Unwanted mail.
    Spam,
    /// Wanted mail.
    Ham,
}

impl Meaning {
    /// `spam` or `ham`.
    pub fn as_str(self) -> &'static str {
        if self == Meaning::Spam { "spam" } else { "ham" }
    }
}

const SPAM_WORDS: &str = "spam spams junk phishing phish smishing scam fraud unsolicited";
const HAM_WORDS: &str = "ham hams inbox legit legitimate normal safe";
const NEGATIONS: &str =
    "not non no kein keine nicht pas não nao niet geen nie ikke inte ej ei bukan không не ні";
/// These follow what they negate.
const LATER_NEGATIONS: &str = "değil degil olmayan nahi";
/// These may stand between a negation and its word: `not a spam`, `pas de spam`.
const FILLERS: &str = "a an de du un es é is";

// These longer lists only pick the positive one of two labels. They never make a folder spam.
const HARMFUL: &str = "malicious malware unwanted unsafe fraudulent abusive toxic harmful spammy \
    werbung unerwünscht betrug indésirable pourriel hameçonnage basura estafa fraude indesejado \
    indesiderata ongewenst istenmeyen спам";
const HARMLESS: &str =
    "benign good wanted clean genuine ok valid deseado desejado erwünscht gewenst";
/// In scripts without spaces between words.
const HARMFUL_PARTS: &str = "垃圾 诈骗 迷惑 スパム 스팸";
const NEGATING_PARTS: &str = "非 不是 ではない でない 以外 아님";

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn has_part(list: &str, name: &str) -> bool {
    list.split(' ').any(|part| name.contains(part))
}

/// Each word other than the negations, and whether it is negated.
fn words(name: &str) -> Vec<(&str, bool)> {
    let mut words = Vec::new();
    let mut negated = false;
    for word in name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()) {
        let mut joined = NEGATIONS.split(' ').filter_map(|no| word.strip_prefix(no));
        if is_in(NEGATIONS, word) {
            negated = true;
        } else if is_in(LATER_NEGATIONS, word)
            && let Some((_, is_negated)) = words.last_mut()
        {
            *is_negated = true;
        } else if let Some(rest) = joined.find(|rest| is_in(SPAM_WORDS, rest)) {
            words.push((rest, true));
        } else if !(negated && is_in(FILLERS, word)) {
            words.push((word, negated));
            negated = false;
        }
    }
    words
}

pub(crate) fn of(name: &str) -> Option<Meaning> {
    let words = words(name);
    let has = |list, is_negated| {
        words.iter().any(|&(word, negated)| negated == is_negated && is_in(list, word))
    };
    match (has(SPAM_WORDS, false), has(HAM_WORDS, false) || has(SPAM_WORDS, true)) {
        (true, false) => Some(Meaning::Spam),
        (false, true) => Some(Meaning::Ham),
        _ => None,
    }
}

pub(crate) fn positive_of_two(names: [&str; 2]) -> Option<usize> {
    const YES_AND_NO: [[&str; 2]; 5] =
        [["1", "0"], ["1", "-1"], ["+1", "-1"], ["true", "false"], ["yes", "no"]];
    let either_way = [names, [names[1], names[0]]];
    let first_that = |holds: fn([&str; 2]) -> bool| either_way.into_iter().position(holds);
    first_that(|pair| YES_AND_NO.contains(&pair))
        .or_else(|| first_that(|[one, other]| is_harmful(one) && !is_harmful(other)))
        .or_else(|| first_that(|[one, other]| negates(other, one)))
}

fn is_harmful(name: &str) -> bool {
    let is_harmful = |&(word, negated): &(&str, bool)| {
        let lists = if negated { [HAM_WORDS, HARMLESS] } else { [SPAM_WORDS, HARMFUL] };
        lists.iter().any(|list| is_in(list, word))
    };
    words(name).iter().any(is_harmful)
        || has_part(HARMFUL_PARTS, name) && !has_part(NEGATING_PARTS, name)
}

/// `not urgent` negates `urgent`.
fn negates(negative: &str, plain: &str) -> bool {
    let negative = words(negative);
    let without_negations = negative.iter().map(|&(word, _)| (word, false));
    negative.iter().any(|&(_, negated)| negated) && without_negations.eq(words(plain))
}
