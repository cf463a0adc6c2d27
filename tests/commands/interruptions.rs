//! A limit on the size of files stops a write at a chosen byte. Its signal kills the command
//! there, with no clean-up; with the signal ignored, the write fails as on a full disk.

use crate::sandbox::*;

/// Tries ever higher limits until `line` succeeds. Until then, `state` must stay as it was.
fn assert_all_or_nothing<T: PartialEq>(line: &str, state: impl Fn(&Sandbox) -> T) {
    for disk_is_full in [false, true] {
        let sandbox = Sandbox::trained();
        sandbox.write("old.csv", "precious");
        let old = state(&sandbox);
        let trap = if disk_is_full { "trap '' XFSZ" } else { "ulimit -c 0" };
        let succeeds = |blocks: &u32| {
            let entries = sandbox.path(".").read_dir().unwrap().count();
            let run = sandbox.run_after(&format!("{trap} && ulimit -f {blocks}"), line);
            if run.status == Some(0) {
                return true;
            }
            assert!(state(&sandbox) == old, "{blocks} blocks: {run:?}");
            if disk_is_full {
                run.ends_with(1).says("left as it was");
                assert_eq!(sandbox.path(".").read_dir().unwrap().count(), entries);
            } else {
                assert_eq!(run.status, None);
            }
            false
        };
        let enough = [0, 1, 2, 4, 8, 12, 16, 24, 32, 1000].into_iter().find(succeeds);
        assert!(enough > Some(1) && state(&sandbox) != old);
    }
}

#[test]
fn a_model_is_replaced_whole_or_not_at_all() {
    assert_all_or_nothing("train mail.jsonl -o model --force", |sandbox| sandbox.bytes("model"));
}

/// Here the training file fits long before the test file does.
#[test]
fn a_new_training_file_never_lies_beside_an_old_test_file() {
    let line = "split mail.jsonl -o split --test-size 0.8 --force";
    assert_all_or_nothing(line, |sandbox| sandbox.files("split"));
}

#[test]
fn a_first_split_appears_whole_or_not_at_all() {
    assert_all_or_nothing("split mail.jsonl -o new", |sandbox| sandbox.path("new").exists());
    assert_all_or_nothing("split mail.jsonl -o .", |sandbox| sandbox.files("."));
}

#[test]
fn predictions_are_replaced_whole_or_not_at_all() {
    let line = "classify --model model mail.jsonl --predictions old.csv --force";
    assert_all_or_nothing(line, |sandbox| sandbox.bytes("old.csv"));
}

#[test]
fn a_full_disk_under_standard_output_is_an_error() {
    let run = Sandbox::new().run_after("trap '' XFSZ && ulimit -f 1 && exec >out", "demo");
    run.ends_with(1).says("standard output");
}
