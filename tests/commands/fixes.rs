//! Every command that the audit offers runs when pasted into a shell, and does what it says.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::sandbox::*;

const READING: &str = "--text-column words --label-column 'true label' --encoding windows-1252";

/// A table that is misread without [`READING`]. Its campaigns are near copies at a similarity of
/// 0.6, but not at the default. Its spam is all later than half of its ham, has a word, a header
/// and a column that give it away, and one text has two labels.
fn write_table(sandbox: &Sandbox, name: &str, keep: impl Fn(usize) -> bool) {
    let mut table = csv::Writer::from_writer(Vec::new());
    table
        .write_record(["text", "label", "words", "true label", "sender", "date", "headers", "x"])
        .unwrap();
    let all = mail();
    for (n, message) in all.iter().enumerate().filter(|&(n, _)| keep(n)) {
        let label = message["label"].as_str().unwrap();
        let own = all[if n == 3 || n == 4 { 1 } else { n }]["text"].as_str().unwrap();
        let padding = if n % 3 == 0 && n != 3 { format!(" a{n}x b{n}x") } else { String::new() };
        let padding: String = padding.chars().map(spelled_out).collect();
        let year = if label == "spam" && n > 20 || n > 75 { 2025 } else { 2024 };
        let date = message["date"].as_str().unwrap().replace("2024", &year.to_string());
        let decoy = ["ham", "spam"][n % 2];
        let (words, header) = (format!("caf~ {own}{padding}"), format!("X-Verdict: {label}"));
        let sender = message["sender"].as_str().unwrap();
        table
            .write_record(["all alike", decoy, &words, label, sender, &date, &header, label])
            .unwrap();
    }
    let bytes = table.into_inner().unwrap();
    sandbox
        .write(name, bytes.iter().map(|&b| if b == b'~' { 0xe9 } else { b }).collect::<Vec<_>>());
}

fn spelled_out(c: char) -> char {
    c.to_digit(10).map_or(c, |digit| char::from(b'a' + digit as u8))
}

fn audit(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    sandbox.run(&format!("audit --json {arguments}")).json()["findings"].as_array().unwrap().clone()
}

fn codes(findings: &[Value]) -> BTreeSet<&str> {
    findings.iter().map(|finding| finding["code"].as_str().unwrap()).collect()
}

fn offered(finding: &Value) -> Option<&str> {
    let fix = finding["fix"].as_str().unwrap();
    Some(&fix[fix.find(": spamlab ")? + 2..])
}

fn paste(sandbox: &Sandbox, line: &str) -> Run {
    let path = format!("{}:/usr/bin:/bin", Path::new(SPAMLAB).parent().unwrap().display());
    let mut shell = Command::new("sh");
    shell.args(["-c", line]).current_dir(sandbox.path("")).env("PATH", path);
    let run = Run::of(line, shell.output().unwrap()).ends_with(0);
    assert!(!run.stderr.contains("could not be decoded"), "{run:?}");
    run
}

fn word_after<'a>(line: &'a str, flag: &str) -> &'a str {
    line.split(' ').skip_while(|&word| word != flag).nth(1).unwrap()
}

/// Runs all the fixes in turn, in one folder.
fn assert_cured(sandbox: &Sandbox, findings: &[Value]) {
    for finding in findings {
        let (code, line) = (finding["code"].as_str().unwrap(), offered(finding).unwrap());
        let run = paste(sandbox, line);
        match word_after(line, "spamlab") {
            "split" => {
                let folder = word_after(line, "-o");
                let sides = format!("--train {folder}/train.jsonl --test {folder}/test.jsonl");
                let left = audit(sandbox, &format!("{sides} --similarity 0.6"));
                let across =
                    if code == "recurring-senders" { "senders-across-split" } else { code };
                let is_within_a_side = ["exact-copies", "near-copies"].contains(&code);
                assert!(is_within_a_side || !codes(&left).contains(across), "{line}");
                assert!(!codes(&left).contains("copies-across-split"), "{line}");
                for message in sandbox.lines(&format!("{folder}/test.jsonl")) {
                    assert_eq!(message["label"], message["x"], "{line}");
                    assert!(message["text"].as_str().unwrap().starts_with("café"), "{line}");
                }
            }
            "audit" => {
                let pairs = String::from_utf8(sandbox.bytes(word_after(line, "--pairs"))).unwrap();
                assert!(pairs.contains(",ham,spam,1,") || pairs.contains(",spam,ham,1,"));
            }
            "evaluate" => {
                assert_eq!(
                    run.stdout.contains("[shortcut-word]"),
                    code != "shortcut-word",
                    "{run:?}"
                )
            }
            _ => assert!(run.stdout.contains("done right"), "{run:?}"),
        }
        assert_eq!(line.contains("--headers"), code != "shortcut-header", "{line}");
    }
}

#[test]
fn the_fixes_for_a_corpus_keep_its_flags_and_run_in_turn() {
    let sandbox = Sandbox::new();
    write_table(&sandbox, "my $mail.csv", |_| true);
    let arguments = format!("'my $mail.csv' {READING} --similarity 0.6 --headers");
    let findings = audit(&sandbox, &arguments);
    let expected = "conflicting-labels exact-copies labels-from-different-periods near-copies \
                    recurring-senders shortcut-column shortcut-header shortcut-word";
    assert_eq!(codes(&findings), expected.split_whitespace().collect());
    assert_cured(&sandbox, &findings);
    // What the first round wrote is still there.
    assert_cured(&sandbox, &audit(&sandbox, &arguments));
}

#[test]
fn the_fixes_for_a_split_keep_its_flags_and_run_in_turn() {
    let sandbox = Sandbox::new();
    let is_tested = |n: usize| n % 9 == 6 || n.is_multiple_of(18) || n % 30 == 2;
    write_table(&sandbox, "-a.csv", |n| !is_tested(n));
    write_table(&sandbox, "b.csv", is_tested);
    let findings = audit(
        &sandbox,
        &format!("--train=-a.csv --test b.csv {READING} --similarity 0.6 --headers"),
    );
    let expected = "copies-across-split label-shares-differ senders-across-split too-few-messages \
                    training-on-the-future";
    assert!(codes(&findings).is_superset(&expected.split_whitespace().collect()), "{findings:#?}");
    assert_cured(&sandbox, &findings);
}

#[test]
fn the_fix_for_a_fix_does_not_write_over_its_input() {
    let sandbox = Sandbox::new();
    let mut arguments = "builtin".to_owned();
    for code in
        ["near-copies", "senders-across-split", "training-on-the-future", "senders-across-split"]
    {
        let findings = audit(&sandbox, &arguments);
        let finding = findings.iter().find(|finding| finding["code"] == code);
        let line = offered(finding.unwrap_or_else(|| panic!("no {code}"))).unwrap();
        paste(&sandbox, line);
        let folder = word_after(line, "-o");
        arguments = format!("--train {folder}/train.jsonl --test {folder}/test.jsonl");
        let cured = if code == "near-copies" { "copies-across-split" } else { code };
        assert!(!codes(&audit(&sandbox, &arguments)).contains(cured));
    }
}

#[test]
fn a_command_that_would_be_refused_is_not_offered() {
    let sandbox = Sandbox::new();
    let mut messages = mail();
    for message in &mut messages {
        message["sender"] = json!(format!("{}@example.org", message["label"].as_str().unwrap()));
    }
    sandbox.write_lines("two.jsonl", &messages);
    sandbox.run("split two.jsonl -o split --by sender").ends_with(1);
    let findings = audit(&sandbox, "two.jsonl");
    let senders = findings.iter().find(|finding| finding["code"] == "recurring-senders").unwrap();
    assert_eq!(offered(senders), None);
    assert!(senders["fix"].as_str().unwrap().contains("As it is, "), "{senders}");
}

#[test]
fn the_demos_next_steps_read_the_mail_the_same_way() {
    let sandbox = Sandbox::new();
    write_table(&sandbox, "mail.csv", |_| true);
    let demo = sandbox.ok(&format!("demo mail.csv {READING}")).stdout;
    let lines: Vec<&str> = demo.lines().filter(|line| line.starts_with("  spamlab ")).collect();
    assert_eq!(lines.len(), 3);
    for line in lines {
        paste(&sandbox, line).says("(60 ham, 30 spam)");
    }
}

#[test]
fn a_repeated_placeholder_is_quoted_and_can_be_dropped() {
    let sandbox = Sandbox::new();
    let mut messages = mail();
    messages
        .extend((0..400).map(|n| json!({"label": (["ham", "spam"][n % 2]), "text": "[no body]"})));
    sandbox.write_lines("my mail.jsonl", &messages);
    let run = sandbox
        .run("evaluate 'my mail.jsonl' --folds 5")
        .ends_with(1)
        .says("400 of the 490")
        .says("\"[no body]\"");
    paste(&sandbox, run.stderr.split("with: ").last().unwrap());
    // Ten campaigns of three lose two each, and the placeholder keeps one of each label.
    assert_eq!(sandbox.lines("clean/excluded.jsonl").len(), 20 + 398);
    sandbox.ok("evaluate --train clean/train.jsonl --test clean/test.jsonl");
}
