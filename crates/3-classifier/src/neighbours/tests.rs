//! Every faster path against the plain scan.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spamlab_corpus::{Corpus, Message};
use spamlab_splitter::{Dataset, Settings, Split};
use spamlab_tokenizer::counting::{Kernel, LANES};

use super::*;
use crate::learner::OnlineLearner;

/// Few words, so that ties abound, and now and then a long run of words, so that counts carry.
fn messages() -> impl Strategy<Value = Vec<Message>> {
    let message =
        (prop::collection::vec(("[az]", 0..5_u8), 0..7), 0..3_u8, 0..3_usize, 0..800_usize);
    let spell = |(words, label, marks, run): (Vec<(String, u8)>, u8, usize, usize)| {
        let mut text: String =
            words.iter().map(|(letter, number)| format!("{letter}{number} ")).collect();
        text.extend((0..run.saturating_sub(700)).map(|word| format!("m{word} ")));
        Message::new("", text + &"!".repeat(marks)).labelled(&label.to_string())
    };
    prop::collection::vec(message.prop_map(spell), 1..90)
}

fn measures() -> impl Strategy<Value = Measure> {
    prop::sample::select(vec![Measure::Overlap, Measure::Jaccard, Measure::Cosine])
}

fn layouts() -> impl Strategy<Value = IndexLayout> {
    let choice = |values: [usize; 3]| prop::sample::select(values.to_vec());
    (choice([0, 6, 2048]), choice([3, 40, LANES])).prop_map(|(common, block)| IndexLayout {
        common_words: Some(common),
        messages_in_a_block: block,
        kernel: Kernel::fastest(),
    })
}

/// For each of some trainings that share a search, its assessments of all the messages.
fn shared_answers(
    shared: SharedSearch,
    dataset: &Dataset,
    trainings: &[impl Fn(usize) -> bool],
    k: usize,
) -> Vec<Vec<Assessment>> {
    let shared = Arc::new(shared);
    let rows = 0..dataset.messages().len();
    let queries: Vec<Query> = rows.map(|row| dataset.example(row).query).collect();
    let answers = |keep| {
        let train = dataset.train_on_all().only(keep).unwrap();
        shared.fit(&train, k).unwrap().assess_batch(&queries)
    };
    trainings.iter().map(answers).collect()
}

fn dataset(messages: Vec<Message>) -> Dataset {
    Dataset::new(Corpus::new(messages).unwrap(), Settings::default())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 120, ..Default::default() })]

    #[test]
    fn every_faster_path_agrees_with_the_scan(
        stored in messages(),
        queries in messages(),
        measure in measures(),
        k in 1..6_usize,
        layout in layouts(),
    ) {
        let (stored, queries) = (Corpus::new(stored).unwrap(), Corpus::new(queries).unwrap());
        let Split { train, test, .. } = Split::given(stored, queries, Settings::default(), None).unwrap();
        let Neighbours { seen, ranking, .. } = Neighbours::new(train.seen(), measure, k);

        let words: Vec<_> = test.examples().map(|example| example.query.words).collect();
        let expected: Vec<_> = words.iter().map(|query| scan::classify(query, &seen, &ranking)).collect();
        prop_assert_eq!(&words.iter().map(|query| single::classify(query, &seen, &ranking)).collect::<Vec<_>>(), &expected);
        for kernel in [Kernel::fastest(), Kernel::PORTABLE] {
            let (index, selection) = &NeighbourIndex::with_all(&seen, IndexLayout { kernel, ..layout });
            let found = IndexSearch { index, selection, seen: &seen, ranking: &ranking }.shortlists(&words);
            prop_assert_eq!(&Vec::from_iter(found.into_iter().map(Shortlist::vote)), &expected);
        }

        let mut counts = train.label_counts();
        let mut growing = Growing::new(counts.len(), measure, k);
        train.examples().for_each(|example| growing.learn(&example));
        counts.sort_unstable();
        // The two settle a tie between equally common labels on one text differently.
        if counts.is_sorted_by(|a, b| a < b) {
            prop_assert_eq!(test.examples().map(|example| growing.assess(&example.query)).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn a_shared_search_agrees_with_the_scan(
        messages in messages(),
        measure in measures(),
        k in 1..4_usize,
        depth in prop::sample::select(vec![1, 3, 9, 200]),
        layout in layouts(),
    ) {
        let dataset = dataset(messages);
        let trainings = [1, 2, 5].map(|step| move |row: usize| row.is_multiple_of(step));
        let scanned = |keep| {
            let plain = Neighbours::new(dataset.train_on_all().only(keep).unwrap().seen(), measure, k);
            let rows = 0..dataset.messages().len();
            rows.map(|row| plain.assess(&dataset.example(row).query)).collect::<Vec<_>>()
        };
        let shared = SharedSearch::with(&dataset, measure, depth, layout);
        prop_assert_eq!(shared_answers(shared, &dataset, &trainings, k), trainings.map(scanned));
    }

    #[test]
    fn no_test_label_reaches_an_answer_through_a_shared_search(
        training in messages(),
        test in messages(),
        measure in measures(),
        k in 1..4_usize,
    ) {
        let every_label = ["0", "1", "2"].map(|label| Message::new("", "a1").labelled(label));
        let training = [training, every_label.to_vec()].concat();
        let answers = |test: Vec<Message>| {
            let dataset = dataset([training.clone(), test].concat());
            let shared = SharedSearch::new(&dataset, measure, k);
            shared_answers(shared, &dataset, &[|row| row < training.len()], k)
        };
        let expected = answers(test.clone());
        for label in ["0", "1", "2"] {
            let relabelled = test.iter().map(|message| message.clone().labelled(label));
            prop_assert_eq!(&answers(relabelled.collect()), &expected);
        }
    }
}
