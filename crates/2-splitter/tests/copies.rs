//! The search for near copies, against brute force.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spamlab_common::Random;
use spamlab_corpus::{Corpus, Date, Message};
use spamlab_splitter::{By, Dataset, Settings, Split};

fn corpus(texts: &[String]) -> Corpus {
    let message = |(row, text): (usize, &String)| {
        let mut message = Message::new(row.to_string(), text).labelled("ham");
        message.date = Date::from_unix(1_000_000_000 + row as i64);
        message
    };
    Corpus::new(texts.iter().enumerate().map(message).collect()).unwrap()
}

fn words(text: &str) -> BTreeSet<&str> {
    text.split_whitespace().filter(|word| !word.starts_with('!')).collect()
}

/// The sets of words that would make another message a copy, numbers aside.
fn templates(text: &str) -> Vec<BTreeSet<&str>> {
    let body = text.split_once("\n\n").map_or(text, |(_, body)| body);
    let plain = |(part, fewest)| {
        let mut words = words(part);
        words.retain(|word| !word.contains(char::is_numeric));
        (words.len() >= fewest).then_some(words)
    };
    [(text, 4), (body, 8)].into_iter().filter_map(plain).collect()
}

fn are_copies(a: &str, b: &str, percent: usize) -> bool {
    let (own, other) = (words(a), words(b));
    let are_similar = match own.union(&other).count() {
        0 => a == b,
        either => 100 * own.intersection(&other).count() >= percent * either,
    };
    are_similar || templates(a).iter().any(|template| templates(b).contains(template))
}

/// A word with no digit in it.
fn plain_word(number: usize) -> String {
    number.to_string().bytes().map(|digit| char::from(digit + b'a' - b'0')).chain([' ']).collect()
}

/// A few bodies of lengths around the limits, under a few subjects, with a few numbers.
fn from_templates() -> impl Strategy<Value = Vec<String>> {
    let text = (
        0..2_usize,
        2..11_usize,
        prop::collection::vec(0..14_usize, 0..3),
        prop::collection::vec(0..6_usize, 0..5),
    );
    let spell = |(theme, length, subject, numbers): (usize, usize, Vec<usize>, Vec<usize>)| {
        let subject = String::from_iter(subject.into_iter().map(plain_word));
        let body = (theme * 5..theme * 5 + length)
            .map(plain_word)
            .chain(numbers.iter().map(|number| format!("n{number} ")));
        format!("{subject}\n\n{}", String::from_iter(body))
    };
    prop::collection::vec(text.prop_map(spell), 2..40)
}

fn texts() -> impl Strategy<Value = Vec<String>> {
    prop_oneof![variations(), from_templates()]
}

fn settings(percent: usize) -> Settings {
    Settings { headers: false, similarity: (percent as f64 / 100.0).try_into().unwrap() }
}

/// Variations on a few themes, so that many pairs sit right at the threshold.
fn variations() -> impl Strategy<Value = Vec<String>> {
    let text = (0..3_usize, 0..22_usize, prop::collection::vec(0..40_usize, 0..4), 0..2_usize);
    let spell = |(theme, length, extra, marks): (usize, usize, Vec<usize>, usize)| {
        let words = (theme * 6..theme * 6 + length).chain(extra).map(|word| format!("w{word} "));
        words.collect::<String>() + &"!".repeat(marks)
    };
    prop::collection::vec(text.prop_map(spell), 2..50)
}

fn percents() -> impl Strategy<Value = usize> {
    prop::sample::select(vec![10, 50, 75, 80, 90, 100])
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 150, ..Default::default() })]

    #[test]
    fn pairs_and_groups_equal_brute_force(texts in texts(), percent in percents()) {
        let rows = 0..texts.len();
        let near = |&(a, b): &(usize, usize)| are_copies(&texts[a], &texts[b], percent);
        let expected = Vec::from_iter(all_pairs(texts.len()).filter(near));
        let dataset = Dataset::new(corpus(&texts), settings(percent));
        let mut found: Vec<_> = dataset.pairs().iter().map(|(a, b)| (a.min(b), a.max(b))).collect();
        found.sort_unstable();
        prop_assert_eq!(&found, &expected);
        prop_assert_eq!(dataset.pairs().count(), expected.len() as u64);

        let chain = chains(texts.len(), &expected);
        for a in rows.clone() {
            for b in rows.clone() {
                prop_assert_eq!(dataset.groups().of(a) == dataset.groups().of(b), chain[a] == chain[b]);
            }
        }
    }

    #[test]
    fn copies_across_a_split_equal_brute_force(train in texts(), test in texts(), percent in percents()) {
        let leaked = test.iter().filter(|a| train.iter().any(|b| are_copies(a, b, percent))).count();
        let split = Split::given(corpus(&train), corpus(&test), settings(percent), None).unwrap();
        prop_assert_eq!(split.leaked_messages(), leaked);

        let other_vocabulary = Dataset::new(corpus(&test), settings(percent)).test_on_all();
        prop_assert_eq!(other_vocabulary.copies_in(split.train.seen()).iter().flatten().count(), leaked);
    }

    #[test]
    fn quick_folds_find_the_copies_that_a_fresh_search_does(texts in texts(), percent in percents()) {
        let dataset = Dataset::new(corpus(&texts), settings(percent));
        let copies = |folds: Vec<Split>| {
            Vec::from_iter(folds.iter().map(|fold| fold.test.copies_in(fold.train.seen()).to_vec()))
        };
        let (quick, fresh) = (dataset.quick_folds(&By::Random, 2, 0), dataset.folds(&By::Random, 2, 0));
        prop_assert_eq!(copies(quick.unwrap()), copies(fresh.unwrap()));
    }

    #[test]
    fn repeats_in_time_equal_brute_force(texts in texts(), percent in percents()) {
        let repeats = |row: usize| texts[..row].iter().any(|earlier| are_copies(earlier, &texts[row], percent));
        let timeline = Dataset::new(corpus(&texts), settings(percent)).timeline().unwrap();
        prop_assert_eq!(timeline.repeats, (0..texts.len()).map(repeats).collect::<Vec<_>>());
    }
}

/// The index has separate code paths for long messages and long lists.
#[test]
fn long_messages_in_large_campaigns_equal_brute_force() {
    let mut random = Random::new(0, "campaigns");
    let mut variant = |row: usize| {
        let (mut has, changes) = ([false; 256], 5 + random.below(90));
        has[..[120, 220][row % 2]].fill(true);
        (0..changes).for_each(|_| has[random.below(256)] ^= true);
        has
    };
    let sets: Vec<[bool; 256]> = (0..1500).map(&mut variant).collect();
    let spell =
        |has: &[bool; 256]| (0..256).filter(|&w| has[w]).map(|w| format!("w{w} ")).collect();
    let texts: Vec<String> = sets.iter().map(spell).collect();
    let near = |&(a, b): &(usize, usize)| {
        let count = |keep: fn(bool, bool) -> bool| {
            (0..256).filter(|&w| keep(sets[a][w], sets[b][w])).count()
        };
        5 * count(|x, y| x & y) >= 4 * count(|x, y| x | y)
    };
    let pairs = Vec::from_iter(all_pairs(1500).filter(near));
    let dataset = check_against_pairs(&texts, 80, &pairs, 1200);
    let paired: BTreeSet<usize> = pairs.iter().flat_map(|&(a, b)| [a, b]).collect();
    let alone = dataset.groups().sizes().iter().filter(|&&size| size == 1).count();
    assert!(alone > 100 && alone + paired.len() == 1500, "{alone}");
}

#[test]
fn a_large_campaign_is_one_group_on_any_number_of_threads() {
    let base: String = (0..30).map(|word| format!("w{word} ")).collect();
    let mut texts: Vec<String> =
        (0..4000).map(|n| format!("{base} wa{} wb{}", n % 97, n % 89)).collect();
    texts.extend((0..50).map(|n| format!("alone{n}")));
    for threads in [1, 4] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let groups = || Dataset::new(corpus(&texts), settings(80)).groups().count();
        assert_eq!(pool.install(groups), 51);
    }
}

#[test]
fn copies_are_judged_without_headers() {
    let mut messages = corpus(&["the same body".into(), "the same body".into()]).into_messages();
    messages[0].headers = "Received: one two three four".into();
    let settings = Settings { headers: true, ..Settings::default() };
    let dataset = Dataset::new(Corpus::new(messages).unwrap(), settings);
    assert_eq!(dataset.groups().count(), 1);
    assert_eq!(dataset.example(0).query.words.len(), 8);
}

/// Three words vary over few values and three over many, so that the lists are long, the copies
/// are many, and the search must fall back on counting by block.
#[test]
fn notifications_from_a_template_equal_brute_force() {
    let mut random = Random::new(0, "template");
    let mut notification = |_| {
        let fixed = (0..14 + random.below(8)).map(|word| (6, word));
        let varying = [2, 3, 4, 30, 200, 200].map(|values| random.below(values));
        Vec::from_iter(varying.into_iter().enumerate().chain(fixed))
    };
    let mut sets: Vec<Vec<(usize, usize)>> = (0..2400).map(&mut notification).collect();
    sets.extend_from_within(..100);
    let spell =
        |set: &Vec<_>| set.iter().map(|(slot, value)| format!("w{slot}x{value} ")).collect();
    let texts: Vec<String> = sets.iter().map(spell).collect();

    for percent in [70, 80, 90] {
        let near = |&(a, b): &(usize, usize)| {
            let shared = sets[a].iter().zip(&sets[b]).filter(|(x, y)| x == y).count();
            100 * shared >= percent * (sets[a].len() + sets[b].len() - shared)
        };
        let pairs = Vec::from_iter(all_pairs(sets.len()).filter(near));
        let dataset = check_against_pairs(&texts, percent, &pairs, 1500);
        assert_eq!(dataset.groups().count(), BTreeSet::from_iter(chains(sets.len(), &pairs)).len());

        let later: BTreeSet<_> = pairs.iter().map(|pair| pair.1).collect();
        let repeats = (0..sets.len()).map(|row| later.contains(&row));
        assert!(dataset.timeline().unwrap().repeats.into_iter().eq(repeats));
    }
}

/// The same with words, so that pairs which are found by block may also be from one template.
#[test]
fn templates_among_similar_notifications_equal_brute_force() {
    let mut random = Random::new(0, "both");
    let mut notification = |_| [2, 3, 4, 30, 200, 200].map(|values| random.below(values));
    let slots: Vec<[usize; 6]> = (0..2400).map(&mut notification).collect();
    let spell = |slots: &[usize; 6]| {
        let slot = |(place, value): (usize, &usize)| {
            if place < 3 {
                plain_word(100 + 10 * place + value)
            } else {
                format!("n{place}x{value} ")
            }
        };
        (0..20).map(plain_word).chain(slots.iter().enumerate().map(slot)).collect()
    };
    let near = |&(a, b): &(usize, usize)| {
        let differing = (0..6).filter(|&place| slots[a][place] != slots[b][place]).count();
        slots[a][..3] == slots[b][..3] || 5 * (26 - differing) >= 4 * (26 + differing)
    };
    let pairs = Vec::from_iter(all_pairs(slots.len()).filter(near));
    check_against_pairs(&Vec::from_iter(slots.iter().map(spell)), 80, &pairs, 1500);
}

/// Every pair of rows, in ascending order.
fn all_pairs(rows: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..rows).flat_map(move |a| (a + 1..rows).map(move |b| (a, b)))
}

/// Checks the pair count, the groups, and the leaks across a split before row `cut`.
fn check_against_pairs(
    texts: &[String],
    percent: usize,
    pairs: &[(usize, usize)],
    cut: usize,
) -> Dataset {
    let dataset = Dataset::new(corpus(texts), settings(percent));
    assert_eq!(dataset.pairs().count(), pairs.len() as u64);
    assert!(pairs.iter().all(|&(a, b)| dataset.groups().of(a) == dataset.groups().of(b)));

    let across = pairs.iter().filter(|&&(a, b)| a < cut && b >= cut);
    let leaked: BTreeSet<_> = across.map(|pair| pair.1).collect();
    let split = Split::given(corpus(&texts[..cut]), corpus(&texts[cut..]), settings(percent), None);
    assert_eq!(split.unwrap().leaked_messages(), leaked.len());
    dataset
}

/// Each row's group, when these pairs are chained together.
fn chains(rows: usize, pairs: &[(usize, usize)]) -> Vec<usize> {
    let mut chain: Vec<usize> = (0..rows).collect();
    for &(a, b) in pairs {
        let (from, to) = (chain[a], chain[b]);
        if from != to {
            chain.iter_mut().filter(|group| **group == from).for_each(|group| *group = to);
        }
    }
    chain
}
