//! Results depend on content and seed alone.

use crate::sandbox::*;

/// Unlike the sandbox's own mail, this has errors and ties for an order to act on.
fn in_two_orders() -> [Sandbox; 2] {
    let (sandboxes, mut mail) = ([Sandbox::new(), Sandbox::new()], json_lines(TEACHING_CORPUS));
    sandboxes[0].write_lines("mail.jsonl", &mail);
    mail.reverse();
    mail.rotate_left(77);
    sandboxes[1].write_lines("mail.jsonl", &mail);
    sandboxes
}

#[test]
fn reports_have_the_same_bytes_for_any_row_order_and_thread_count() {
    let [first, second] = in_two_orders();
    for line in [
        "demo mail.jsonl",
        "demo mail.jsonl --json",
        "evaluate mail.jsonl --json --folds 3 -k 3",
        "evaluate mail.jsonl --json --by random --classifier bayes --learning-curve",
        "evaluate mail.jsonl --json --by time --classifier linear --max-false-positive-rate 5%",
        "evaluate mail.jsonl --json --online --classifier cosine",
        "audit mail.jsonl --json",
        "leaks mail.jsonl --json",
    ] {
        let one = first.ok(&format!("{line} --threads 1")).stdout;
        assert_eq!(one, second.ok(&format!("{line} --threads 5")).stdout, "{line}");
    }
}

#[test]
fn splits_and_models_have_the_same_bytes_for_any_row_order_and_thread_count() {
    let sandboxes = in_two_orders();
    for (sandbox, threads) in sandboxes.iter().zip([1, 5]) {
        sandbox.ok(&format!("split mail.jsonl -o out --threads {threads}"));
        for name in ["overlap", "linear"] {
            sandbox.ok(&format!(
                "train mail.jsonl -o out/{name} --classifier {name} --threads {threads}"
            ));
        }
    }
    let others = sandboxes[1].files("out");
    for (name, bytes) in sandboxes[0].files("out") {
        assert!(bytes == others[&name], "{name} differs");
    }
}

#[test]
fn the_seed_changes_the_split_and_ids_do_not() {
    let sandbox = Sandbox::new();
    let mut renamed = mail();
    renamed.iter_mut().zip((0..90).rev()).for_each(|(message, id)| message["id"] = id.into());
    sandbox.write_lines("renamed.jsonl", &renamed);
    let split =
        |rest| sandbox.json(&format!("split {rest} -o out --force"))["split_fingerprint"].clone();
    assert_eq!(split("mail.jsonl"), split("renamed.jsonl"));
    assert_ne!(split("mail.jsonl"), split("mail.jsonl --seed 1"));
}
