//! Which words a text has.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spamlab_common::TextRules;
use spamlab_tokenizer::{word_sets, words};

fn spelled(text: &str) -> String {
    words(text).into_iter().map(|word| word.text).collect::<Vec<_>>().join(" ")
}

#[test]
fn case_punctuation_and_apostrophes() {
    assert_eq!(spelled("Don't STOP—don’t.Now, 3.14 (ok)_x_"), "don't stop don't now 3.14 ok x");
}

#[test]
fn links_become_their_hosts() {
    assert_eq!(spelled("<HTTP://WWW.Example.com:80/a?b=c>."), "example.com");
    assert_eq!(
        spelled("see www.example.org, or shop.example.net/x."),
        "see example.org or shop.example.net"
    );
    assert_eq!(spelled("http://bank.example@thief.example/login"), "thief.example");
    assert_eq!(spelled("详情http://example.com/a请看"), "详情 example.com 请看");
}

#[test]
fn addresses_stay_whole() {
    assert_eq!(
        spelled("Write to <Ana.Li+x@mail.example.org>."),
        "write to ana.li+x@mail.example.org"
    );
}

#[test]
fn money_keeps_its_sign() {
    assert_eq!(spelled("$1,000 or £2.50, 9,99€ $$ 5"), "$1000 or £2.50 9.99€ $ $ 5");
}

#[test]
fn a_phone_number_is_one_word_however_it_is_spaced() {
    assert_eq!(spelled("(202) 555-0142 or 202.555.0142"), "2025550142 or 2025550142");
    assert_eq!(spelled("07700 900123, +44 20 7946 0000!"), "07700900123 442079460000");
    assert_eq!(spelled("2024-03-05 1999 2000"), "2024 03 05 1999 2000");
}

#[test]
fn any_script() {
    assert_eq!(spelled("Привет, МИР! Γειά مرحبا"), "привет мир γειά مرحبا");
    assert_eq!(spelled("免费领取，好"), "免费 费领 领取 好");
    assert_eq!(spelled("win🎉now"), "win 🎉 now");
}

#[test]
fn disguised_spellings_are_one_word() {
    assert_eq!(spelled("ＦＲＥＥ 𝐅𝐫𝐞𝐞 fr\u{AD}ee"), "free free free");
    assert_eq!(spelled("cafe\u{301}"), spelled("CAFÉ"));
}

#[test]
fn word_sets_hold_each_texts_words_whatever_the_threads() {
    let text =
        |n: usize| (0..n % 40).map(|i| format!("w{} ", (n * 31 + i * i * 7) % 5000)).collect();
    let texts: Vec<String> = (0..900).map(text).collect();
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    let with_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| word_sets(&texts, TextRules::default(), &|_| ()))
    };
    assert_eq!(with_threads(4), with_threads(1));
    let spamlab_tokenizer::Tokenised { vocabulary, words: sets, .. } = with_threads(1);
    for (text, set) in texts.iter().zip(sets.iter()) {
        assert!(set.is_sorted_by(|a, b| a < b));
        let found: BTreeSet<&str> = set.iter().map(|&id| vocabulary.word(id)).collect();
        assert_eq!(found, text.split_whitespace().collect());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..Default::default() })]
    #[test]
    fn places_lie_in_the_text_in_order(text in "(\\PC|[ .@$/:'+0-9-]|www\\.|http://|\\.com|£|字|\u{301}){0,24}") {
        let words = words(&text);
        prop_assert!(words.is_sorted_by_key(|word| word.place.start));
        for word in words {
            prop_assert!(!word.text.is_empty());
            prop_assert!(text.get(word.place).is_some_and(|raw| !raw.is_empty()));
        }
    }
}

#[test]
fn no_invisible_character_splits_a_word_or_stays_in_it() {
    let plain = "prize $1,000 ann@example.org 202-555-0142 привет";
    for invisible in
        "\u{AD}\u{200B}\u{200D}\u{180E}\u{3164}\u{2064}\u{206F}\u{FEFF}\u{E0041}".chars()
    {
        let disguised: String = plain.chars().flat_map(|c| [c, invisible]).collect();
        assert_eq!(spelled(&disguised), spelled(plain), "{invisible:?}");
    }
    let text = "\u{200B}pri\u{200B}ze\u{200B} now";
    let places: Vec<&str> = words(text).into_iter().map(|word| &text[word.place]).collect();
    assert_eq!(places, ["pri\u{200B}ze", "now"]);
    assert_eq!(spelled("มา\u{200B}นา 👩\u{200D}💻"), "มา นา 👩💻");
}

#[test]
fn version_1_keeps_its_rules() {
    let vocabulary = word_sets(&["pri\u{200B}ze"], TextRules::V1, &|_| {}).vocabulary;
    assert_eq!(BTreeSet::from_iter(vocabulary.iter()), ["pri", "ze"].into());
}

#[test]
fn look_alikes_are_folded_only_in_words_that_mix_scripts() {
    // The first three have Cyrillic or Greek letters among Latin ones, and the last the reverse.
    let text = "c\u{430}\u{200B}sh \u{406}MP\u{39F}RTANT ex\u{430}mpl\u{435}.com пp\u{438}вeт";
    assert_eq!(spelled(text), "cash important example.com привет");
    let places = words(text).into_iter().map(|word| &text[word.place]);
    assert!(places.eq(text.split(' ')));
    let real = "сор роса καλο iphone жизньwifi";
    assert_eq!(spelled(real), real);
    let older = word_sets(&["c\u{430}sh"], TextRules::V2, &|_| ());
    assert_eq!(Vec::from_iter(older.vocabulary.iter()), ["c\u{430}sh"]);
}
