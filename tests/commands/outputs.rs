//! What may be written where, and what a model file must be to be opened.

use std::process::Stdio;

use crate::sandbox::*;

#[test]
fn an_existing_output_needs_force() {
    let sandbox = Sandbox::trained();
    for (line, file) in [
        ("train mail.jsonl -o other", "other"),
        ("split mail.jsonl -o out", "out/test.jsonl"),
        ("evaluate mail.jsonl --predictions a.csv", "a.csv"),
        ("classify --model model mail.jsonl --predictions b.jsonl", "b.jsonl"),
        ("audit mail.jsonl --pairs c.csv", "c.csv"),
    ] {
        sandbox.write(file, "precious");
        sandbox.run(line).ends_with(1).says("--force");
        assert_eq!(sandbox.bytes(file), b"precious");
        sandbox.ok(&format!("{line} --force"));
        assert_ne!(sandbox.bytes(file), b"precious");
    }
}

#[test]
fn an_input_is_never_overwritten() {
    let sandbox = Sandbox::trained();
    sandbox.write("model.csv", sandbox.bytes("model"));
    let before = (sandbox.files("."), sandbox.files("split"));
    for line in [
        "train mail.jsonl -o mail.jsonl",
        "train spam=mail.jsonl -o split/../mail.jsonl",
        "train split -o split/test.jsonl",
        "split split/train.jsonl -o split",
        "split split -o split",
        "evaluate mail.jsonl --predictions mail.jsonl",
        "evaluate --model model --test split/test.jsonl --predictions split/test.jsonl",
        "classify --model model.csv --text a --predictions model.csv",
        "audit --train mail.jsonl --test split/test.jsonl --pairs mail.jsonl",
    ] {
        sandbox.run(&format!("{line} --force")).ends_with(1).says("never overwritten");
    }
    assert!(before == (sandbox.files("."), sandbox.files("split")));
}

#[test]
#[cfg(unix)]
fn an_input_is_known_through_a_link() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink("mail.jsonl", sandbox.path("link")).unwrap();
    for line in ["train mail.jsonl -o link --force", "train link -o mail.jsonl --force"] {
        sandbox.run(line).ends_with(1).says("never overwritten");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_redirected_to_standard_input_is_an_input() {
    let line = "classify --model model --predictions mail.jsonl --force";
    Sandbox::trained().run_after("exec <mail.jsonl", line).ends_with(1).says("never overwritten");
}

#[test]
fn a_new_split_leaves_nothing_of_the_old_one_and_all_else_alone() {
    let sandbox = Sandbox::new();
    sandbox.ok("split mail.jsonl -o out --validation-size 0.2");
    sandbox.write("out/notes.txt", "mine");
    sandbox.ok("split mail.jsonl -o out --format csv --force");
    let names: Vec<String> = sandbox.files("out").into_keys().collect();
    assert_eq!(names, ["notes.txt", "split.json", "test.csv", "train.csv"]);
    assert_eq!(sandbox.bytes("out/notes.txt"), b"mine");
    assert_eq!(sandbox.path(".").read_dir().unwrap().count(), 2);
}

#[test]
fn a_split_is_added_to_a_busy_folder_but_never_replaced_there() {
    let sandbox = Sandbox::new();
    sandbox.write("project/raw/notes.txt", "mine");
    for folder in [".", "project"] {
        sandbox.ok(&format!("split mail.jsonl -o {folder}"));
        let before = sandbox.files(folder);
        assert!(before.contains_key("train.jsonl") && before.contains_key("split.json"));
        let again = format!("split mail.jsonl -o {folder} --seed 1 --force");
        sandbox.run(&again).ends_with(1).says("a folder of its own");
        assert!(before == sandbox.files(folder));
    }
    assert_eq!(sandbox.bytes("project/raw/notes.txt"), b"mine");
}

#[test]
fn a_cut_altered_or_newer_model_is_refused() {
    let sandbox = Sandbox::trained();
    let whole = sandbox.bytes("model");
    let altered = |at: usize| {
        let mut bytes = whole.clone();
        bytes[at] ^= 0x40;
        bytes
    };
    let version = "spamlab model\n".len();
    for (bytes, phrase) in [
        (Vec::new(), "cut short"),
        (whole[..version + 2].to_vec(), "cut short"),
        (whole[..whole.len() - 1].to_vec(), "cut short"),
        ([&whole[..], b"\n"].concat(), "altered"),
        (altered(whole.len() / 2), "altered"),
        (altered(version), "Upgrade spamlab"),
        (sandbox.bytes("mail.jsonl"), "not a spamlab model"),
    ] {
        sandbox.write("bad.model", bytes);
        for command in ["classify --text a", "evaluate --test mail.jsonl"] {
            let run = sandbox.run(&format!("{command} --model bad.model"));
            run.ends_with(1).says("bad.model").says(phrase);
        }
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sandbox = Sandbox::trained();
    for line in [
        "demo",
        "inspect mail.jsonl --records",
        "evaluate mail.jsonl --json",
        "classify --model model mail.jsonl",
        "completions bash",
        "man",
        "--help",
    ] {
        let writer = std::io::pipe().unwrap().1;
        let output = sandbox.command(line).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert!(!Run::of(line, output).ends_with(0).stderr.contains("error"), "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_output_that_cannot_be_written_is_refused_before_the_mail_is_read() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink("nowhere", sandbox.path("dangling")).unwrap();
    let long = "n".repeat(300);
    for command in ["workshop", "train", "split", "challenge new"] {
        for (output, reason) in [
            ("mail.jsonl/out", "Not a directory"),
            (&long, "File name too long"),
            ("dangling", "a link that leads nowhere"),
            // Not even the system's administrator can write there.
            ("/proc/out", "cannot write /proc/out, so it is left as it was: "),
        ] {
            sandbox.run(&format!("{command} missing.jsonl -o {output}")).ends_with(1).says(reason);
        }
    }
}

#[test]
fn two_outputs_of_one_run_cannot_be_one_file() {
    let sandbox = Sandbox::trained();
    for line in [
        "audit mail.jsonl --rows r.csv --pairs r.csv",
        "audit mail.jsonl --rows r.csv --html split/../r.csv",
        "evaluate mail.jsonl --predictions r.csv --html ./r.csv",
    ] {
        sandbox.run(&format!("{line} --force")).ends_with(2).says("would both write");
        assert!(!sandbox.path("r.csv").exists());
    }
}

#[test]
fn a_challenge_is_replaced_over_the_lock_of_a_killed_grading() {
    let sandbox = Sandbox::new();
    sandbox.ok("challenge new -o c --leaks id-order");
    sandbox.write("c/instructor/.spamlab-gradings.jsonl.lock", "");
    sandbox.ok("challenge new -o c --leaks id-order --force");
}
