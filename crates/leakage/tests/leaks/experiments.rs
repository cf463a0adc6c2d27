use spamlab_classifier::Classifier;
use spamlab_evaluator::Recipe;
use spamlab_leakage::{Experiment, Leaks};

use spamlab_corpus::Message;

use crate::planting::*;

fn run(name: &str, messages: Vec<Message>) -> Experiment {
    let recipe = Recipe::new(Classifier::default());
    Leaks::run(&dataset(messages), &recipe, 0, Some(name)).unwrap().leaks.remove(0)
}

#[track_caller]
fn assert_inflates(leak: &Experiment) {
    assert!(leak.exceeds_noise && leak.gap.unwrap() > 0.05, "{leak:#?}");
}

#[test]
fn some_mistakes_make_a_score_out_of_nothing() {
    let names = [
        "training-data",
        "oversampling",
        "word-selection",
        "earlier-verdict",
        "best-of-many",
        "peeking-ties",
    ];
    for name in names {
        let leak = run(name, clean());
        assert_inflates(&leak);
        // No better than always saying ham, since there is nothing to learn.
        assert!(leak.honest.unwrap() < 2.0 / 3.0, "{leak:#?}");
    }
}

#[test]
fn a_leak_that_is_not_there_costs_nothing() {
    for name in ["near-copies", "same-senders", "word-statistics"] {
        let leak = run(name, clean());
        assert!(!leak.exceeds_noise && leak.gap.unwrap().abs() < 0.03, "{leak:#?}");
    }
}

#[test]
fn campaigns_signatures_and_drift_each_have_a_price() {
    assert_inflates(&run("near-copies", with_campaigns()));

    let words = |stem: String| ('a'..='j').map(|end| format!(" {stem}{end}")).collect::<String>();
    let signed = planted(|row, message| {
        message.sender = Some(format!("s{}@example.org", row % 30));
        message.text += &words(format!("signature{}", row % 30));
    });
    assert_inflates(&run("same-senders", signed));

    let drifting = planted(|row, message| {
        message.text += &words(format!("topic{}month{}", is_spam(row), row / 30));
    });
    assert_inflates(&run("future", drifting));
}

#[test]
fn a_guess_has_the_precision_of_the_mix_that_it_is_tested_on() {
    let leak = run("balanced-test", clean());
    assert!((leak.leaky.unwrap() - 0.5).abs() < 0.1, "{leak:#?}");
    assert!((leak.honest.unwrap() - 0.05).abs() < 0.02, "{leak:#?}");
}

#[test]
fn what_a_corpus_cannot_support_says_why() {
    let relabelled = |labels: &[&str]| {
        planted(|row, message| *message = message.clone().labelled(labels[row % labels.len()]))
    };
    let cases = [
        ("future", planted(|_, message| message.date = None), "date"),
        ("same-senders", planted(|_, message| message.sender = None), "sender"),
        ("oversampling", relabelled(&["ham", "spam"]), "already balanced"),
        ("peeking-ties", relabelled(&["a", "b", "c"]), "two labels"),
        ("training-data", relabelled(&["ham"]), "same label"),
        ("word-selection", clean()[..30].to_vec(), "50 messages"),
    ];
    for (name, messages, reason) in cases {
        let leak = run(name, messages);
        assert!(leak.leaky.is_none() && leak.skipped.unwrap().contains(reason), "{name}");
    }
}
