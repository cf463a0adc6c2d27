//! Held-out, leaky and online scoring.

use spamlab_classifier::{Classifier, Model};
use spamlab_common::Random;
use spamlab_corpus::{Corpus, Date, Message};
use spamlab_evaluator::{
    Answers, Cut, Error, MeasureSettings, Recipe, Report, evaluate, evaluate_splits, leaky,
    learning_curve,
};
use spamlab_splitter::{By, Dataset, Settings, Sizes};

/// Words that lean towards a label without giving it away.
fn noisy(count: usize) -> Vec<Message> {
    let mut random = Random::new(0, "noisy");
    let message = |n: usize| {
        let text: String =
            (0..14).map(|_| format!("w{} ", random.below(200) + 30 * (n % 2))).collect();
        let mut message = Message::new(n.to_string(), text).labelled(["ham", "spam"][n % 2]);
        message.date = Date::from_unix(1_000_000_000 + n as i64);
        message
    };
    (0..count).map(message).collect()
}

fn dataset(messages: Vec<Message>) -> Dataset {
    Dataset::new(Corpus::new(messages).unwrap(), Settings::default())
}

fn report(answers: &Answers) -> Report {
    answers.report(&MeasureSettings::default())
}

#[test]
fn parts_of_two_different_splits_are_refused_at_run_time() {
    let dataset = dataset(noisy(100));
    let split = |seed| dataset.split(&By::Similar, Sizes::test(0.2), seed).unwrap();
    let (one, other) = (split(0), split(1));
    let model = Model::fit(&Classifier::default(), &one.train);
    assert_eq!(report(&evaluate(&model, &one.test).unwrap()).leaked, Some(false));
    let Err(Error::Leak(leak)) = evaluate(&model, &other.test) else { panic!("not refused") };

    let marked = report(&leaky::evaluate(&model, &other.test).unwrap());
    assert_eq!(marked.leaked_messages, Some(leak.leaked_messages as u64));
    assert!(marked.seen_and_unseen.values().all(|label| label.seen.correct == label.seen.messages));
    let clean = evaluate(&model, &other.test.without_copies_in(model.seen())).unwrap();
    assert_eq!(clean.list().len(), 20 - leak.leaked_messages);
}

#[test]
fn a_label_that_training_lacks_is_an_error() {
    let model = Model::fit(&Classifier::default(), &dataset(noisy(10)).train_on_all());
    let test = dataset(vec![Message::new("new", "hello").labelled("normal")]).test_on_all();
    assert!(matches!(evaluate(&model, &test), Err(Error::UnknownLabel { .. })));
}

#[test]
fn a_threshold_chosen_on_validation_folds_holds_on_test_mail() {
    let splits = [dataset(noisy(3000)).split(&By::Similar, Sizes::test(0.5), 0).unwrap()];
    let mut recipe = Recipe::new(Classifier::Bayes);
    let rate = |recipe: &Recipe<_>| {
        report(&evaluate_splits(recipe, &splits).unwrap()).ham_misclassification_rate.unwrap()
    };
    assert!(rate(&recipe) > 0.03);
    recipe.cut = Some(Cut::MaxFalsePositiveRate { rate: 0.01, seed: 0 });
    assert!((0.001..0.025).contains(&rate(&recipe)));
}

#[test]
fn online_never_knows_a_message_before_classifying_it() {
    let mut messages = noisy(4);
    for (message, text) in messages.iter_mut().zip(["lunch", "prize", "minutes", "prize"]) {
        message.text = text.into();
    }
    messages.reverse();
    let answers = leaky::online(&dataset(messages), Classifier::default(), None, None).unwrap();
    let summary =
        Vec::from_iter(answers.list().iter().map(|one| (one.row, one.is_right(), one.leaked)));
    assert_eq!(summary, [(3, true, false), (2, false, false), (1, true, false), (0, true, true)]);
}

#[test]
fn the_learning_curve_ends_at_the_plain_score_while_training_stays_perfect() {
    let folds = dataset(noisy(500)).folds(&By::Similar, 2, 0).unwrap();
    let recipe = Recipe::new(Classifier::default());
    let curve = learning_curve(&recipe, &folds, 0).unwrap();
    assert!(curve.is_sorted_by(|a, b| a.training_messages < b.training_messages));
    assert_eq!(curve.len(), 5);
    assert!(curve.iter().all(|step| step.training_accuracy == 1.0));
    assert_eq!(curve[4].held_out_accuracy, evaluate_splits(&recipe, &folds).unwrap().accuracy());
}

#[test]
fn one_long_message_that_answers_everything_is_pointed_out() {
    let mut stored = noisy(50);
    stored[0].text = (0..230).map(|word| format!("w{word} ")).collect();
    let test = dataset(noisy(150).split_off(50)).test_on_all();
    let train = dataset(stored).train_on_all();
    let warned = |name: &str| {
        let model = Model::fit(&name.parse::<Classifier>().unwrap(), &train);
        let report = report(&evaluate(&model, &test).unwrap());
        report.warnings.iter().any(|warning| warning.code.to_string() == "one-long-neighbour")
    };
    assert!(warned("overlap") && !warned("jaccard"));
}
