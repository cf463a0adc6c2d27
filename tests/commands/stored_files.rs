//! What earlier releases stored still opens, with the same results.

use std::collections::BTreeMap;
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

/// Whatever its raw training mail is read as today, a model refuses all of it.
fn assert_knows_its_training_mail(sandbox: &Sandbox, model: &str, mail: &str, messages: usize) {
    let run = sandbox.run(&format!("evaluate --model {model}.model --test {mail}"));
    run.ends_with(3).says(&format!("{messages} of the {messages}"));
}

#[test]
fn each_tokenizers_models_know_their_disguised_mail_and_keep_their_words() {
    let sandbox = copy_of("disguised", &["."]);
    for name in ["overlap-1", "linear-1", "overlap-2", "linear-2"] {
        assert_knows_its_training_mail(&sandbox, name, "mail.mbox", 6);
    }
    let score = |model: &str, text: &str| {
        sandbox.json(&format!("classify --model {model}.model --text '{text}'"))["score"].clone()
    };
    assert_eq!(score("linear-2", "lot\u{200B}tery winner"), score("linear-2", "lottery winner"));
    assert_ne!(score("linear-1", "lot\u{200B}tery winner"), score("linear-1", "lottery winner"));
}

#[test]
fn a_stored_model_gets_todays_reading_of_raw_mail() {
    let sandbox = copy_of("tricks", &["."]);
    assert_stored_verdicts(&sandbox, "linear-4", "new.mbox");

    // The second and third mails hide their padding, which this model's release read.
    let now = json_lines(&sandbox.ok("classify --model linear-3.model new.mbox --json").stdout);
    let then = sandbox.lines("linear-3.verdicts.jsonl");
    assert_eq!([&now[0], &now[3]], [&then[0], &then[3]]);
    for hidden in [1, 2] {
        assert_eq!([&then[hidden]["predicted"], &now[hidden]["predicted"]], ["ham", "spam"]);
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
fn the_second_tokenizers_models_know_their_marked_mail_and_read_the_tags_in_a_text() {
    let sandbox = copy_of("marked", &[".", "split"]);
    for name in ["linear-3", "jaccard-3"] {
        assert_knows_its_training_mail(&sandbox, name, "mail.mbox", 10);
    }
    // The split holds the texts that this model's release read.
    let scores = |verdicts: Vec<Value>| {
        BTreeMap::from_iter(
            verdicts.iter().map(|one| (one["id"].to_string(), one["score"].clone())),
        )
    };
    let now = json_lines(&sandbox.ok("classify --model jaccard-3.model split --json").stdout);
    assert_eq!(scores(now), scores(sandbox.lines("jaccard-3.verdicts.jsonl")));
}

#[test]
fn a_split_of_tagged_mail_keeps_every_message_and_loses_the_tags() {
    let sandbox = copy_of("marked", &["split"]);
    let stored = [sandbox.lines("split/test.jsonl"), sandbox.lines("split/train.jsonl")].concat();
    let run = sandbox.ok("inspect split --records").says("marker removed from 4 messages");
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

#[test]
fn the_third_tokenizers_models_score_texts_as_they_did_and_know_their_raw_mail() {
    let sandbox = copy_of("readings", &[".", "split"]);
    for name in ["linear-4", "overlap-4", "numbered-4"] {
        assert_stored_verdicts(&sandbox, name, "new.jsonl");
    }
    for name in ["linear-4", "overlap-4"] {
        assert_knows_its_training_mail(&sandbox, name, "Inbox.mbox Junk.mbox", 8);
    }
    let then: Value = serde_json::from_slice(&sandbox.bytes("split/split.json")).unwrap();
    assert_eq!(sandbox.json("inspect split")["fingerprint"], then["fingerprint"]);
}
