//! Sentences fit the labels in hand, and a gap is the difference of the figures beside it.

use crate::sandbox::*;

fn with_labels_0_and_1() -> Sandbox {
    let (sandbox, mut mail) = (Sandbox::new(), json_lines(TEACHING_CORPUS));
    for message in &mut mail {
        message["label"] = u8::from(message["label"] == "spam").into();
    }
    sandbox.write_lines("mail.jsonl", &mail);
    sandbox
}

#[test]
fn a_label_that_is_a_number_is_never_read_as_a_count() {
    let sandbox = with_labels_0_and_1();
    for (line, phrases) in [
        (
            "evaluate mail.jsonl --all",
            &[r#" "0" called "1""#, r#"of the "1" mail was found"#, r#"always saying "0""#][..],
        ),
        (
            "demo mail.jsonl",
            &[r#"this "1" message"#, r#"other messages called "1""#, r#"always saying "0""#],
        ),
        ("split mail.jsonl -o split", &[r#"% "1")"#]),
        ("train mail.jsonl -o model --classifier linear", &[r#"It says "1""#]),
        ("classify --model model --text prize --explain", &[r#"for "1""#]),
    ] {
        let shown = sandbox.ok(line).stdout;
        for phrase in phrases {
            assert!(shown.contains(phrase), "{phrase} is missing from:\n{shown}");
        }
    }
}

#[test]
fn only_spam_is_caught_or_let_through() {
    let sandbox = with_labels_0_and_1();
    let speaks_of_a_filter = |line| {
        let shown = sandbox.ok(line).stdout;
        ["caught", "let through", "let in", "lost as"].iter().any(|word| shown.contains(word))
    };
    for line in ["evaluate builtin", "demo"] {
        assert!(speaks_of_a_filter(line), "{line}");
    }
    for line in
        ["evaluate builtin --positive ham", "demo --positive ham", "evaluate mail.jsonl --all"]
    {
        assert!(!speaks_of_a_filter(line), "{line}");
    }
}

#[test]
fn gaps_subtract() {
    let shown = Sandbox::new().ok("leaks").stdout;
    let rows: Vec<&str> = shown.lines().filter(|line| line.contains('±')).collect();
    assert_eq!(rows.len(), 11);
    for row in rows {
        let figures =
            row.split_whitespace().filter_map(|word| word.trim_end_matches('%').parse().ok());
        let [leaky, honest, gap] = figures.collect::<Vec<f64>>()[..] else { panic!("{row}") };
        assert!((leaky - honest - gap).abs() < 1e-9, "{row}");
    }
}
