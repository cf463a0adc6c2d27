//! What a message holds is shown and stored, and never obeyed.

use serde_json::Value;

use crate::sandbox::*;

/// The sandbox's mail, with `change` applied to every id, label, text, sender and column.
fn mail_with(change: impl Fn(&str) -> String) -> Sandbox {
    let (sandbox, mut messages) = (Sandbox::new(), mail());
    for message in &mut messages {
        for key in ["id", "label", "text", "sender", "office"] {
            message[key] = change(message[key].as_str().unwrap()).into();
        }
        message[change("note")] = "x".into();
    }
    sandbox.write_lines("mail.jsonl", &messages);
    sandbox
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let sandbox = mail_with(|text| format!("\x1b[2J\x07\u{9b}\u{202e}\x7f\r\x08-{text}"));
    sandbox.write("broken.csv", "a\x1b[2J,b\x07\n1,2\n3,4\n");
    let is_wild = |c: char| c.is_control() && c != '\n' || c == '\u{202e}';
    for (line, status) in [
        ("inspect mail.jsonl", 0),
        ("inspect mail.jsonl --records", 0),
        ("inspect broken.csv", 1),
        ("inspect missing\x1b[2J", 1),
        ("demo mail.jsonl", 0),
        ("split mail.jsonl -o split --force", 0),
        ("split mail.jsonl -o other --by column:missing", 1),
        ("train split/train.jsonl -o model --force", 0),
        ("train split/train.jsonl -o linear --classifier linear --force", 0),
        ("classify --model model mail.jsonl --explain", 0),
        ("classify --model linear mail.jsonl --explain", 0),
        ("evaluate mail.jsonl --all --predictions p.csv --force", 0),
        ("evaluate mail.jsonl --positive missing", 1),
        ("evaluate --model model --test mail.jsonl", 3),
        ("evaluate --model model --test mail.jsonl --allow-leaks", 0),
        ("score p.csv", 0),
        ("compare mail.jsonl", 0),
        ("audit mail.jsonl", 0),
        ("audit --train split/train.jsonl --test mail.jsonl", 3),
        ("leaks mail.jsonl --only near-copies", 0),
    ] {
        for line in [line.to_owned(), format!("{line} --json")] {
            // Without this, codes would be stripped on the way out, and hide the fault.
            let output = sandbox.command(&line).env("CLICOLOR_FORCE", "1").output().unwrap();
            let run = Run::of(&line, output).ends_with(status);
            let shown = without_colours(&(run.stdout + &run.stderr));
            assert!(!shown.contains(is_wild), "{line}: {shown:?}");
        }
    }
}

fn without_colours(screen: &str) -> String {
    let mut pieces = screen.split("\x1b[");
    let start = pieces.next().unwrap().to_owned();
    pieces.fold(start, |shown, piece| {
        match piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m') {
            Some(rest) => shown + rest,
            None => shown + "\x1b[" + piece,
        }
    })
}

#[test]
fn no_csv_cell_runs_as_a_formula() {
    for start in ["=", "+", "-", "@"] {
        let sandbox = mail_with(|text| format!("{start}{text}"));
        sandbox.ok("split mail.jsonl -o split --format csv");
        sandbox.ok("evaluate mail.jsonl --predictions predictions.csv");
        sandbox.ok("audit mail.jsonl --pairs pairs.csv");
        for file in ["split/train.csv", "split/test.csv", "predictions.csv", "pairs.csv"] {
            let mut reader = csv::ReaderBuilder::new();
            let rows = reader.has_headers(false).from_path(sandbox.path(file)).unwrap();
            for cell in rows.into_records().map(Result::unwrap).collect::<Vec<_>>().iter().flatten()
            {
                assert!(!cell.starts_with(start) || cell.parse::<f64>().is_ok(), "{file}: {cell}");
                assert!(cell.strip_prefix('\'').is_none_or(|rest| rest.parse::<f64>().is_err()));
            }
        }
        let fingerprint = |path| sandbox.json(&format!("inspect {path}"))["fingerprint"].clone();
        assert_eq!(fingerprint("split"), fingerprint("mail.jsonl"));
    }
}

#[test]
fn labels_and_ids_never_become_paths() {
    let sandbox = mail_with(|text| format!("../{text}"));
    let summary: Value = sandbox.json("split mail.jsonl -o deep/split");
    assert_eq!(summary["sides"][0]["labels"]["../spam"], 24);
    let count = |folder| sandbox.path(folder).read_dir().unwrap().count();
    assert_eq!([".", "deep", "deep/split"].map(count), [2, 1, 3]);
}
