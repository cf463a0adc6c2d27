//! Finds the passages that many texts have word for word, such as a footer or a banner.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

/// Passages are made of overlapping phrases of this many words.
const PHRASE_WORDS: usize = 4;
/// A shorter passage does not count, nor does a smaller difference between two.
const FEWEST_BYTES: usize = 16;
const MOST_PASSAGES: usize = 50;

/// Some text that several messages have.
pub struct Passage {
    /// On one line, with single spaces.
    pub text: String,
    /// The positions of the texts that have it. Those in which it is part of a much longer passage
    /// are left out.
    pub holders: Vec<usize>,
}

impl Passage {
    /// Whether `text` is `passage` and little more. A few messages happen to end in the same word
    /// before their footer.
    pub fn is_variant(text: &str, passage: &str) -> bool {
        text.len() < passage.len() + FEWEST_BYTES && text.contains(passage)
    }
}

/// The longest stretches of `texts` in which every phrase `is_shared`, the commonest first.
/// `is_shared` is given the positions of the texts that have a phrase.
pub fn shared_passages(texts: &[&str], is_shared: impl Fn(&[usize]) -> bool) -> Vec<Passage> {
    let texts: Vec<String> =
        texts.par_iter().map(|text| text.split_whitespace().join(" ")).collect();
    let phrases: Vec<_> = texts.par_iter().map(|text| phrases(text)).collect();
    let mut found = Vec::new();
    for (holder, phrases) in phrases.iter().enumerate() {
        found.extend(phrases.iter().map(|(hash, _)| (*hash, holder)));
    }
    found.par_sort_unstable();
    found.dedup();
    let shared: HashSet<u64> = found
        .chunk_by(|a, b| a.0 == b.0)
        .filter(|same| same.len() > 1 && is_shared(&same.iter().map(|one| one.1).collect_vec()))
        .map(|same| same[0].0)
        .collect();

    let mut holders: HashMap<&str, Vec<usize>> = HashMap::default();
    for (holder, phrases) in phrases.into_iter().enumerate() {
        let places = phrases.into_iter().filter(|(hash, _)| shared.contains(hash));
        let stretches = places
            .map(|(_, place)| place)
            .coalesce(|a, b| if b.start <= a.end + 1 { Ok(a.start..b.end) } else { Err((a, b)) });
        for stretch in stretches.map(|place| &texts[holder][place]).unique() {
            holders.entry(stretch).or_default().push(holder);
        }
    }
    let repeated = holders
        .into_iter()
        .filter(|(text, holders)| text.len() >= FEWEST_BYTES && holders.len() > 1);
    let mut passages: Vec<Passage> = Vec::new();
    for (text, holders) in repeated.sorted_by_key(|(text, holders)| (Reverse(holders.len()), *text))
    {
        let is_variant = |known: &&mut Passage| Passage::is_variant(text, &known.text);
        if let Some(known) = passages.iter_mut().find(is_variant) {
            known.holders = known.holders.iter().copied().merge(holders).dedup().collect();
        } else if passages.len() < MOST_PASSAGES {
            passages.push(Passage { text: text.to_owned(), holders });
        }
    }
    passages
}

/// The hash and the place of the phrase that starts at each word.
fn phrases(text: &str) -> Vec<(u64, Range<usize>)> {
    // A link or an id may differ from message to message in only one of its parts. In a script without
    // spaces, such as Chinese, each character counts as a word.
    let is_bound = |last: char, next: char| {
        last == ' '
            || last.is_ascii_punctuation() && next.is_alphanumeric()
            || last >= '\u{2e80}'
            || last.is_ascii_alphabetic() && next.is_ascii_digit()
    };
    let pairs = text.char_indices().tuple_windows();
    let inner = pairs.filter_map(|((_, last), (at, next))| is_bound(last, next).then_some(at));
    let bounds = [0].into_iter().chain(inner).chain([text.len()]).collect_vec();
    let phrase = |bounds: &[usize]| {
        let phrase = text[bounds[0]..bounds[PHRASE_WORDS]].trim_end();
        (xxh3_64(phrase.as_bytes()), bounds[0]..bounds[0] + phrase.len())
    };
    bounds.windows(PHRASE_WORDS + 1).map(phrase).collect()
}
