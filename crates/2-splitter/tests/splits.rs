//! What every split must hold to.

use std::collections::BTreeSet;

use spamlab_common::Random;
use spamlab_corpus::{Corpus, Date, Message};
use spamlab_splitter::{By, Dataset, Part, Reason, Settings, Sizes, Split, SplitError};

/// 150 ham and 50 spam; the spam is ten campaigns of five. A day apart, from twenty senders.
fn messages() -> Vec<Message> {
    let message = |n: usize| {
        let mut message = match n % 4 {
            0 => Message::new(n.to_string(), format!("offer{}", n % 40)).labelled("spam"),
            _ => Message::new(n.to_string(), format!("note{n}")).labelled("ham"),
        };
        message.sender = Some(format!("s{}@example.com", n % 20));
        message.date = Date::from_unix(1_000_000_000 + 86_400 * n as i64);
        message
    };
    (0..200).map(message).collect()
}

fn dataset(messages: Vec<Message>) -> Dataset {
    Dataset::new(Corpus::new(messages).unwrap(), Settings::default())
}

fn split(messages: Vec<Message>, by: &By, seed: u64) -> Result<Split, SplitError> {
    dataset(messages).split(by, Sizes::test(0.2), seed)
}

fn plain(rows: &[(&str, &str)]) -> Dataset {
    dataset(rows.iter().map(|(label, text)| Message::new(*text, *text).labelled(label)).collect())
}

#[test]
fn the_generator_and_the_split_are_pinned() {
    let mut items = [0, 1, 2, 3, 4, 5];
    Random::new(7, "test").shuffle(&mut items);
    let split = split(messages(), &By::Similar, 0).unwrap();
    assert_eq!(
        format!("{items:?} {}", split.fingerprint()),
        "[0, 4, 5, 2, 1, 3] b7eda2999c6f01e568d5e5960c425b9d"
    );
}

#[test]
fn a_split_is_stratified_and_keeps_copies_together() {
    for seed in 0..20 {
        let sizes = Sizes::test(0.2).and_validation(Some(0.1));
        let split = dataset(messages()).split(&By::Similar, sizes, seed).unwrap();
        assert_eq!(split.train.label_counts(), [105, 35]);
        assert_eq!(split.validation.as_ref().unwrap().label_counts(), [15, 5]);
        assert_eq!(split.test.label_counts(), [30, 10]);
        assert_eq!(split.leaked_messages(), 0);
    }
}

#[test]
fn row_order_does_not_matter_and_the_seed_does() {
    let mut shuffled = messages();
    Random::new(1, "test").shuffle(&mut shuffled);
    for by in [By::Similar, By::Random, By::Sender] {
        let of = |messages, seed| split(messages, &by, seed).unwrap().fingerprint();
        assert_eq!(of(messages(), 3), of(shuffled.clone(), 3));
        assert_ne!(of(messages(), 3), of(messages(), 4));
    }
}

#[test]
fn identical_messages_draw_independently_at_random() {
    let split = split(messages(), &By::Random, 0).unwrap();
    assert_eq!(split.leaked_messages(), 10);
}

#[test]
fn folds_hold_each_message_out_once() {
    let folds = dataset(messages()).folds(&By::Similar, 5, 0).unwrap();
    let tested: BTreeSet<usize> = folds.iter().flat_map(|fold| fold.test.rows().to_vec()).collect();
    assert_eq!(tested.len(), 200);
    for fold in &folds {
        assert_eq!((fold.train.len(), fold.test.label_counts()), (160, vec![30, 10]));
    }
}

#[test]
fn senders_stay_on_one_side_and_mail_without_one_is_kept() {
    let mut messages = messages();
    messages[1].sender = None;
    let dataset = dataset(messages);
    let split = dataset.split(&By::Sender, Sizes::test(0.2), 0).unwrap();
    let senders =
        |part: &Part| part.messages().filter_map(|m| m.sender.clone()).collect::<BTreeSet<_>>();
    assert!(senders(&split.train).is_disjoint(&senders(&split.test)));
    assert_eq!((split.train.len() + split.test.len(), dataset.lacking(&By::Sender)), (200, 1));
}

#[test]
fn by_time_trains_on_the_past_and_accounts_for_the_rest() {
    let mut messages = messages();
    messages[1].date = None;
    messages[2].date = Date::from_unix(0);
    messages[3].date = Date::from_unix(3_000_000_000);
    let dataset = dataset(messages);
    let split = dataset.split(&By::Time, Sizes::test(0.2), 0).unwrap();
    let count = |reason| split.excluded.iter().filter(|excluded| excluded.reason == reason).count();
    assert_eq!((count(Reason::NoPlausibleDate), count(Reason::CopyOfEarlierMail)), (3, 9));
    assert_eq!(split.train.len() + split.test.len() + split.excluded.len(), 200);
    for split in dataset.folds(&By::Time, 3, 0).unwrap().into_iter().chain([split]) {
        let last_trained = split.train.messages().map(|m| m.date).max();
        assert!(last_trained < split.test.messages().map(|m| m.date).min());
    }
}

#[test]
fn equal_times_are_not_divided() {
    let mut messages = messages();
    messages.iter_mut().for_each(|message| message.date = Date::from_unix(1_000_000_000));
    assert!(matches!(split(messages, &By::Time, 0), Err(SplitError::NoFuture)));
}

#[test]
fn an_impossible_split_names_what_is_in_the_way() {
    let split = |dataset: Dataset, by| dataset.split(&by, Sizes::test(0.2), 0).err();
    let few = || plain(&[("ham", "a"), ("ham", "b"), ("ham", "c"), ("spam", "d")]);
    let one_text = plain(&[("ham", "same"); 20]);
    assert!(matches!(split(one_text, By::Similar), Some(SplitError::GiantGroup { size: 20, .. })));
    assert!(matches!(split(few(), By::Time), Some(SplitError::NoDates)));
    assert!(matches!(split(few(), By::Sender), Some(SplitError::NoSenders)));
    assert!(matches!(split(few(), By::Column("shop".into())), Some(SplitError::NoColumn { .. })));
    assert!(matches!(few().folds(&By::Similar, 5, 0), Err(SplitError::TooFew { .. })));
    assert!(matches!(few().folds(&By::Similar, 2, 0), Err(SplitError::LabelMissing { .. })));
}

#[test]
fn validation_folds_and_samples_stay_inside_the_training_data() {
    let split = split(messages(), &By::Similar, 0).unwrap();
    let rows = |part: &Part| part.rows().iter().copied().collect::<BTreeSet<_>>();
    for (train, validation) in split.train.validation_folds(4, 0).unwrap() {
        assert_eq!(&rows(&train) ^ &rows(&validation), rows(&split.train));
    }
    let (small, large) = (split.train.sample(0.1, 0), split.train.sample(0.5, 0));
    assert_eq!(small.label_counts(), [12, 4]);
    assert!(rows(&small).is_subset(&rows(&large)) && rows(&large).is_subset(&rows(&split.train)));
}

#[test]
fn without_copies_the_oldest_of_each_group_and_label_is_kept() {
    let mut messages = messages();
    messages.push(Message::new("other label", "offer0").labelled("ham"));
    let dataset = dataset(messages);
    let split = dataset.split_without_copies(&By::Similar, Sizes::default(), 0).unwrap();
    let kept = || split.train.messages().chain(split.test.messages());
    let spam = kept().filter(|message| message.text.starts_with("offer"));
    let ids: BTreeSet<String> = spam.map(|message| message.id.clone()).collect();
    let oldest = (0..40).step_by(4).map(|n| n.to_string());
    assert_eq!(ids, oldest.chain(["other label".into()]).collect());
    assert_eq!((kept().count(), split.excluded.len()), (161, 40));
    assert!(split.excluded.iter().all(|excluded| excluded.reason == Reason::Repeat));
}

#[test]
fn checking_a_split_gives_the_error_of_making_it() {
    let late_spam = |message: &Message| message.text.starts_with("note") || message.id == "196";
    let repeats = |message: &Message| message.text.starts_with("offer");
    for keep in [|_: &Message| true, late_spam, repeats, |message: &Message| message.id.len() == 1]
    {
        let dataset = dataset(messages().into_iter().filter(keep).collect());
        for by in [By::Similar, By::Sender, By::Time] {
            let made = dataset.split(&by, Sizes::default(), 0).map(drop);
            assert_eq!(format!("{:?}", dataset.check_split(&by, 0)), format!("{made:?}"));
        }
    }
}
