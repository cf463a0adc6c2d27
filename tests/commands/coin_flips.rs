//! Mail with coin flips for labels, on which the true score is 50%.

use serde_json::{Value, json};
use spamlab_common::Random;

use crate::sandbox::Sandbox;

/// Its label, and its text.
pub(crate) type Mail = Vec<(&'static str, String)>;

pub(crate) fn words(random: &mut Random, count: usize) -> String {
    let mut word = |_| String::from_iter((0..6).map(|_| char::from(b'a' + random.below(16) as u8)));
    Vec::from_iter((0..count).map(&mut word)).join(" ")
}

pub(crate) fn noise(count: usize) -> Mail {
    let mut random = Random::new(0, "noise");
    (0..count).map(|_| (["ham", "spam"][random.below(2)], words(&mut random, 24))).collect()
}

/// Another message of the same label for each of `mail`.
pub(crate) fn variants(mail: &Mail, vary: impl Fn(&mut Random, &str) -> String) -> Mail {
    let mut random = Random::new(0, "variants");
    mail.iter().map(|(label, text)| (*label, vary(&mut random, text))).collect()
}

pub(crate) fn holding(files: &[(&str, &Mail)]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, mail) in files {
        sandbox.write_lines(
            name,
            &Vec::from_iter(mail.iter().map(|(label, text)| json!({"label": label, "text": text}))),
        );
    }
    sandbox
}

pub(crate) fn codes(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|one| one["code"].as_str().unwrap()).collect()
}

#[track_caller]
pub(crate) fn assert_is_chance(report: &Value) {
    assert!(report["accuracy"].as_f64().unwrap() < 0.7, "{}", report["accuracy"]);
    assert_eq!(report["risks"], json!([]));
}

pub(crate) const EVALUATE: &str = "evaluate m.jsonl --classifier linear";
pub(crate) const SIDES: &str = "--train a.jsonl --test b.jsonl";
