use spamlab_classifier::Classifier;
use spamlab_common::{Step, Task};
use spamlab_corpus::{Column, Corpus, Message};
use spamlab_evaluator::{Code, Recipe};
use spamlab_leakage::Audit;
use spamlab_splitter::{By, Dataset, Settings, Sizes, Split};

use crate::planting::*;

fn audit(dataset: &Dataset, split: Option<&Split>) -> Audit {
    let request = Step::new(Task::Audit).on(["mail"]);
    Audit::run(dataset, split, &Recipe::new(Classifier::default()), 0, false, &request, &|_| false)
}

fn of_corpus(messages: Vec<Message>) -> Audit {
    audit(&dataset(messages), None)
}

fn of_split(train: &[Message], test: &[Message]) -> Audit {
    let [train, test] = [train, test].map(|side| Corpus::new(side.to_vec()).unwrap());
    let split = Split::given(train, test, Settings::default(), None).unwrap();
    audit(split.dataset(), Some(&split))
}

/// The codes and counts, once each finding has shown its examples and its remedy.
fn found(audit: &Audit) -> Vec<(Code, usize)> {
    for finding in &audit.findings {
        assert!(!finding.examples[0].messages.is_empty(), "{finding:?}");
        assert!(finding.fix.to_string().contains("spamlab "), "{finding:?}");
    }
    audit.findings.iter().map(|finding| (finding.code, finding.count)).collect()
}

#[test]
fn a_clean_corpus_and_a_clean_split_have_no_findings() {
    let messages = clean();
    assert_eq!(found(&of_split(&messages[..240], &messages[240..])), []);
    assert_eq!(found(&of_corpus(messages)), []);
}

#[test]
fn campaigns_are_near_copies_with_a_price() {
    let audit = of_corpus(with_campaigns());
    assert_eq!(found(&audit), [(Code::NearCopies, 100)]);
    assert_eq!((audit.near_copy_pairs, audit.groups), (20 * 10, 220));
    let price = audit.findings[0].price.unwrap();
    assert!(price.exceeds_noise && price.gap > 0.15, "{price:?}");
}

#[test]
fn one_text_under_two_labels_is_a_copy_and_a_conflict() {
    let mut messages = clean();
    messages[1].text = messages[0].text.clone();
    assert_eq!(found(&of_corpus(messages)), [(Code::ExactCopies, 1), (Code::ConflictingLabels, 2)]);
}

#[test]
fn copies_across_a_given_split_are_counted_and_priced() {
    let messages = with_campaigns();
    let audit = of_split(&messages[..270], &messages[270..]);
    assert_eq!(audit.leaked_messages, Some(10));
    assert_eq!(found(&audit)[0], (Code::CopiesAcrossSplit, 10));
    assert!(audit.findings[0].price.unwrap().gap > 0.15);
}

#[test]
fn only_a_random_split_of_our_own_leaks() {
    let mut messages = with_campaigns();
    messages.iter_mut().enumerate().for_each(|(row, message)| {
        let value = (row % 60).to_string();
        message.columns.push(Column { name: "desk".into(), value, is_json: false });
    });
    let dataset = dataset(messages);
    for by in ["similar", "sender", "column:desk", "time", "random"] {
        let split = dataset.split(&by.parse::<By>().unwrap(), Sizes::test(0.2), 0).unwrap();
        let sides = [&*split.train, &*split.test];
        let [train, test] = sides.map(|side| side.messages().cloned().collect::<Vec<_>>());
        assert_eq!(of_split(&train, &test).leaked_messages != Some(0), by == "random", "{by}");
    }
}

#[test]
fn senders_are_found_in_a_corpus_and_across_a_split() {
    let messages = planted(|row, message| {
        if is_spam(row) {
            message.sender = Some("offers@example.org".into());
        }
    });
    let across = of_split(&messages[..240], &messages[240..]);
    assert_eq!(found(&across), [(Code::SendersAcrossSplit, 20)]);
    assert_eq!(found(&of_corpus(messages)), [(Code::RecurringSenders, 100)]);
}

#[test]
fn time_running_backwards_and_labels_from_different_years_are_found() {
    let messages = clean();
    let backwards = of_split(&messages[60..], &messages[..60]);
    assert_eq!(found(&backwards), [(Code::TrainingOnTheFuture, 240)]);

    let apart = planted(|row, message| message.date = day(row + 400 * usize::from(is_spam(row))));
    assert_eq!(found(&of_corpus(apart))[0].0, Code::LabelsFromDifferentPeriods);
}

#[test]
fn a_word_a_header_a_column_or_an_id_can_give_the_label_away() {
    fn column(message: &mut Message, value: String) {
        message.columns.push(Column { name: "filter".into(), value, is_json: false });
    }
    type Plant = fn(bool, usize, &mut Message);
    let plants: [(Code, &str, Plant); 6] = [
        (Code::ShortcutWord, "\"flagged\"", |spam, _, message| {
            message.text.push_str(if spam { " flagged" } else { "" });
        }),
        (Code::ShortcutHeader, "x-verdict", |spam, _, message| {
            message.headers = if spam { "X-Verdict:\n".into() } else { String::new() };
        }),
        (Code::ShortcutColumn, "filled in", |spam, row, message| {
            column(message, if spam { format!("rule {row}") } else { String::new() });
        }),
        (Code::ShortcutColumn, "or more", |spam, row, message| {
            column(message, (row + 1000 * usize::from(spam)).to_string());
        }),
        (Code::ShortcutId, "an id at", |spam, row, message| {
            message.id = (row + 1000 * usize::from(spam)).to_string();
        }),
        (Code::ShortcutId, "an id at", |spam, row, message| {
            message.id = (row + 1000 * usize::from(!spam)).to_string();
        }),
    ];
    for (code, named, plant) in plants {
        // Wrong one time in 25, as a real filter would be.
        let verdict = |row: usize| is_spam(row) != (row % 25 == 1);
        let audit = of_corpus(planted(|row, message| plant(verdict(row), row, message)));
        assert_eq!(found(&audit), [(code, 1)]);
        assert!(audit.findings[0].message.to_string().contains(named), "{audit:?}");
    }
}

#[test]
fn a_lopsided_or_tiny_test_set_is_named() {
    let messages = clean();
    let spam = |message: &&Message| message.label == messages[0].label;
    let lopsided: Vec<Message> =
        messages[180..215].iter().chain(messages[215..].iter().filter(spam)).cloned().collect();
    assert_eq!(found(&of_split(&messages[..180], &lopsided))[0].0, Code::LabelSharesDiffer);
    assert_eq!(found(&of_split(&messages[..288], &messages[288..])), [(Code::TooFewMessages, 4)]);
}
