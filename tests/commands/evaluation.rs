//! evaluate's protocols, compare and score.

use serde_json::{Value, json};

use crate::sandbox::*;

#[test]
fn each_protocol_scores_the_messages_that_it_promises() {
    let sandbox = Sandbox::new();
    let protocols = [
        ("", 18, false),
        ("--test-size 50% -k 3", 45, false),
        ("--folds 3", 90, false),
        ("--folds 3 --by sender --classifier bayes", 90, false),
        ("--folds 3 --by random", 90, true),
    ];
    for (flags, messages, leaked) in protocols {
        let report = sandbox.json(&format!("evaluate mail.jsonl {flags}"));
        assert_is_report(&report);
        assert_eq!((&report["messages"], &report["leaked"]), (&json!(messages), &json!(leaked)));
        assert_eq!(report["positive"], "spam");
    }
    let online = sandbox.json("evaluate mail.jsonl --online");
    assert_is_report(&online);
    assert_eq!(online["leaked"], true);
    let curve = sandbox.json("evaluate mail.jsonl --learning-curve");
    assert!(curve["learning_curve"].as_array().unwrap().len() > 1);
}

#[test]
fn an_undefined_measure_is_null() {
    let report = Sandbox::new().json("evaluate mail.jsonl --classifier majority");
    assert_eq!((&report["precision"], &report["recall"]), (&Value::Null, &json!(0.0)));
    assert_eq!(report["accuracy"], report["baseline_accuracy"]);
}

#[test]
fn a_model_keeps_the_threshold_that_it_was_given_or_chose() {
    let sandbox = Sandbox::trained();
    sandbox.ok("train mail.jsonl -o strict --threshold 1000");
    assert_eq!(sandbox.json("classify --model strict --text prize")["predicted"], "ham");
    let from_the_other_side = sandbox.json("classify --model strict --text prize --positive ham");
    assert_eq!(from_the_other_side["predicted"], "ham");
    sandbox.ok("train split/train.jsonl -o tuned --classifier bayes --max-false-positive-rate 1%");
    let report = sandbox.json("evaluate --model tuned --test split/test.jsonl");
    assert_eq!(report["specificity"], 1.0);
}

#[test]
fn compare_scores_every_classifier_as_evaluate_does() {
    let sandbox = Sandbox::new();
    let comparison = sandbox.json("compare mail.jsonl");
    for name in ["overlap", "jaccard", "cosine", "bayes", "linear", "majority"] {
        let all = comparison["classifiers"].as_array().unwrap();
        let entry = all.iter().find(|entry| entry["name"] == name).unwrap();
        let alone = sandbox.json(&format!("evaluate mail.jsonl --folds 5 --classifier {name}"));
        assert_eq!(entry["matrix"], alone["matrix"], "{name}");
    }
}

#[test]
fn score_reads_our_own_predictions_back_to_the_same_report() {
    let sandbox = Sandbox::new();
    for file in ["p.jsonl", "p.csv"] {
        let own = sandbox.json(&format!("evaluate mail.jsonl --threshold 3 --predictions {file}"));
        let scored = sandbox.json(&format!("score {file}"));
        assert_is_report(&scored);
        assert_eq!((&scored["matrix"], &scored["roc_auc"]), (&own["matrix"], &own["roc_auc"]));
        assert_eq!(scored["leaked"], Value::Null);
    }
}

#[test]
fn score_names_its_axes_rightly() {
    let sandbox = Sandbox::new();
    sandbox.write("matrix.txt", "ham spam\nham 90 7\nspam 0 3\n");
    let rows = ["ham,ham\n".repeat(90), "ham,spam\n".repeat(7), "spam,spam\n".repeat(3)];
    sandbox.write("table.csv", format!("label,predicted\n{}", rows.concat()));
    for source in ["--matrix matrix.txt", "table.csv"] {
        let report = sandbox.json(&format!("score {source}"));
        assert_eq!(report["matrix"], json!([[90, 7], [0, 3]]));
        assert_eq!((&report["precision"], &report["recall"]), (&json!(0.3), &json!(1.0)));
        assert_eq!(sandbox.json(&format!("score {source} --positive ham"))["precision"], 1.0);
    }
}

#[test]
fn two_files_are_compared_only_on_the_same_messages() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", "id,label,predicted\nx,ham,ham\ny,spam,ham\n");
    sandbox.write(
        "b.txt",
        "file=y judge=spam class=spam score=1\nfile=x judge=ham class=ham score=0\n",
    );
    sandbox.write("c.csv", "id,label,predicted\nx,ham,ham\nz,spam,ham\n");
    assert_eq!(sandbox.json("score a.csv b.txt")["classifiers"].as_array().unwrap().len(), 2);
    sandbox.run("score a.csv c.csv").ends_with(1).says("c.csv");
}

#[test]
fn a_column_for_ham_keeps_its_positive_label_through_every_file() {
    let sandbox = Sandbox::new();
    let row = |message: &serde_json::Value| {
        format!("{},{}\n", message["text"], u8::from(message["label"] == "ham"))
    };
    sandbox
        .write("mail.csv", format!("text,is_ham\n{}", mail().iter().map(row).collect::<String>()));
    sandbox.ok("split mail.csv -o split");
    assert_eq!(sandbox.json("train split/train.jsonl -o model")["positive"], "0");
    for file in ["ours.csv", "ours.jsonl"] {
        assert_eq!(
            sandbox.json(&format!("evaluate mail.csv --predictions {file}"))["positive"],
            "0"
        );
        assert_eq!(sandbox.json(&format!("score {file}"))["positive"], "0");
    }
}

#[test]
fn the_default_report_fits_one_screen_and_all_shows_the_rest() {
    let sandbox = Sandbox::new();
    for flags in ["", "--folds 5", "--by random"] {
        let report = sandbox.ok(&format!("evaluate builtin {flags}")).stdout;
        assert!(report.lines().count() <= 22 && !report.contains("macro average"), "{report}");
    }
    assert!(sandbox.ok("evaluate builtin --all").stdout.contains("macro average"));
}

#[test]
fn the_demo_says_that_it_samples_a_large_corpus() {
    let sandbox = Sandbox::new();
    let letters = |n: usize| n.to_string().bytes().map(|d| char::from(d + 49)).collect::<String>();
    let row =
        |n: usize| format!("{},x{} y{}\n", ["ham", "spam"][n % 2], letters(n), letters(n / 3));
    sandbox.write("large.csv", format!("label,text\n{}", String::from_iter((0..12_000).map(row))));
    let demo = sandbox.ok("demo large.csv").stdout.replace('\n', " ");
    assert!(demo.contains("a sample of 10,000 of the 12,000 messages"), "{demo}");
    assert!(!sandbox.ok("demo").stdout.contains("sample"));
}
