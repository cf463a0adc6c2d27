//! audit and leaks.

use serde_json::json;

use crate::sandbox::*;

#[test]
fn copies_within_a_corpus_are_findings_and_no_failure() {
    let sandbox = Sandbox::new();
    let audit = sandbox.json("audit mail.jsonl --pairs pairs.jsonl");
    assert_eq!((&audit["near_copy_pairs"], &audit["groups"]), (&json!(30), &json!(70)));
    let findings = audit["findings"].as_array().unwrap();
    findings.iter().for_each(|finding| assert_keys(finding, "code message"));
    assert!(findings.iter().any(|finding| finding["code"] == "near-copies"));

    let pairs = sandbox.lines("pairs.jsonl");
    assert_eq!(pairs.len(), 30);
    assert!(pairs.iter().all(|pair| pair["similarity"] == 15.0 / 17.0));
    assert_eq!(sandbox.json("audit mail.jsonl --similarity 0.9")["near_copy_pairs"], 0);
}

#[test]
fn copies_across_a_split_end_with_status_3_and_a_whole_report() {
    let sandbox = Sandbox::trained();
    let clean = sandbox.json("audit --train split/train.jsonl --test split/test.jsonl");
    assert_eq!(clean["leaked_messages"], 0);

    // The first message is one of a campaign of three.
    sandbox.write_lines("test.jsonl", &mail()[..3]);
    sandbox.write_lines("train.jsonl", &mail()[3..]);
    let run = sandbox.run("audit --train train.jsonl --test test.jsonl --json --pairs pairs.csv");
    assert_eq!(run.ends_with(3).json()["leaked_messages"], 1);
    let pairs = String::from_utf8(sandbox.bytes("pairs.csv")).unwrap();
    assert_eq!(pairs.lines().filter(|line| line.ends_with(",true")).count(), 2);
}

#[test]
fn every_leak_has_two_scores_on_the_teaching_corpus() {
    let all = Sandbox::new().json("leaks");
    let leaks = all["leaks"].as_array().unwrap();
    assert_eq!(leaks.len(), 11);
    for leak in leaks {
        assert_keys(leak, "name measure");
        for score in [&leak["leaky"], &leak["honest"]] {
            assert!((0.0..=1.0).contains(&score.as_f64().unwrap()), "{leak}");
        }
    }
}

#[test]
fn a_leak_that_cannot_run_says_why() {
    let sandbox = Sandbox::new();
    let bare =
        |message: &serde_json::Value| json!({"label": message["label"], "text": message["text"]});
    sandbox.write_lines("undated.jsonl", &mail().iter().map(bare).collect::<Vec<_>>());
    let leaks = sandbox.json("leaks undated.jsonl --only future");
    assert_eq!(leaks["leaks"][0]["name"], "future");
    assert!(leaks["leaks"][0]["skipped"].as_str().unwrap().contains("date"));
}

#[test]
fn copies_are_found_in_disguise_and_without_test_labels() {
    let sandbox = Sandbox::new();
    let disguised = |message: &serde_json::Value| json!({"text": message["text"].as_str().unwrap().replace('o', "o\u{200B}")});
    let mut test: Vec<_> = mail()[..5].iter().map(disguised).collect();
    test.push(json!({"text": "something quite new"}));
    sandbox.write_lines("test.jsonl", &test);
    for flags in ["", "--label-column label"] {
        let run =
            sandbox.run(&format!("audit --train mail.jsonl --test test.jsonl --json {flags}"));
        let audit = run.ends_with(3).says("without labels").json();
        assert_eq!(audit["leaked_messages"], 5);
        let fixes =
            audit["findings"].as_array().unwrap().iter().map(|finding| finding["fix"].to_string());
        assert!(fixes.clone().any(|fix| fix.contains("spamlab split mail.jsonl -o")));
        assert!(!fixes.collect::<String>().contains("test.jsonl"));
    }
    sandbox
        .run("evaluate --train mail.jsonl --test test.jsonl")
        .ends_with(1)
        .says("no labels were found");
}

#[test]
fn a_folder_that_is_already_split_is_audited_across_its_sides() {
    let (sandbox, mail) = (Sandbox::new(), mail());
    // The messages 0, 3 and 6 are near copies, and so are 9, 12 and 15.
    sandbox.write_lines("set/data/train-0001.jsonl", &[&mail[..1], &mail[18..]].concat());
    sandbox.write_lines("set/data/validation.jsonl", &mail[9..10]);
    sandbox.write_lines("set/data/test.jsonl", &[&mail[1..9], &mail[10..18]].concat());
    let audit = sandbox.run("audit set --json").ends_with(3).json();
    assert_eq!(audit["leaked_messages"], 4);
    for line in ["inspect set", "evaluate set", "split set -o again", "train set -o model"] {
        sandbox.ok(line).says("sides of a split were read as one corpus");
    }
}
