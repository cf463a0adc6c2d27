//! Holds `examples/from_scratch.rs` against the engine. It is a module of the example, so that it
//! reaches the example's private functions.

use std::collections::BTreeSet;

use spamlab_classifier::{Classifier, Model};
use spamlab_corpus::Corpus;
use spamlab_splitter::{Dataset, Settings};

use super::{Message, SEED, TEACHING_MAIL, Test, Train};
use super::{accuracy, are_near_copies, classify, commonest_label, read_mail, split};

/// The teaching mail in which both tokenizers find the same words, as the example reads it and as
/// the engine does. The engine has more rules, for money, addresses and unspaced scripts.
fn mail_with_the_same_words() -> Vec<(Message, spamlab::Message)> {
    let in_example = read_mail(TEACHING_MAIL).unwrap();
    let mut table = csv::Reader::from_path(TEACHING_MAIL).unwrap();
    let in_engine = table.deserialize().map(|row| {
        let [id, label, _sender, _date, text]: [String; 5] = row.unwrap();
        spamlab::Message::new(id, text).labelled(label.as_str())
    });
    let have_the_same_words = |(plain, full): &(Message, spamlab::Message)| {
        let words = spamlab_tokenizer::words(&full.text).into_iter().map(|word| word.text);
        plain.words == words.collect::<BTreeSet<_>>()
    };
    in_example.into_iter().zip(in_engine).filter(have_the_same_words).collect()
}

#[test]
fn where_the_words_agree_so_do_the_verdicts() {
    const FOLDS: usize = 5;
    let mail = mail_with_the_same_words();
    assert!(mail.len() >= 350, "the words agree in only {} of the 600 messages", mail.len());
    for fold in 0..FOLDS {
        let training = mail.iter().enumerate().filter(|(row, _)| row % FOLDS != fold);
        let (for_example, for_engine) = training.map(|(_, pair)| pair.clone()).unzip();
        let train = Train(for_example);
        let dataset = Dataset::new(Corpus::new(for_engine).unwrap(), Settings::default());
        let model = Model::fit(&Classifier::default(), &dataset.train_on_all());

        for (plain, full) in mail.iter().skip(fold).step_by(FOLDS) {
            let prediction = model.classify(std::slice::from_ref(full), None)[0];
            let verdict = &model.labels()[prediction.class];
            assert_eq!(classify(&train, plain), verdict.as_str(), "{}", full.id);
        }
    }
}

#[test]
fn the_split_loses_no_message_and_keeps_copies_on_one_side() {
    let mail = read_mail(TEACHING_MAIL).unwrap();
    let copies_in = |others: &[Message], message: &Message| {
        others.iter().filter(|other| are_near_copies(message, other)).count()
    };
    let (train, test) = split(&mail, SEED);
    assert_eq!(train.0.len() + test.0.len(), mail.len());
    assert!(test.0.iter().any(|message| copies_in(&test.0, message) > 1));
    assert!(test.0.iter().all(|message| copies_in(&train.0, message) == 0));
}

#[test]
fn the_story_holds_at_other_seeds_too() {
    let mail = read_mail(TEACHING_MAIL).unwrap();
    for seed in SEED..SEED + 5 {
        let (train, test) = split(&mail, seed);
        let leaked = accuracy(&Test(train.0.clone()), |message| classify(&train, message));
        let held_out = accuracy(&test, |message| classify(&train, message));
        let commonest = commonest_label(&train);
        let baseline = accuracy(&test, |_| commonest);
        assert_eq!(leaked, 100.0);
        assert!(baseline < held_out && held_out < 95.0, "seed {seed}: {held_out}, {baseline}");
    }
}
