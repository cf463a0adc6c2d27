//! The lesson's pipelines, on mail from which nothing can be learned.

use serde_json::Value;
use spamlab_classifier::Measure;
use spamlab_leakage::Lesson;

use super::*;

fn pipelines(messages: Vec<Message>) -> Value {
    let lesson = Lesson::of(&dataset(messages), Measure::Overlap, None, 0).unwrap();
    serde_json::to_value(lesson).unwrap()["pipelines"].take()
}

fn outcomes(messages: Vec<Message>) -> Vec<Value> {
    serde_json::from_value(pipelines(messages)["outcomes"].take()).unwrap()
}

/// `pipeline` names the balancing, the choice of words, the verdict, the split and the tries.
fn published(outcomes: &[Value], pipeline: [&str; 5]) -> f64 {
    let keys = ["balance", "words", "verdict", "split", "tries"];
    let is_it =
        |outcome: &&Value| keys.iter().zip(pipeline).all(|(&key, choice)| outcome[key] == choice);
    outcomes.iter().find(is_it).unwrap()["published"].as_f64().unwrap()
}

#[test]
fn each_leak_lifts_the_published_score_and_none_reaches_the_drawer() {
    let all = outcomes(clean());
    assert_eq!(all.len(), 3 * 3 * 2 * 4 * 3);
    for (leaky, mended) in [
        (
            ["before", "never", "removed", "random", "mean"],
            ["after", "never", "removed", "random", "mean"],
        ),
        (
            ["never", "before", "removed", "similar", "mean"],
            ["never", "after", "removed", "similar", "mean"],
        ),
        (
            ["never", "never", "kept", "similar", "mean"],
            ["never", "never", "removed", "similar", "mean"],
        ),
        (
            ["never", "never", "removed", "similar", "best"],
            ["never", "never", "removed", "similar", "mean"],
        ),
    ] {
        assert!(published(&all, leaky) > published(&all, mended) + 0.05, "{leaky:?}");
    }
    for outcome in &all {
        // Always saying ham scores two thirds, and no pipeline is clearly better.
        assert!(outcome["interval"][0].as_f64().unwrap() < 2.0 / 3.0, "{outcome}");
        assert!(outcome["split"] == "random" || outcome["copied"] == 0.0, "{outcome}");
    }
}

#[test]
fn campaigns_flatter_a_random_split_whatever_the_order_of_the_rows() {
    let mut messages = with_campaigns();
    let all = outcomes(messages.clone());
    let split = |by| published(&all, ["never", "never", "removed", by, "mean"]);
    assert!(split("random") > split("similar") + 0.1);
    messages.reverse();
    assert!(all == outcomes(messages));
}

#[test]
fn a_split_that_cannot_be_made_names_no_label_that_the_mail_lacks() {
    let mut messages = clean();
    messages.retain(|message| {
        message.date >= day(260) || message.label.as_ref().unwrap().as_str() == "ham"
    });
    assert_eq!(
        pipelines(messages)["unavailable"]["time"],
        "a label would be missing from training"
    );
}
