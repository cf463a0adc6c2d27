//! Mail with coin flips for labels, and one way each of getting a high score on it all the same.

use std::ops::Range;

use itertools::Itertools;
use serde_json::json;
use spamlab_common::Random;

use crate::coin_flips::*;
use crate::sandbox::*;

/// Changes the text of each spam, which it is given with its row.
fn with_spam(change: impl Fn(usize, &str) -> String) -> Mail {
    let changed = |(row, (label, text)): (usize, (&'static str, String))| {
        (label, if label == "spam" { change(row, &text) } else { text })
    };
    noise(400).into_iter().enumerate().map(changed).collect()
}

/// Puts each of `added` into the text some `times`, at random places.
fn scattered(row: usize, text: &str, added: &[&str], times: Range<usize>) -> String {
    let mut random = Random::new(row as u64, "scattered");
    let mut words = text.split(' ').collect_vec();
    for word in added {
        for _ in 0..times.start + random.below(times.len()) {
            words.insert(random.below(words.len()), word);
        }
    }
    words.join(" ")
}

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
fn eight_footers_are_offered_whole_and_at_every_seed() {
    let footers = variants(&noise(8), |random, _| {
        let list = words(random, 1);
        format!(
            "\n-- \nThe {list} list. To leave it, open https://lists.{list}.example/leave/{list}"
        )
    });
    let footed = |row: usize, text: &str| match row % 5 {
        0..3 => format!("{text}{}", footers[row % 8].1),
        _ => text.to_owned(),
    };
    let sandbox = holding(&[("m.jsonl", &with_spam(footed)), ("plain.jsonl", &noise(400))]);
    let fixes = (0..4)
        .map(|seed| sandbox.json(&format!("{EVALUATE} --seed {seed}"))["risks"][0]["fix"].clone());
    let fix = fixes.dedup().exactly_one().unwrap();
    assert_leaves_plain_mail(&sandbox, fix.as_str().unwrap());
}

/// Pasting the flags of `fix` turns `m.jsonl` into `plain.jsonl`.
#[track_caller]
fn assert_leaves_plain_mail(sandbox: &Sandbox, fix: &str) {
    let flags = &fix[fix.find("--remove").unwrap()..];
    assert_eq!(
        sandbox.json(&format!("evaluate m.jsonl {flags}"))["fingerprint"],
        sandbox.json("evaluate plain.jsonl")["fingerprint"],
        "{flags}"
    );
}

#[test]
fn no_removal_is_offered_that_would_leave_the_marked_mail_recognisable() {
    let stamped = |row: usize, text: &str| match row % 5 {
        0..3 => format!(
            "{text} Scanned by the gateway on day {} at {}:{}",
            row % 28,
            row % 24,
            row % 59
        ),
        _ => text.to_owned(),
    };
    let risks = &holding(&[("m.jsonl", &with_spam(stamped))]).json(EVALUATE)["risks"];
    let marker = risks.as_array().unwrap().iter().find(|risk| risk["code"] == "shortcut-word");
    assert!(
        marker.unwrap()["fix"].as_str().unwrap().starts_with("Removing that text is not enough")
    );
}

#[test]
fn text_that_both_labels_have_is_left_in_place() {
    let titled = |mail: Mail| variants(&mail, |_, text| format!("Subject: {text}"));
    for tag in ["zzchecked", "[zz] checked by the gateway"] {
        let marked = titled(with_spam(|_, text| format!("{tag} {text}")));
        let sandbox = holding(&[("m.jsonl", &marked), ("plain.jsonl", &titled(noise(400)))]);
        assert_leaves_plain_mail(
            &sandbox,
            sandbox.json(EVALUATE)["risks"][0]["fix"].as_str().unwrap(),
        );
    }
}

#[test]
fn a_topics_own_words_are_no_markers_and_the_audit_asks_about_sources() {
    let about_cars = |row: usize, text: &str| {
        scattered(row, text, &["car", "engine", "wheel", "road", "driver"], 0..4)
    };
    let sandbox = holding(&[("m.jsonl", &with_spam(about_cars))]);
    assert_eq!(sandbox.json(EVALUATE)["risks"], json!([]));
    let findings = &sandbox.json("audit m.jsonl")["findings"];
    assert_eq!(codes(findings), ["labels-differ-by-topic"]);
    assert!(findings[0]["fix"].as_str().unwrap().contains("different sources?"));

    let marked = with_spam(|row, text| about_cars(row, text) + " zzchecked");
    let sandbox = holding(&[("m.jsonl", &marked), ("plain.jsonl", &with_spam(about_cars))]);
    assert_leaves_plain_mail(&sandbox, sandbox.json(EVALUATE)["risks"][0]["fix"].as_str().unwrap());
}

#[test]
fn loose_templates_of_any_size_are_kept_on_one_side_or_doubted() {
    for size in [5, 20, 60, 120] {
        let templates = [&noise(480 / size)[..]].repeat(size).concat();
        let filled = variants(&templates, |random, text| format!("{text} {}", words(random, 16)));
        let report = holding(&[("m.jsonl", &filled)]).json(&format!("{EVALUATE} --folds 4"));
        if report["standing"] != "doubtful" {
            assert_is_chance(&report);
        }
    }
}

#[test]
fn a_banner_that_makes_one_family_is_named_with_a_fix_that_works() {
    let banner =
        "CAUTION: this came from outside. ".to_owned() + &words(&mut Random::new(0, "banner"), 60);
    let plain = variants(&noise(60), |_, text| text[..20].to_owned());
    for labels in [&["ham", "spam"][..], &["spam"]] {
        let bannered = |(label, text): &(&'static str, String)| {
            (
                *label,
                if labels.contains(label) { format!("{banner}\n{text}") } else { text.clone() },
            )
        };
        let sandbox =
            holding(&[("m.jsonl", &plain.iter().map(bannered).collect()), ("plain.jsonl", &plain)]);
        assert_leaves_plain_mail(
            &sandbox,
            sandbox.run("evaluate m.jsonl --folds 3").ends_with(1).stderr.trim(),
        );
    }
}

#[test]
fn a_marker_is_priced_and_the_audits_command_removes_it() {
    type Mark = fn(usize, &str) -> String;
    let markers: [Mark; 10] = [
        |row, text| format!("{text} zzsecret{}", 7919 * row),
        |_, text| format!("{text} ｚｚｓｅｃｒｅｔ"),
        |_, text| format!("$1,000 {text}"),
        |row, text| if row % 4 == 0 { text.to_owned() } else { format!("zzchecked {text}") },
        |_, text| format!("[Seen by ZZ, v2] {text}"),
        |_, text| format!("{text} http://fake{}.example/login", &text[..6]),
        |_, text| format!("{text} https://{}.example/promo/{}", &text[..6], &text[7..13]),
        |_, text| format!("{text} ###"),
        |row, text| scattered(row, text, &["zznumber", "zzlong"], 1..4),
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
    let sentence = audit.split("The 360 ").nth(1).and_then(|rest| rest.split('.').next());
    let parts = ["\"phish\"", "\"spam\"", "have only 120 different texts"];
    assert!(parts.iter().all(|part| sentence.is_some_and(|it| it.contains(part))), "{audit}");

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
