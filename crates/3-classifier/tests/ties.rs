//! How ties between neighbours are settled.

use spamlab_classifier::{Classifier, Explanation, Measure, Model, TieBreak};
use spamlab_corpus::{Corpus, Message};
use spamlab_splitter::{Dataset, Settings};

fn fit(classifier: Classifier, stored: &[(&str, &str)]) -> Model {
    let messages = stored.iter().map(|(label, text)| Message::new(*text, *text).labelled(label));
    let dataset = Dataset::new(Corpus::new(messages.collect()).unwrap(), Settings::default());
    Model::fit(&classifier, &dataset.train_on_all())
}

fn verdict(
    classifier: Classifier,
    stored: &[(&str, &str)],
    query: &str,
) -> (String, f64, Option<TieBreak>) {
    let model = fit(classifier, stored);
    let query = [Message::new("query", query)];
    let prediction = model.classify(&query, None)[0];
    let Explanation::Neighbours { tie, .. } = &model.explain(&query)[0] else {
        panic!("no neighbours")
    };
    let label = model.labels()[prediction.class].to_string();
    (label, prediction.score, tie.as_ref().map(|tie| tie.settled_by))
}

fn overlap(k: usize) -> Classifier {
    Classifier::default().with_k(k.try_into().unwrap()).unwrap()
}

#[test]
fn the_score_is_the_best_spam_similarity_minus_the_best_ham_one() {
    let stored = [("spam", "a b c d e f g h i j k l m n o p"), ("ham", "a b")];
    let by = |measure| verdict(Classifier::nearest(measure), &stored, "a b c d");
    assert_eq!(by(Measure::Overlap), ("spam".into(), 2.0, None));
    assert_eq!(by(Measure::Jaccard), ("ham".into(), 0.25 - 0.5, None));
    assert_eq!(by(Measure::Cosine).1, 0.5 - 0.5_f64.sqrt());
}

#[test]
fn a_tie_goes_to_the_fewest_words() {
    let (label, score, tie) =
        verdict(overlap(1), &[("ham", "a b c"), ("ham", "a b d"), ("spam", "a b")], "a b");
    assert_eq!((label.as_str(), tie), ("spam", Some(TieBreak::FewestWords)));
    assert!(score > 0.0 && score < 0.001);
}

#[test]
fn then_to_the_commonest_label_among_the_tied() {
    let stored = [("ham", "a b"), ("spam", "a c"), ("spam", "a d"), ("ham", "x"), ("ham", "y")];
    let (label, _, tie) = verdict(overlap(1), &stored, "a");
    assert_eq!((label.as_str(), tie), ("spam", Some(TieBreak::CommonestLabel)));
}

#[test]
fn then_to_the_content_whatever_the_labels_are_called() {
    let one = verdict(overlap(1), &[("ham", "a b"), ("spam", "a c")], "a");
    let swapped = verdict(overlap(1), &[("spam", "a b"), ("ham", "a c")], "a");
    assert_eq!(one.2, Some(TieBreak::ContentHash));
    assert_ne!(one.0, swapped.0);
}

#[test]
fn neighbours_vote_and_a_tied_vote_goes_to_the_nearest() {
    let stored = [("spam", "a b c"), ("ham", "a b x"), ("ham", "a y z")];
    assert_eq!(verdict(overlap(2), &stored, "a b c").0, "spam");
    assert_eq!(verdict(overlap(3), &stored, "a b c").0, "ham");
}

#[test]
fn naive_bayes_matches_the_sums_done_on_paper() {
    let stored = [("spam", "win cash"), ("spam", "win"), ("ham", "cash for lunch")];
    let model = fit(Classifier::Bayes, &stored);
    let odds: f64 = (3.0 * (3.0 / 7.0) * (2.0 / 7.0)) / (2.0 * (1.0 / 7.0) * (2.0 / 7.0));
    let score = model.classify(&[Message::new("new", "win cash today")], None)[0].score;
    assert!((score - odds.ln()).abs() < 1e-8);
}
