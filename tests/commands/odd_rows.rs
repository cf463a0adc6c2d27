//! Stray and rare labels, and tables with more than one column of words.

use serde_json::{Value, json};

use crate::sandbox::*;

fn with_more(label: &str, texts: &[&str]) -> Sandbox {
    let (sandbox, mut mail) = (Sandbox::new(), mail());
    mail.extend(texts.iter().map(|text| json!({"id": text, "label": label, "text": text})));
    sandbox.write_lines("more.jsonl", &mail);
    sandbox
}

fn doubts(audit: &Value) -> &Value {
    let findings = audit["findings"].as_array().unwrap();
    findings.iter().find(|one| one["code"] == "doubtful-labels").unwrap()
}

#[test]
fn a_stray_label_is_set_aside_and_named_and_the_job_is_done() {
    let sandbox = with_more("sapm", &["slip"]);
    for job in [
        "demo",
        "evaluate --folds 3",
        "evaluate --by time",
        "audit --check-labels",
        "train --max-false-positive-rate 0.1 -o model --force",
    ] {
        let run = sandbox
            .ok(&format!("{job} more.jsonl --json"))
            .says("first slip: no other message has its label \"sapm\"");
        let clean = sandbox.ok(&format!("{job} mail.jsonl --json"));
        assert_eq!(run.stdout.replace("more.jsonl", "mail.jsonl"), clean.stdout, "{job}");
    }
    assert_eq!(sandbox.json("inspect more.jsonl")["messages"], 91);
}

#[test]
fn a_rare_label_is_too_rare_to_judge() {
    let sandbox = with_more("phish", &["verify account", "reset password", "unusual login"]);
    let audit = sandbox.json("audit more.jsonl --check-labels");
    assert_eq!(doubts(&audit)["count"], 0);
    assert!(doubts(&audit)["message"].as_str().unwrap().ends_with("Too rare to judge: \"phish\"."));
}

#[test]
fn a_model_reads_the_column_that_it_was_trained_on() {
    let sandbox = Sandbox::new();
    let row = |one: &Value| format!("{},{},by Ann\n", one["label"], one["text"]);
    sandbox.write(
        "train.csv",
        format!("label,content_raw,notes\n{}", String::from_iter(mail().iter().map(row))),
    );
    sandbox.ok("train train.csv --classifier linear -o model");
    let expected = &sandbox.json("classify --model model --text 'claim, your prize'")["score"];
    for table in [
        "content_raw,notes\n\"claim, your prize\",lunch at noon with Ann and all the others from the office\n",
        "text,content_raw\nlunch at noon,\"claim, your prize\"\n",
        "content_raw\n\"claim, your prize\"\n",
        "message\n\"claim, your prize\"\n",
    ] {
        sandbox.write("new.csv", table);
        assert_eq!(&sandbox.json("classify --model model new.csv")["score"], expected, "{table}");
    }
}

#[test]
fn every_command_warns_of_a_rate_that_the_mail_cannot_show() {
    let sandbox = Sandbox::new();
    for job in ["train -o model --force", "evaluate", "compare"] {
        let run = |rate| sandbox.ok(&format!("{job} mail.jsonl --max-false-positive-rate {rate}"));
        run("0.001").says("cannot show so low a false positive rate");
        assert!(!run("0.1").stderr.contains("cannot show"), "{job}");
    }
}

#[test]
fn dropping_a_chain_of_copies_does_not_claim_that_each_has_a_kept_copy() {
    // Each shares 9 of 11 words with the next, and too few with any other.
    let link = |start: u8| {
        String::from_iter((start..start + 10).map(|n| format!("w{} ", char::from(b'a' + n))))
    };
    let chain = [0, 1, 2, 3].map(link);
    let sandbox = with_more("spam", &chain.each_ref().map(String::as_str));
    let shown = sandbox.ok("split more.jsonl -o split --drop-copies").stdout;
    let shown = Vec::from_iter(shown.split_whitespace()).join(" ");
    assert!(
        shown.contains(
            "Excluded: 23 messages, so that each group of near copies keeps one of each label"
        ),
        "{shown}"
    );
}
