//! Altered copies stay on one side, or are measured where the split is someone else's.

use itertools::Itertools;
use serde_json::{Value, json};
use spamlab_common::Random;

use crate::coin_flips::*;
use crate::sandbox::*;

type Alteration = fn(&mut Random, &str) -> String;

/// Changes three words in ten.
fn some_words(random: &mut Random, text: &str, change: Alteration) -> String {
    let each =
        |word: &str| if random.below(10) < 3 { change(random, word) } else { word.to_owned() };
    text.split_whitespace().map(each).join(" ")
}

fn with_synonyms(random: &mut Random, text: &str) -> String {
    some_words(random, text, |random, _| words(random, 1))
}

fn typo(random: &mut Random, word: &str) -> String {
    let place = random.below(word.chars().count());
    word.chars().enumerate().map(|(at, letter)| if at == place { 'q' } else { letter }).collect()
}

/// The true score is 50%. `linear` scores, by copies and then by similar: synonyms 85% and 55%,
/// typos 85% and 53%, stemmed 77% and 52%, excerpts 76% and 53%. Translations, and dozens of
/// heavily altered copies of each message, are not linked and still score 60 to 70%.
const ALTERATIONS: [(&str, Alteration); 7] = [
    ("synonyms", with_synonyms),
    ("typos", |random, text| some_words(random, text, typo)),
    ("dropped words", |random, text| some_words(random, text, |_, _| String::new())),
    ("stemmed", |_, text| {
        let stem = |word: &str| word.chars().take(5).collect::<String>();
        text.split_whitespace().filter(|word| word.len() > 3).map(stem).join(" ")
    }),
    ("padded", |random, text| format!("{} {text} {}", words(random, 8), words(random, 8))),
    ("excerpts", |_, text| text.split_whitespace().take(16).join(" ")),
    ("quoted", |random, text| format!("{}\n> {text}", words(random, 40))),
];

/// The teaching mail's texts, each with a coin flip for its label, and each followed by an altered one.
fn altered_teaching_mail(alter: Alteration) -> Mail {
    let mut random = Random::new(0, "labels");
    let flipped = |message: &Value| {
        (["ham", "spam"][random.below(2)], message["text"].as_str().unwrap().to_owned())
    };
    let originals: Mail = json_lines(TEACHING_CORPUS).iter().map(flipped).collect();
    [variants(&originals, alter), originals].concat()
}

#[test]
fn no_kind_of_altered_copy_inflates_the_default_score() {
    for (kind, alter) in ALTERATIONS {
        let sandbox = holding(&[("m.jsonl", &altered_teaching_mail(alter))]);
        let report = |by: &str| sandbox.json(&format!("{EVALUATE} --folds 5 --by {by}"));
        let accuracy = |by: &str| report(by)["accuracy"].as_f64().unwrap();
        assert!(accuracy("similar") < 0.58, "{kind}: {}", accuracy("similar"));
        assert!(accuracy("copies") > 0.62, "{kind} did not leak: {}", accuracy("copies"));
    }
}

#[test]
fn many_altered_copies_of_each_message_are_still_one_family() {
    let mail = variants(&[&noise(30)[..]; 40].concat(), with_synonyms);
    let families =
        holding(&[("m.jsonl", &mail)]).json("split m.jsonl -o split")["families"].as_u64();
    assert!((30..90).contains(&families.unwrap()), "{families:?}");
}

#[test]
fn families_are_counted_and_do_not_depend_on_the_order_of_the_rows() {
    let mut mail = [noise(200), variants(&noise(200), with_synonyms)].concat();
    let sandbox = holding(&[("m.jsonl", &mail)]);
    let split = sandbox.json("split m.jsonl -o split");
    let audit = sandbox.json("audit m.jsonl");
    assert_eq!(split["families"], audit["families"]);
    assert!((200..205).contains(&audit["families"].as_u64().unwrap()), "{}", audit["families"]);
    assert!(audit["groups"].as_u64().unwrap() > 390);
    let verdict = audit["verdict"].as_str().unwrap();
    assert!(verdict.contains("more have a relative") && !verdict.contains(" 0 more"), "{verdict}");

    Random::new(0, "order").shuffle(&mut mail);
    let shuffled = holding(&[("m.jsonl", &mail)]).json("split m.jsonl -o split");
    assert_eq!(shuffled["split_fingerprint"], split["split_fingerprint"]);
}

#[test]
fn relatives_across_someone_elses_split_are_a_risk_for_any_model() {
    let all = noise(300);
    let train = all[..200].to_vec();
    let reworded =
        |random: &mut Random, text: &str| format!("{} {}", &text[..111], words(random, 8));
    let test = [&variants(&train, reworded), &all[200..]].concat();
    let sandbox = holding(&[("a.jsonl", &train), ("b.jsonl", &test)]);
    let report = sandbox.json(&format!("evaluate {SIDES} --classifier linear --predictions p.csv"));
    assert_eq!((&report["standing"], &report["leaked"]), (&json!("doubtful"), &json!(false)));
    assert_eq!(codes(&report["risks"]), ["relatives-across-split"]);
    let risk = &report["risks"][0];
    assert_eq!(risk["without"]["messages"], 100);
    assert_is_chance(&risk["without"]);
    assert_eq!(risk["pair"][0].as_str().unwrap()[..20], risk["pair"][1].as_str().unwrap()[..20]);

    let scored = sandbox.json(&format!("score p.csv {SIDES}"));
    assert_eq!(scored["risks"], report["risks"]);
    assert_eq!(scored["clean"]["matrix"], risk["without"]["matrix"]);
    let audit = sandbox.json(&format!("audit {SIDES}"));
    assert_eq!(codes(&audit["findings"])[0], "relatives-across-split");
    sandbox.ok("train a.jsonl -o model --classifier linear");
    let saved = sandbox.json("evaluate --model model --test b.jsonl");
    assert_eq!(saved["risks"][0]["without"]["matrix"], risk["without"]["matrix"]);

    sandbox.ok(&format!("evaluate {SIDES} --classifier linear --html page.html --redact"));
    let page = String::from_utf8(sandbox.bytes("page.html")).unwrap();
    assert!(!page.contains(&risk["pair"][0].as_str().unwrap()[..13]));
}

#[test]
fn a_split_by_a_column_measures_the_relatives_that_it_lets_cross() {
    let mail = [noise(200), variants(&noise(200), with_synonyms)].concat();
    let row = |(row, (label, text)): (usize, &(&str, String))| json!({"label": label, "text": text, "desk": format!("desk {}", row / 2)});
    let sandbox = Sandbox::new();
    sandbox.write_lines("m.jsonl", &mail.iter().enumerate().map(row).collect_vec());
    let risks =
        |by: &str| sandbox.json(&format!("{EVALUATE} --folds 5 --by {by}"))["risks"].clone();
    assert_eq!(codes(&risks("column:desk")), ["relatives-across-split"]);
    assert_eq!(risks("copies"), json!([]));
}

/// Each sender's mail is all right or all wrong, and the model that says "ham" is right for half.
#[test]
fn intervals_count_the_senders_of_a_split_by_sender() {
    let texts = noise(600);
    let sandbox = Sandbox::new();
    let row = |(row, (_, text)): (usize, &(&str, String))| {
        let label = ["ham", "spam"][row % 2];
        json!({"label": label, "text": text, "sender": format!("s{}@example.org", row % 30)})
    };
    sandbox.write_lines("m.jsonl", &texts.iter().enumerate().map(row).collect_vec());
    let report = |by: &str| {
        sandbox.json(&format!("evaluate m.jsonl --classifier majority --folds 3 --by {by}"))
    };
    let width = |report: &Value| {
        let end = |end: usize| report["intervals"]["accuracy"][end].as_f64().unwrap();
        end(1) - end(0)
    };
    let [by_sender, by_family] = ["sender", "similar"].map(report);
    assert_eq!((&by_sender["groups"], &by_family["groups"]), (&json!(30), &json!(600)));
    assert!(width(&by_sender) > 4.0 * width(&by_family));
}

#[test]
fn one_large_family_is_named_as_the_reason_for_a_wide_interval() {
    let campaign = variants(&vec![noise(1)[0].clone(); 60], |random, text| {
        format!("{text} {}", words(random, 2))
    });
    let warns = |mail: &Mail| {
        let report = holding(&[("m.jsonl", mail)]).json("evaluate m.jsonl --folds 3");
        codes(&report["warnings"]).contains(&"one-large-family")
    };
    assert!(warns(&[noise(400), campaign].concat()) && !warns(&noise(400)));
}
