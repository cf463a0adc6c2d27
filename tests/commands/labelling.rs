//! label, with keys pressed in a real pseudo-terminal.

use std::process::Command;

use serde_json::json;

use crate::sandbox::*;
use crate::terminal::Terminal;

const LABEL: &str = "label mail.jsonl -o gold.jsonl --sample 5";
const END_OF_QUESTION: &str = "quit";

/// Answers each question with a key, and returns the questions.
fn answer(terminal: &mut Terminal, keys: &str) -> Vec<String> {
    let one = |key| {
        let question = terminal.until(END_OF_QUESTION);
        terminal.press(key);
        question
    };
    keys.chars().map(one).collect()
}

/// A whole run, which must succeed.
fn sitting(command: Command, keys: &str) -> Vec<String> {
    let mut terminal = Terminal::start(command, None);
    let questions = answer(&mut terminal, keys);
    let (status, screen) = terminal.finish();
    assert_eq!(status, Some(0), "{screen}");
    questions
}

fn labels(sandbox: &Sandbox) -> Vec<String> {
    let lines = sandbox.lines("gold.jsonl");
    lines.iter().map(|line| line["label"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_key_labels_the_message_shown_and_the_file_is_a_corpus() {
    let sandbox = Sandbox::trained();
    let questions =
        sitting(sandbox.command("label split/test.jsonl -o gold.jsonl --sample 3"), "sHs");
    assert_eq!(labels(&sandbox), ["spam", "ham", "spam"]);
    for (line, question) in sandbox.lines("gold.jsonl").iter().zip(questions) {
        let last_word = line["text"].as_str().unwrap().rsplit(' ').next().unwrap();
        assert!(question.contains(last_word), "{question}");
    }
    assert_eq!(sandbox.json("inspect gold.jsonl")["labels"], json!({"ham": 1, "spam": 2}));
    assert_eq!(sandbox.json("evaluate --model model --test gold.jsonl")["messages"], 3);
}

#[test]
fn undo_takes_back_an_answer_and_a_skipped_message_returns() {
    let sandbox = Sandbox::new();
    let first = sitting(sandbox.command(LABEL), "usuh sq");
    assert_eq!(first[1], first[3]);
    assert_eq!(labels(&sandbox), ["ham", "spam"]);

    let second = sitting(sandbox.command(LABEL), "hhs");
    for (question, number) in second.iter().zip([2, 4, 5]) {
        assert!(question.contains(&format!("{number} of 5")), "{question}");
    }
    assert_eq!(labels(&sandbox), ["ham", "spam", "ham", "ham", "spam"]);
    sitting(sandbox.command(LABEL), "");
    sitting(sandbox.command("label mail.jsonl -o gold.jsonl --sample 6"), "h");
    assert_eq!(labels(&sandbox).len(), 6);
}

#[test]
fn an_answer_is_saved_before_the_next_question() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(sandbox.command(LABEL), None);
    answer(&mut terminal, "sh");
    terminal.until(END_OF_QUESTION);
    terminal.child.kill().unwrap();
    assert_eq!(terminal.finish().0, None);
    assert_eq!(labels(&sandbox), ["spam", "ham"]);
}

#[test]
fn a_write_that_is_killed_or_fails_keeps_the_earlier_answers() {
    let sandbox = Sandbox::new();
    sitting(sandbox.command(LABEL), "shshq");
    for (trap, status) in [("ulimit -c 0", None), ("trap '' XFSZ", Some(1))] {
        let command = sandbox.command_after(&format!("{trap} && ulimit -f 1"), LABEL);
        let mut terminal = Terminal::start(command, None);
        answer(&mut terminal, "s");
        assert_eq!(terminal.finish().0, status);
        assert_eq!(labels(&sandbox), ["spam", "ham", "spam", "ham"]);
    }
}

#[test]
fn the_sample_depends_on_content_and_seed_and_gives_no_hint() {
    let sandbox = Sandbox::new();
    let mut disguised = mail();
    disguised.reverse();
    for (number, message) in disguised.iter_mut().enumerate() {
        (message["id"], message["label"]) = (number.into(), "ham".into());
    }
    sandbox.write_lines("disguised.jsonl", &disguised);
    let asked = |rest| {
        sitting(sandbox.command(&format!("label -o gold.jsonl {rest}")), "   q").split_off(1)
    };
    assert_eq!(asked("mail.jsonl"), asked("disguised.jsonl"));
    assert_ne!(asked("mail.jsonl"), asked("mail.jsonl --seed 1"));
}

#[test]
fn labels_with_one_initial_get_digits_and_control_c_leaves() {
    let sandbox = Sandbox::new();
    sitting(sandbox.command(&format!("{LABEL} --labels spam,sport")), "21\x03");
    assert_eq!(labels(&sandbox), ["sport", "spam"]);
}

#[test]
fn only_its_own_file_is_resumed() {
    let sandbox = Sandbox::new();
    sitting(sandbox.command(LABEL), "shq");
    sandbox.write("notes.jsonl", "precious");
    let before = sandbox.files(".");
    for (line, phrase) in [
        ("label builtin -o gold.jsonl", "the same mail"),
        ("label mail.jsonl -o notes.jsonl", "another output"),
        ("label mail.jsonl -o mail.jsonl", "never overwritten"),
    ] {
        let (status, screen) = Terminal::start(sandbox.command(line), None).finish();
        assert!(status == Some(1) && screen.contains(phrase), "{screen}");
    }
    assert!(before == sandbox.files("."));
}

#[test]
fn mail_cannot_command_the_terminal() {
    let sandbox = Sandbox::new();
    let wild = "a\x1b]0;title\x07 \u{9b}2J";
    sandbox.write_lines("mail.jsonl", &[json!({"text": wild, "sender": wild})]);
    let question = sitting(sandbox.command(LABEL), "q").remove(0);
    assert!(question.contains("title"));
    assert!(!question.contains("\x1b]") && !question.contains(['\x07', '\u{9b}']), "{question:?}");
}

#[test]
fn a_gold_standard_from_an_earlier_release_is_resumed() {
    for (stored, mail) in
        [("1", "mail.jsonl"), ("marked", "mail.mbox"), ("readings", "Inbox.mbox Junk.mbox")]
    {
        let sandbox = crate::stored_files::copy_of(stored, &["."]);
        let before = sandbox.bytes("gold.jsonl");
        sitting(sandbox.command(&format!("label {mail} -o gold.jsonl --sample 6")), "hh");
        assert!(sandbox.bytes("gold.jsonl").starts_with(&before));
        let ids = std::collections::HashSet::<String>::from_iter(
            sandbox.lines("gold.jsonl").iter().map(|line| line["id"].to_string()),
        );
        assert_eq!((labels(&sandbox).len(), ids.len()), (6, 6));
        assert_eq!(crate::privacy::mode(&sandbox, "gold.jsonl"), 0o600);
    }
}
