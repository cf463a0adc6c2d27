//! Which names can only be labels.

use spamlab_corpus::Label;

/// `spam_2` and `Junk E-mail` can only be labels; `spam_corpus` may be the name of a corpus.
pub(crate) fn is_plain_label(name: &str) -> bool {
    const QUALIFIERS: &[&str] = &["easy", "hard", "not", "non", "no", "e", "mail", "email"];
    let name = Label::new(name);
    name.meaning().is_some() && words(&name).filter(|word| !QUALIFIERS.contains(word)).count() == 1
}

pub(crate) fn words(name: &Label) -> impl Iterator<Item = &str> {
    runs_of_letters(name.as_str())
}

pub(crate) fn runs_of_letters(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}
