//! The built-in mail must teach its lesson at whatever seed a learner tries.

use serde_json::Value;

use crate::sandbox::*;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_good_filter_is_flattered_by_leaks_at_ten_seeds() {
    let sandbox = Sandbox::new();
    for seed in 0..10 {
        let demo = sandbox.json(&format!("demo --seed {seed}"));
        let separated = &demo["separated_split"];
        let (honest, baseline) =
            (number(&separated["accuracy"]), number(&separated["baseline_accuracy"]));
        assert_eq!(demo["on_training"]["accuracy"], 1.0);
        assert!((0.8..=0.9).contains(&honest), "seed {seed}: {honest}");
        assert!(number(&separated["intervals"]["accuracy"][0]) >= baseline + 0.05, "seed {seed}");
        assert!(number(&demo["random_split"]["accuracy"]) >= honest + 0.03, "seed {seed}");
        let linear =
            sandbox.json(&format!("evaluate builtin --folds 5 --classifier linear --seed {seed}"));
        assert!(number(&linear["accuracy"]) > honest, "seed {seed}");
    }
}

#[test]
fn campaigns_senders_and_drift_each_inflate_the_score() {
    let sandbox = Sandbox::new();
    for name in ["near-copies", "oversampling", "same-senders", "future"] {
        let leak = &sandbox.json(&format!("leaks --only {name}"))["leaks"][0];
        assert!(leak["exceeds_noise"] == true && number(&leak["gap"]) > 0.03, "{leak}");
    }
}

#[test]
fn what_a_learner_types_gets_the_expected_verdict() {
    let sandbox = Sandbox::new();
    sandbox.ok("train builtin -o model");
    for (label, text) in [
        ("ham", "Shall we meet for lunch on Friday?"),
        ("ham", "Can you send me the report by Monday?"),
        ("ham", "Thanks for your help yesterday"),
        ("spam", "You won a free iPhone!"),
        ("spam", "Your account has been suspended. Log in now"),
        ("spam", "Earn money from home today"),
    ] {
        let verdict = sandbox.json(&format!("classify --model model --text '{text}'"));
        assert_eq!(verdict["predicted"], label, "{text}");
    }
}
