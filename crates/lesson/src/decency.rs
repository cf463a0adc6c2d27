//! Which mail may be put on a projector without being asked.

use spamlab_corpus::{Meaning, Message};

/// Any word that starts with one of these, which are in alphabetical order. Leaving a harmless message
/// out costs nothing.
const CRUDE_STARTS: &str = "adult anal babe bitch blowjob boob breast busty cialis cock cum dating \
dick ejacul erect erotic escort fetish fuck hardcore horny impoten incest lesbian milf naked nude \
orgasm orgy penis porn pussy rape sex shag shit slut teen tits viagra virgin webcam wet whore xxx";

pub(super) fn is_spam(message: &Message) -> bool {
    message.label.as_ref().is_some_and(|label| label.meaning() == Some(Meaning::Spam))
}

/// Anything but spam with a crude English word.
pub fn is_fit_to_project(message: &Message) -> bool {
    let starts: Vec<&str> = CRUDE_STARTS.split(' ').collect();
    let is_crude = |word: &str| {
        let up_to_word = &starts[..starts.partition_point(|start| *start <= word)];
        up_to_word.last().is_some_and(|start| word.starts_with(start))
    };
    !is_spam(message)
        || !message.text.to_lowercase().split(|c: char| !c.is_alphabetic()).any(is_crude)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_is_sorted_for_the_binary_search() {
        assert!(CRUDE_STARTS.split(' ').is_sorted());
    }

    #[test]
    fn only_crude_spam_is_held_back() {
        let mail = [
            ("spam", "Hot XXX-movies"),
            ("spam", "Cheap toner in Essex"),
            ("ham", "Adult education"),
        ];
        let is_fit = |(label, text)| is_fit_to_project(&Message::new("", text).labelled(label));
        assert_eq!(mail.map(is_fit), [false, true, true]);
    }
}
