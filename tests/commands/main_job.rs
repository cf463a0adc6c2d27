//! inspect, split, train, evaluate and classify in turn, and the demo.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::sandbox::*;

const CLASSIFIERS: [&str; 6] = ["overlap", "jaccard", "cosine", "bayes", "linear", "majority"];

#[test]
fn inspect_accounts_for_every_record() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", "Category,Message\nHam,Lunch at noon?\n,No label\nSPAM,Win a prize\n");
    let inspection = sandbox.json("inspect a.csv");
    assert_eq!(inspection["messages"], 2);
    assert_eq!(inspection["labels"], json!({"ham": 1, "spam": 1}));
    assert_eq!(inspection["skipped"], json!([{"place": "a.csv:3", "reason": "it has no label"}]));
    assert_keys(&inspection, "fingerprint");

    let records = json_lines(&sandbox.ok("inspect a.csv --records").says("skipped 1").stdout);
    let words = ["lunch", "at", "noon"];
    assert_eq!(
        records[0],
        json!({"id": "a.csv:2", "label": "ham", "text": "Lunch at noon?", "words": words})
    );
}

#[test]
fn headers_travel_through_a_split_but_are_words_only_when_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", "id,label,text,headers\n1,ham,lunch,flagged\n");
    let record = |flag| sandbox.ok(&format!("inspect a.csv --records {flag}")).json();
    assert_eq!(record("")["headers"], "flagged");
    assert_eq!(record("")["words"], json!(["lunch"]));
    assert_eq!(record("--headers")["words"], json!(["lunch", "flagged"]));
}

#[test]
fn a_split_holds_every_message_once_with_all_of_its_columns() {
    let sandbox = Sandbox::new();
    let whole = sandbox.json("inspect mail.jsonl")["fingerprint"].clone();
    for by in ["similar", "sender", "column:office", "time", "random"] {
        for format in ["jsonl", "csv"] {
            let flags = format!("--by {by} --format {format} --validation-size 0.2");
            sandbox.ok(&format!("split mail.jsonl -o split --force {flags}"));
            let files = sandbox.files("split");
            for side in ["train", "validation", "test"] {
                assert!(files.contains_key(&format!("{side}.{format}")), "{flags}");
            }
            assert!(files.contains_key("split.json"));
            assert_eq!(sandbox.json("inspect split")["fingerprint"], whole, "{flags}");
            let first = &json_lines(&sandbox.ok("inspect split --records").stdout)[0];
            assert_keys(first, "id label text sender date office");
        }
    }
}

#[test]
fn each_kind_of_split_keeps_its_promise() {
    let sandbox = Sandbox::new();
    let sides = |by: &str, key: &str| {
        sandbox.ok(&format!("split mail.jsonl -o split --force --by {by}"));
        ["split/train.jsonl", "split/test.jsonl"].map(|file| {
            let value = |line: &Value| line[key].as_str().unwrap().to_owned();
            sandbox.lines(file).iter().map(value).collect::<BTreeSet<_>>()
        })
    };
    for (by, key) in [("sender", "sender"), ("column:office", "office")] {
        let [train, test] = sides(by, key);
        assert!(train.is_disjoint(&test), "{by}");
    }
    let [past, future] = sides("time", "date");
    assert!(past.last() < future.first());
}

#[test]
fn a_saved_model_answers_as_a_fresh_one_does() {
    let sandbox = Sandbox::trained();
    for classifier in CLASSIFIERS {
        let chosen = format!("--classifier {classifier} --force");
        let test = "--test split/test.jsonl --predictions";
        sandbox.ok(&format!("train split/train.jsonl -o model {chosen}"));
        let saved = sandbox.json(&format!("evaluate --model model {test} saved.jsonl --force"));
        sandbox.ok(&format!("evaluate --train split/train.jsonl {test} fresh.jsonl {chosen}"));
        assert_is_report(&saved);
        assert_eq!((&saved["messages"], &saved["leaked"]), (&json!(18), &json!(false)));
        assert_eq!(saved["accuracy"] == 1.0, classifier != "majority", "{classifier}");

        let verdicts = sandbox.lines("saved.jsonl");
        assert_keys(&verdicts[0], "id label predicted score");
        assert_eq!(verdicts, sandbox.lines("fresh.jsonl"), "{classifier}");
        let classified = sandbox.ok("classify --model model split/test.jsonl --json");
        assert_eq!(verdicts, json_lines(&classified.stdout), "{classifier}");
    }
}

#[test]
fn classify_takes_a_text_a_file_a_folder_or_standard_input() {
    let sandbox = Sandbox::trained();
    let raw = "From: a@example.org\nSubject: Your prize\n\nClaim it";
    sandbox.write("new/a.eml", raw);
    let verdicts = [
        sandbox.json("classify --model model --text 'Your prize: claim it'"),
        sandbox.json("classify --model model new/a.eml"),
        sandbox.json("classify --model model new"),
        sandbox.run_with_input("classify --model model --json", raw).json(),
    ];
    for verdict in &verdicts {
        assert_eq!(verdict["predicted"], "spam");
        assert_eq!(verdict["score"], verdicts[0]["score"]);
    }
    let strict = sandbox.json("classify --model model new --threshold 1000");
    assert_eq!(strict["predicted"], "ham");
    assert!(sandbox.ok("classify --model model new --explain").stdout.contains("prize"));
}

#[test]
fn a_model_reads_new_mail_as_its_own_was_read() {
    let sandbox = Sandbox::new();
    sandbox.write("old.csv", b"label,text\nham,tea time\nham,tea now\nspam,caf\xe9 cr\xe8me\n");
    sandbox.write("new.txt", b"caf\xe9");
    sandbox.ok("train old.csv -o model --encoding windows-1252");
    assert_eq!(sandbox.json("classify --model model new.txt")["predicted"], "spam");
}

#[test]
fn a_model_is_not_scored_on_what_it_has_seen() {
    let sandbox = Sandbox::trained();
    for source in ["--model model", "--train split/train.jsonl"] {
        let on = |test: &str| format!("evaluate {source} --test {test}");
        for test in ["split/train.jsonl", "mail.jsonl", "split/train.jsonl --drop-leaks"] {
            let run = sandbox.run(&on(test)).ends_with(3);
            assert_eq!(run.says("--drop-leaks").says("--allow-leaks").stdout, "");
        }
        let clean = sandbox.json(&on("mail.jsonl --drop-leaks"));
        assert_eq!(clean["matrix"], sandbox.json(&on("split/test.jsonl"))["matrix"]);
        assert_eq!(clean["leaked"], false);

        let all = sandbox.json(&on("mail.jsonl --allow-leaks --predictions p.jsonl --force"));
        assert_eq!((&all["messages"], &all["leaked"]), (&json!(90), &json!(true)));
        let verdicts = sandbox.lines("p.jsonl");
        assert_eq!(verdicts.iter().filter(|verdict| verdict["leaked"] == true).count(), 72);
        let screen = sandbox.ok(&on("mail.jsonl --allow-leaks")).stdout;
        assert!(screen.to_lowercase().contains("leak"));
    }
}

#[test]
fn a_near_copy_counts_as_seen() {
    let sandbox = Sandbox::trained();
    let mut copy = sandbox.lines("split/train.jsonl").swap_remove(0);
    copy["text"] = format!("{} again", copy["text"].as_str().unwrap().to_uppercase()).into();
    copy["id"] = "reworded".into();
    sandbox.write_lines("copy.jsonl", &[copy]);
    sandbox.run("evaluate --model model --test copy.jsonl").ends_with(3).says("reworded");
}

#[test]
fn the_demo_scores_the_same_messages_three_ways() {
    let sandbox = Sandbox::new();
    for (line, messages) in [("demo", 600), ("demo mail.jsonl", 90)] {
        let demo = sandbox.json(line);
        for (key, leaked) in
            [("on_training", true), ("random_split", true), ("separated_split", false)]
        {
            assert_is_report(&demo[key]);
            assert_eq!(demo[key]["messages"], messages);
            assert_eq!(demo[key]["leaked"], leaked, "{line}: {key}");
        }
        assert_eq!(demo["on_training"]["accuracy"], 1.0);
    }
}
