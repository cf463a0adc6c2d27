//! `linear` against spam that is padded with ordinary mail.

use spamlab_classifier::{Classifier, Explanation, Model};
use spamlab_common::Random;
use spamlab_corpus::{Corpus, Message};
use spamlab_splitter::{Dataset, Settings};

/// Lines of ten words. The two kinds of text have no letter in common.
fn text(is_spam: bool, lines: usize, random: &mut Random) -> String {
    let first = if is_spam { b'n' } else { b'a' };
    let word = |_| {
        let mut letters = Random::new(random.below(300) as u64, "word");
        String::from_iter((0..6).map(|_| char::from(first + letters.below(13) as u8)))
    };
    let words = Vec::from_iter((0..10 * lines).map(word));
    String::from_iter(words.chunks(10).map(|line| line.join(" ") + "\n"))
}

fn trained([good, bad]: [&str; 2]) -> Model {
    let mut random = Random::new(0, "training");
    let message = |row: usize| {
        let is_spam = row.is_multiple_of(3);
        Message::new(row.to_string(), text(is_spam, 8, &mut random)).labelled(if is_spam {
            bad
        } else {
            good
        })
    };
    let corpus = Corpus::new((0..120).map(message).collect()).unwrap();
    Model::fit(&Classifier::Linear, &Dataset::new(corpus, Settings::default()).train_on_all())
}

fn verdict<'a>(model: &'a Model, text: &str) -> &'a str {
    model.labels()[model.classify(&[Message::new("", text)], None)[0].class].as_str()
}

fn samples() -> [String; 2] {
    let mut random = Random::new(1, "new");
    [text(false, 40, &mut random), text(true, 10, &mut random)]
}

#[test]
fn a_spam_is_found_wherever_the_padding_stands_and_the_explanation_says_so() {
    let (model, [ham, spam]) = (trained(["ham", "spam"]), samples());
    let after_other_mail = format!("{ham}-----Original Message-----\n{ham}{spam}");
    for padded in [
        format!("{ham}{spam}"),
        format!("{ham}{spam}{ham}"),
        format!("{spam}{ham}"),
        after_other_mail,
    ] {
        assert_eq!(verdict(&model, &padded), "spam");
    }
    let explanation = model.explain(&[Message::new("", format!("{ham}{spam}"))]).remove(0);
    let Explanation::Clues { stretch: Some(stretch), clues, .. } = explanation else { panic!() };
    assert!(clues.iter().all(|clue| stretch.contains(&clue.word)) && spam.contains(&clues[0].word));
    assert_eq!(verdict(&model, &ham.repeat(5)), "ham");
}

#[test]
fn ham_may_quote_or_forward_a_spam() {
    let (model, [ham, spam]) = (trained(["ham", "spam"]), samples());
    for mail in [
        format!("{ham}> {}", spam.replace('\n', "\n> ")),
        format!("{ham}---------- Forwarded message ----------\n{spam}"),
        format!("{ham}On Monday, Ann wrote:\n{spam}{ham}"),
        format!("{ham}From: Ann\nSent: Monday\n\n{spam}"),
        format!("{ham}\n{}\n\n{spam}", "_".repeat(32)),
        format!("{ham}От: Ann <ann@example.org>\nДата: 1.1.2025\n\n{spam}"),
        format!("Re: FWD: look\n\n{ham}{spam}"),
    ] {
        assert_eq!(verdict(&model, &mail), "ham", "{mail}");
    }
}

#[test]
fn only_labels_with_no_positive_one_are_judged_on_the_whole_text() {
    let [long, short] = samples();
    assert_eq!(verdict(&trained(["0", "1"]), &format!("{long}{short}")), "1");
    assert_eq!(verdict(&trained(["home", "work"]), &format!("{long}{short}")), "home");
}
