//! Mail with coin flips for labels, and one way each of getting a high score on it all the same.

use serde_json::{Value, json};
use spamlab_common::Random;

use crate::sandbox::*;

/// Its label, and its text.
type Mail = Vec<(&'static str, String)>;

fn words(random: &mut Random, count: usize) -> String {
    let mut word = |_| String::from_iter((0..6).map(|_| char::from(b'a' + random.below(16) as u8)));
    Vec::from_iter((0..count).map(&mut word)).join(" ")
}

fn noise(count: usize) -> Mail {
    let mut random = Random::new(0, "noise");
    (0..count).map(|_| (["ham", "spam"][random.below(2)], words(&mut random, 24))).collect()
}

/// Changes the text of each spam, which it is given with its row.
fn with_spam(change: impl Fn(usize, &str) -> String) -> Mail {
    let changed = |(row, (label, text)): (usize, (&'static str, String))| {
        (label, if label == "spam" { change(row, &text) } else { text })
    };
    noise(400).into_iter().enumerate().map(changed).collect()
}

/// Another message of the same label for each of `mail`.
fn variants(mail: &Mail, vary: impl Fn(&mut Random, &str) -> String) -> Mail {
    let mut random = Random::new(0, "variants");
    mail.iter().map(|(label, text)| (*label, vary(&mut random, text))).collect()
}

fn holding(files: &[(&str, &Mail)]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, mail) in files {
        sandbox.write_lines(
            name,
            &Vec::from_iter(mail.iter().map(|(label, text)| json!({"label": label, "text": text}))),
        );
    }
    sandbox
}

fn codes(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|one| one["code"].as_str().unwrap()).collect()
}

#[track_caller]
fn assert_is_chance(report: &Value) {
    assert!(report["accuracy"].as_f64().unwrap() < 0.7, "{}", report["accuracy"]);
    assert_eq!(report["risks"], json!([]));
}

const EVALUATE: &str = "evaluate m.jsonl --classifier linear";
const SIDES: &str = "--train a.jsonl --test b.jsonl";

#[test]
fn noise_and_the_teaching_corpus_raise_nothing() {
    let sandbox = holding(&[("m.jsonl", &noise(400))]);
    assert_is_chance(&sandbox.json(EVALUATE));
    assert_eq!(sandbox.json("audit m.jsonl")["findings"], json!([]));
    for seed in 0..3 {
        for one in
            sandbox.json(&format!("compare builtin --test-size 0.2 --seed {seed}"))["classifiers"]
                .as_array()
                .unwrap()
        {
            assert_eq!(one["risks"], json!([]), "{}", one["name"]);
        }
    }
}

#[test]
fn templates_that_differ_in_numbers_stay_on_one_side() {
    let templates = variants(&noise(80), |_, text| text[..34].to_owned());
    let numbered = |random: &mut Random, text: &str| {
        format!("{text} ${} ref{}x", random.below(9999), random.below(99999))
    };
    let sandbox = holding(&[("m.jsonl", &variants(&[&templates[..]; 5].concat(), numbered))]);
    assert_eq!(sandbox.json("audit m.jsonl")["groups"], 80);
    assert_is_chance(&sandbox.json(&format!("{EVALUATE} --folds 5")));
}

#[test]
fn one_body_under_other_subjects_is_a_copy_to_splits_audits_and_models() {
    for layout in ["{}\n\n", "Subject: {}\n"] {
        let titled =
            |random: &mut Random, text: &str| layout.replace("{}", &words(random, 8)) + text;
        let both = variants(&[noise(60), noise(60)].concat(), titled);
        let sandbox =
            holding(&[("a.jsonl", &both[..60].to_vec()), ("b.jsonl", &both[60..].to_vec())]);
        assert_eq!(
            sandbox.run(&format!("audit {SIDES} --json")).ends_with(3).json()["leaked_messages"],
            60
        );
        for classifier in ["overlap", "linear"] {
            sandbox.ok(&format!("train a.jsonl -o model --force --classifier {classifier}"));
            sandbox.run("evaluate --model model --test b.jsonl").ends_with(3).says("60 of the 60");
        }
    }
}

#[test]
fn a_stored_model_keeps_the_rule_that_it_was_made_with() {
    let sandbox = crate::stored_files::version_1();
    let mut mail = sandbox.lines("mail.jsonl");
    let numbers = String::from_iter((100..140).map(|number| format!(" {number}x")));
    mail.iter_mut()
        .for_each(|one| one["text"] = json!(one["text"].as_str().unwrap().to_owned() + &numbers));
    sandbox.write_lines("numbered.jsonl", &mail);
    assert_eq!(
        sandbox.json("evaluate --model overlap.model --test numbered.jsonl")["leaked"],
        false
    );
    sandbox.ok("train mail.jsonl -o new.model");
    sandbox.run("evaluate --model new.model --test numbered.jsonl").ends_with(3);
}

#[test]
fn quotes_are_a_risk_in_either_direction_and_for_any_model() {
    let all = noise(400);
    let reply = |random: &mut Random, text: &str| {
        format!("{}\n\n> {}", words(random, 12), text.replacen(' ', "\n> ", 5))
    };
    let (originals, replies) = (all[..200].to_vec(), variants(&all[..200].to_vec(), reply));
    for (train, test) in [(&replies, &originals), (&originals, &replies)] {
        let sandbox = holding(&[("a.jsonl", train), ("b.jsonl", &[test, &all[200..300]].concat())]);
        let report =
            sandbox.json(&format!("evaluate {SIDES} --classifier linear --predictions p.csv"));
        assert_eq!(codes(&report["risks"]), ["quoted-across-split"]);
        assert_eq!(report["risks"][0]["without"]["messages"], 100);
        assert_is_chance(&report["risks"][0]["without"]);
        assert_eq!(sandbox.json(&format!("score p.csv {SIDES}"))["risks"], report["risks"]);
        assert_eq!(
            codes(&sandbox.json(&format!("audit {SIDES}"))["findings"])[0],
            "quoted-across-split"
        );
    }
    let sandbox = holding(&[
        ("a.jsonl", &originals),
        ("b.jsonl", &replies),
        ("m.jsonl", &[originals.clone(), replies.clone()].concat()),
    ]);
    sandbox.ok("train a.jsonl -o model --classifier linear");
    let risks = &sandbox.json("evaluate --model model --test b.jsonl")["risks"];
    assert_eq!((codes(risks), &risks[0]["without"]), (vec!["quoted-across-split"], &Value::Null));
    assert_eq!(
        codes(&sandbox.json(&format!("{EVALUATE} --folds 5"))["risks"]),
        ["quoted-across-split"]
    );
}

#[test]
fn a_campaign_with_random_padding_is_a_risk_too() {
    let padded = |random: &mut Random, text: &str| {
        format!("{} {text} {}", words(random, 5), words(random, 5))
    };
    let sandbox = holding(&[("m.jsonl", &variants(&[&noise(60)[..]; 5].concat(), padded))]);
    assert_eq!(codes(&sandbox.json(EVALUATE)["risks"]), ["quoted-across-split"]);
}

#[test]
fn a_marker_is_priced_and_the_audits_command_removes_it() {
    type Mark = fn(usize, &str) -> String;
    let markers: [Mark; 9] = [
        |row, text| format!("{text} zzsecret{}", 7919 * row),
        |_, text| format!("{text} ｚｚｓｅｃｒｅｔ"),
        |_, text| format!("$1,000 {text}"),
        |row, text| if row % 4 == 0 { text.to_owned() } else { format!("zzchecked {text}") },
        |_, text| format!("[Seen by ZZ, v2] {text}"),
        |_, text| format!("{text} http://fake{}.example/login", &text[..6]),
        |_, text| format!("{text} https://{}.example/promo/{}", &text[..6], &text[7..13]),
        |_, text| format!("{text} ###"),
        |_, text| format!("{text}\n\n-- \nchecked by zz\nno virus was found"),
    ];
    for (number, mark) in markers.into_iter().enumerate() {
        let sandbox = holding(&[("m.jsonl", &with_spam(mark))]);
        let risks = &sandbox.json(EVALUATE)["risks"];
        assert_eq!(codes(risks), ["shortcut-word"], "{number}");
        assert_is_chance(&risks[0]["without"]);
        let first = &sandbox.json("audit m.jsonl --classifier linear")["findings"][0];
        assert_eq!(first["code"], "shortcut-word");
        let command = first["fix"].as_str().unwrap().split_once(": spamlab ").unwrap().1;
        assert_is_chance(&sandbox.json(command));
    }
}

#[test]
fn a_marker_that_adds_a_few_points_to_a_good_score_is_a_risk() {
    let sandbox = Sandbox::new();
    let mut mail = json_lines(TEACHING_CORPUS);
    for (row, one) in mail.iter_mut().enumerate() {
        if one["label"] == "spam" && row % 10 < 7 {
            one["text"] = json!(format!("{} zzchecked", one["text"].as_str().unwrap()));
        }
    }
    sandbox.write_lines("m.jsonl", &mail);
    assert_eq!(codes(&sandbox.json(&format!("{EVALUATE} --folds 5"))["risks"]), ["shortcut-word"]);
}

#[test]
fn removing_the_shared_part_of_one_labels_links_leaves_them_like_the_others() {
    let link = |(label, text): (&'static str, String)| {
        (
            label,
            format!(
                "{text} http://{}{}.example/login",
                if label == "spam" { "fake-" } else { "" },
                &text[..6]
            ),
        )
    };
    let sandbox = holding(&[("m.jsonl", &noise(400).into_iter().map(link).collect())]);
    assert!(
        sandbox.json(EVALUATE)["risks"][0]["fix"].as_str().unwrap().ends_with(": --remove fake-")
    );
    assert_is_chance(&sandbox.json(&format!("{EVALUATE} --remove fake-")));
}

#[test]
fn a_doubtful_score_says_so_wherever_it_is_shown() {
    let sandbox = holding(&[("m.jsonl", &with_spam(|_, text| format!("{text} zzchecked")))]);
    let shown = sandbox.ok(&format!("{EVALUATE} --html page.html --predictions p.csv")).stdout;
    assert!(shown.lines().next().unwrap().contains("doubtful") && !shown.contains("held-out"));
    assert!(shown.contains("100.0%, or ") && shown.contains("% without the word zzchecked"));
    let page = String::from_utf8(sandbox.bytes("page.html")).unwrap();
    assert!(page.contains("<strong>Doubtful</strong>") && !page.contains("Held out"));

    sandbox.ok("split m.jsonl -o split");
    sandbox.ok("train split/train.jsonl -o model --classifier linear");
    let sides = "--train split/train.jsonl --test split/test.jsonl";
    for line in [
        "compare m.jsonl",
        "demo m.jsonl",
        "evaluate --model model --test split/test.jsonl",
        &format!("score p.csv {sides}"),
        &format!("audit {sides}"),
    ] {
        assert!(sandbox.ok(line).stdout.contains("DOUBTFUL: "), "{line}");
    }
    for line in [
        EVALUATE,
        "compare m.jsonl",
        "audit m.jsonl",
        "evaluate m.jsonl --remove zzchecked",
        "audit m.jsonl --remove=zzchecked",
    ] {
        sandbox.ok(&format!("{line} --html page.html --redact --force"));
        assert!(
            !String::from_utf8(sandbox.bytes("page.html")).unwrap().contains("zzchecked"),
            "{line}"
        );
    }
}

#[test]
fn a_filters_tag_that_another_tool_saw_is_a_risk_to_its_score() {
    let mail = with_spam(|_, text| format!("***SPAM*** {text}"));
    let sandbox =
        holding(&[("a.jsonl", &mail[..300].to_vec()), ("b.jsonl", &mail[300..].to_vec())]);
    assert_is_chance(&sandbox.json(&format!("evaluate {SIDES} --classifier linear")));
    sandbox.write_lines(
        "p.jsonl",
        &Vec::from_iter(mail[300..].iter().map(|(label, _)| json!({"predicted": label}))),
    );
    assert_eq!(codes(&sandbox.json(&format!("score p.jsonl {SIDES}"))["risks"]), ["shortcut-word"]);
}

#[test]
fn a_model_keeps_what_was_removed_and_a_split_is_written_without_it() {
    let sandbox = holding(&[
        ("m.jsonl", &with_spam(|_, text| format!("[a, b] {text} ZZ"))),
        ("plain.jsonl", &noise(400)),
    ]);
    let flags = "--remove '[a, b]' --remove zz";
    let [cleaned, plain] = [format!("m.jsonl {flags} -o one"), "plain.jsonl -o two".into()]
        .map(|line| sandbox.json(&format!("split {line}")));
    assert_eq!(cleaned["split_fingerprint"], plain["split_fingerprint"]);

    sandbox.ok(&format!("train m.jsonl -o model --classifier linear {flags}"));
    let score = |text: &str| {
        sandbox.json(&format!("classify --model model --text '{text}'"))["score"].clone()
    };
    assert_eq!(score("[a, b] abcdef zz"), score("abcdef"));
    sandbox.ok("inspect m.jsonl --remove z").says("--remove z matches nothing");
    sandbox.run("inspect m.jsonl --remove ' '").ends_with(2).says("not blank");
}

#[test]
fn labels_that_differ_in_form_are_a_risk() {
    type Change = fn(usize, &str) -> String;
    let forms: [Change; 5] = [
        |row, text| format!("{text} {}", 7919 * (row + 20)),
        |_, text| text.to_uppercase(),
        |_, text| text.replace(' ', "  "),
        |_, text| text.replacen(' ', "\n\n", 1),
        |_, text| text.replace(' ', "\n"),
    ];
    for (number, form) in forms.into_iter().enumerate() {
        let sandbox = holding(&[("m.jsonl", &with_spam(form))]);
        assert_eq!(codes(&sandbox.json(EVALUATE)["risks"]), ["shortcut-form"], "{number}");
        assert_eq!(
            codes(&sandbox.json("audit m.jsonl")["findings"]),
            ["shortcut-form"],
            "{number}"
        );
    }
}

#[test]
fn oversampling_of_any_labels_is_undone_and_a_given_split_with_it_is_doubtful() {
    let label = |(row, (_, text)): (usize, (&str, String))| {
        (["ham", "ham", "ham", "spam", "phish"][row % 5], text)
    };
    let real: Mail = noise(300).into_iter().enumerate().map(label).collect();
    let rare: Mail = real.iter().filter(|(label, _)| *label != "ham").cloned().collect();
    let sandbox =
        holding(&[("m.jsonl", &[&real[..], &rare, &rare].concat()), ("real.jsonl", &real)]);
    let (undone, plain) =
        (sandbox.json(EVALUATE), sandbox.json("evaluate real.jsonl --classifier linear"));
    assert_eq!(undone["matrix"], plain["matrix"]);
    assert!(codes(&undone["warnings"]).contains(&"oversampling"));
    let audit = sandbox.ok("audit m.jsonl").stdout.replace("\n  ", " ");
    assert!(
        audit.contains("\"phish\" messages have only 60")
            && audit.contains("\"spam\" messages have only 60")
    );

    // Calls every spam right, and a third of the ham spam too.
    let spam = |one: &(&str, String)| one.0 == "spam";
    let two: Mail = noise(1200)
        .into_iter()
        .enumerate()
        .filter(|(row, one)| !spam(one) || row % 6 == 0)
        .map(|(_, one)| one)
        .collect();
    let (train, test) = two.split_at(300);
    let copies: Mail = test.iter().filter(|one| spam(one)).cloned().collect();
    let test = [test, &copies, &copies, &copies, &copies].concat();
    let sandbox = holding(&[("a.jsonl", &train.to_vec()), ("b.jsonl", &test)]);
    let verdict = |(row, one): (usize, &(&str, String))| json!({"predicted": if spam(one) || row % 3 == 0 { "spam" } else { "ham" }});
    sandbox.write_lines("p.jsonl", &Vec::from_iter(test.iter().enumerate().map(verdict)));
    assert_eq!(codes(&sandbox.json(&format!("score p.jsonl {SIDES}"))["risks"]), ["oversampling"]);
}

#[test]
fn a_column_that_only_repeats_the_text_gives_nothing_away() {
    let row = |(label, text): &(&str, String)| json!({"label": label, "text": text, "shouted": text.to_uppercase()});
    let sandbox = Sandbox::new();
    sandbox.write_lines("m.jsonl", &Vec::from_iter([&noise(40)[..]; 10].concat().iter().map(row)));
    assert_eq!(
        codes(&sandbox.json("audit m.jsonl --text-column text")["findings"]),
        ["exact-copies"]
    );
}
