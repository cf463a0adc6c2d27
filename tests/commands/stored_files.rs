//! What earlier releases stored still opens, with the same results.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::sandbox::*;

/// Holds a copy of `tests/formats/1`.
pub(crate) fn version_1() -> Sandbox {
    copy_of("1", &[".", "split", "split-csv"])
}

pub(crate) fn copy_of(version: &str, folders: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for folder in folders {
        let stored =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(version).join(folder);
        for file in fs::read_dir(stored).unwrap().map(Result::unwrap) {
            if file.path().is_file() {
                let name = format!("{folder}/{}", file.file_name().display());
                sandbox.write(&name, fs::read(file.path()).unwrap());
            }
        }
    }
    sandbox
}

fn assert_stored_verdicts(sandbox: &Sandbox, model: &str, mail: &str) {
    let verdicts = sandbox.ok(&format!("classify --model {model}.model {mail} --json"));
    let stored = sandbox.lines(&format!("{model}.verdicts.jsonl"));
    assert_eq!(json_lines(&verdicts.stdout), stored, "{model}");
}

#[test]
fn models_give_the_same_verdicts_and_remember_their_training() {
    let sandbox = version_1();
    for name in ["overlap", "jaccard", "cosine", "bayes", "linear", "majority", "options"] {
        let verdicts = sandbox.ok(&format!("classify --model {name}.model new.jsonl --json"));
        let (now, then) =
            (json_lines(&verdicts.stdout), sandbox.lines(&format!("{name}.verdicts.jsonl")));
        for key in ["id", "predicted", "score"] {
            let column =
                |lines: &[Value]| lines.iter().map(|line| line[key].clone()).collect::<Value>();
            assert_eq!(column(&now), column(&then), "{name}");
        }
        sandbox
            .run(&format!("evaluate --model {name}.model --test mail.jsonl"))
            .ends_with(3)
            .says("25 of the 25");
    }
}

#[test]
fn splits_read_back_whole_and_are_made_again_the_same() {
    let sandbox = version_1();
    for (folder, flags) in [("split", "--validation-size 0.2"), ("split-csv", "--by time")] {
        let then: Value =
            serde_json::from_slice(&sandbox.bytes(&format!("{folder}/split.json"))).unwrap();
        for side in then["sides"].as_array().unwrap() {
            let read =
                sandbox.json(&format!("inspect {folder}/{}", side["file"].as_str().unwrap()));
            for key in ["messages", "labels", "fingerprint"] {
                assert_eq!(read[key], side[key], "{folder}");
            }
        }
        // The sides together still have the senders and dates that a split goes by.
        let now = sandbox.json(&format!("split {folder} -o again --force {flags}"));
        assert_eq!(now["split_fingerprint"], then["split_fingerprint"], "{folder}");
    }
}

#[test]
fn a_gold_standard_is_a_corpus() {
    let report = version_1().json("evaluate --model overlap.model --test gold.jsonl --allow-leaks");
    assert_eq!(report["matrix"], serde_json::json!([[2, 0], [0, 2]]));
}

#[test]
fn each_tokenizers_models_read_disguised_mail_as_they_did() {
    let sandbox = copy_of("disguised", &["."]);
    for name in ["overlap-1", "linear-1", "overlap-2", "linear-2"] {
        let verdicts = sandbox.ok(&format!("classify --model {name}.model mail.mbox --json"));
        let mut then = sandbox.lines(&format!("{name}.verdicts.jsonl"));
        then.iter_mut().for_each(|verdict| verdict["leaked"] = true.into());
        assert_eq!(json_lines(&verdicts.stdout), then, "{name}");
        sandbox
            .run(&format!("evaluate --model {name}.model --test mail.mbox"))
            .ends_with(3)
            .says("6 of the 6");
    }
    let score = |model: &str, text: &str| {
        sandbox.json(&format!("classify --model {model}.model --text '{text}'"))["score"].clone()
    };
    assert_eq!(score("linear-2", "lot\u{200B}tery winner"), score("linear-2", "lottery winner"));
    assert_ne!(score("linear-1", "lot\u{200B}tery winner"), score("linear-1", "lottery winner"));
}

#[test]
fn each_formats_models_judge_spammers_tricks_as_they_did() {
    let sandbox = copy_of("tricks", &["."]);
    for name in ["linear-3", "linear-4"] {
        assert_stored_verdicts(&sandbox, name, "new.mbox");
    }
}

#[test]
fn each_formats_models_read_the_headers_that_they_did() {
    let sandbox = copy_of("headers", &["."]);
    for name in ["linear-1", "linear-2", "linear-3"] {
        assert_stored_verdicts(&sandbox, name, "new.mbox");
        sandbox.run(&format!("evaluate --model {name}.model --test mail.mbox")).ends_with(3);
    }
}

#[test]
fn each_formats_models_of_many_labels_give_the_verdicts_that_they_did() {
    let sandbox = copy_of("labels", &["."]);
    for name in ["linear-2", "linear-3"] {
        assert_stored_verdicts(&sandbox, name, "new.csv");
    }
}

#[test]
fn the_second_tokenizers_models_still_read_an_earlier_filters_marks() {
    let sandbox = copy_of("marked", &["."]);
    for name in ["linear-3", "jaccard-3"] {
        assert_stored_verdicts(&sandbox, name, "mail.mbox");
        sandbox
            .run(&format!("evaluate --model {name}.model --test mail.mbox"))
            .ends_with(3)
            .says("10 of the 10");
    }
}

#[test]
fn a_split_of_tagged_mail_keeps_every_message_and_loses_the_tags() {
    let sandbox = copy_of("marked", &["split"]);
    let stored = [sandbox.lines("split/test.jsonl"), sandbox.lines("split/train.jsonl")].concat();
    let run = sandbox.ok("inspect split --records").says("tag removed from 4 messages");
    let read = json_lines(&run.stdout);
    assert_eq!(read.len(), 10);
    for (read, stored) in read.iter().zip(stored) {
        for key in ["id", "label", "sender", "date"] {
            assert_eq!(read[key], stored[key]);
        }
        let tags = ["*****SPAM***** ", "***SPAM*** ", "[SPAM 7.3] ", "{Spam?} "];
        let text = stored["text"].as_str().unwrap();
        assert_eq!(
            read["text"],
            tags.iter().find_map(|tag| text.strip_prefix(tag)).unwrap_or(text)
        );
    }
}
