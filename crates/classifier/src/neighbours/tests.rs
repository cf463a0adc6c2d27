//! Every faster path against the plain scan.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spamlab_corpus::{Corpus, Message};
use spamlab_splitter::{Settings, Split};

use super::*;
use crate::learner::OnlineLearner;

/// Few words, so that ties abound; some are common enough for the bit sets and some are not.
fn messages() -> impl Strategy<Value = Vec<Message>> {
    let message = (prop::collection::vec(("[az]", 0..5_u8), 0..7), 0..3_u8, 0..3_usize);
    let spell = |(words, label, marks): (Vec<(String, u8)>, u8, usize)| {
        let text: String =
            words.iter().map(|(letter, number)| format!("{letter}{number} ")).collect();
        Message::new("", text + &"!".repeat(marks)).labelled(&label.to_string())
    };
    prop::collection::vec(message.prop_map(spell), 1..90)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 120, ..Default::default() })]

    #[test]
    fn every_faster_path_agrees_with_the_scan(
        mut stored in messages(),
        queries in messages(),
        measure in prop::sample::select(vec![Measure::Overlap, Measure::Jaccard, Measure::Cosine]),
        k in 1..6_usize,
        tile_size in prop::sample::select(vec![3, 40, index::TILE]),
    ) {
        // These fill most of the bit sets, and push the rarer small words into the posting lists.
        let filler: String = (0..popcount::COMMON_WORDS - 4).map(|word| format!("m{word} ")).collect();
        let repeats = (stored.len() + queries.len()) / 4;
        stored.extend((0..repeats).map(|n| Message::new("", &filler[..filler.len() - n]).labelled("0")));
        let mut queries = queries;
        queries.push(Message::new("", filler + "a1 z1").labelled("0"));
        let (stored, queries) = (Corpus::new(stored).unwrap(), Corpus::new(queries).unwrap());
        let Split { train, test, .. } = Split::given(stored, queries, Settings::default(), None).unwrap();
        let Neighbours { seen, ranking, .. } = Neighbours::new(train.seen(), measure, k);

        let words: Vec<_> = test.examples().map(|example| example.query.words).collect();
        let expected: Vec<_> = words.iter().map(|query| scan::classify(query, &seen, &ranking)).collect();
        prop_assert_eq!(&words.iter().map(|query| single::classify(query, &seen, &ranking)).collect::<Vec<_>>(), &expected);
        for kernel in Kernel::available() {
            prop_assert_eq!(&Index::new(&seen, kernel, tile_size).classify(&words, &seen, &ranking), &expected);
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
}
