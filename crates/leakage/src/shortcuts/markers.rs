//! Text that is in much of one label and almost none of the rest, such as an earlier filter's tag.

use foldhash::HashMap;
use itertools::Itertools;
use rayon::prelude::*;
use spamlab_classifier::{Model, Prediction, Predictor};
use spamlab_corpus::Message;
use spamlab_corpus::figures::several;
use spamlab_splitter::{Dataset, Part};
use spamlab_tokenizer::{Removal, words};

use super::marker_text::whole_marker;
use super::rule::{Rule, RuleTally, ranked};
use super::sample;

/// Counting copies once, ordinary mail has words that are in a quarter of one label and in no other.
const LEAST_SHARE: f64 = 0.26;
const MOST_MARKERS: usize = 50;
/// The length of the pieces of links and addresses that are counted.
const PIECE_BYTES: usize = 5;

/// At least one marker.
pub(crate) struct Markers {
    /// The strongest first. Each rule's condition is the marker's text.
    found: Vec<Rule>,
    removal: Removal,
}

impl Markers {
    /// Searches what classifiers see of the mail: with the headers, if they read those.
    pub(crate) fn find(dataset: &Dataset) -> Option<Markers> {
        let rows = sample::of_each_label(dataset, sample::FOR_SHORTCUTS);
        let tallies =
            RuleTally::of_each(dataset, &rows, |row| words_and_pieces(dataset, row)).into_iter();
        let suspects = tallies
            .filter(|(_, tally)| tally.is_shortcut() || tally.is_peculiar_to_class(LEAST_SHARE));
        let suspects =
            ranked(suspects.map(|(piece, tally)| Rule { condition: piece.to_owned(), tally }));

        let mut found: Vec<Rule> = Vec::new();
        for Rule { condition: piece, tally } in suspects.into_iter().take(4 * MOST_MARKERS) {
            let Some(search) = search_for(&piece, dataset, tally.example) else { continue };
            let is_within = |marker: &Rule| search.find(&marker.condition, 0).is_some();
            if found.len() == MOST_MARKERS || found.iter().any(is_within) {
                continue;
            }
            let (of_class, others): (Vec<_>, Vec<_>) =
                rows.iter().partition(|&&row| dataset.class(row) == tally.class);
            let texts = |rows: Vec<usize>| {
                rows.into_iter()
                    .flat_map(|row| seen_by_classifiers(dataset, row))
                    .filter(|text| !text.is_empty())
                    .collect_vec()
            };
            let text = whole_marker(&search, &texts(of_class), &texts(others));
            if let Some(condition) =
                text.filter(|text| found.iter().all(|marker| marker.condition != *text))
            {
                found.push(Rule { condition, tally });
            }
        }
        let removal = Removal::of(&found.iter().map(|marker| &marker.condition).collect_vec())?;
        Some(Markers { found, removal })
    }

    /// Whether one of them is almost enough, by itself, to predict a label.
    pub(crate) fn decide_a_label(&self) -> bool {
        self.found[0].tally.is_shortcut()
    }

    /// What to give `--remove`.
    pub(crate) fn texts(&self) -> Vec<String> {
        self.found.iter().map(|marker| marker.condition.clone()).collect()
    }

    /// Such as `the word zzchecked`.
    pub(crate) fn name(&self) -> String {
        let first = &self.found[0].condition;
        let first = if is_word(first) { format!("the word {first}") } else { quoted(first) };
        match self.found.len() - 1 {
            0 => first,
            more => format!("{first} and {}", several(more, "other marker")),
        }
    }

    /// A rule for each. The `most_counted` strongest are counted over the whole dataset.
    pub(crate) fn rules(&self, dataset: &Dataset, most_counted: usize) -> Vec<Rule> {
        let rules =
            self.found.iter().enumerate().map(|(place, Rule { condition: text, tally })| {
                let tally = if place < most_counted
                    && let Some(search) = Removal::of(&[text])
                {
                    tally.recounted(dataset, |row| has(&search, dataset, row))
                } else {
                    *tally
                };
                Rule { condition: quoted(text), tally }
            });
        rules.collect()
    }

    /// How often the strongest is in its label, and in the others.
    pub(crate) fn describe(&self, dataset: &Dataset) -> String {
        self.rules(dataset, 1)[0].describe(dataset)
    }

    pub(crate) fn are_in(&self, dataset: &Dataset, row: usize) -> bool {
        has(&self.removal, dataset, row)
    }

    /// `None` if it has no marker.
    pub(crate) fn removed_from(&self, message: &Message) -> Option<Message> {
        let mut unmarked = message.clone();
        self.removal.apply_to_each(unmarked.texts_and_headers_mut()).then_some(unmarked)
    }

    /// Each row of `test` that has a marker, with the verdict that `model` gives it without them.
    pub(crate) fn verdicts_without<P: Predictor>(
        &self,
        model: &Model<P>,
        test: &Part,
    ) -> HashMap<usize, Prediction> {
        let unmarked =
            |&row: &usize| Some((row, self.removed_from(&test.dataset().messages()[row])?));
        let (rows, messages): (Vec<_>, Vec<_>) =
            test.rows().par_iter().filter_map(unmarked).unzip();
        rows.into_iter().zip(model.classify(&messages, None)).collect()
    }
}

fn seen_by_classifiers(dataset: &Dataset, row: usize) -> [&str; 2] {
    let query = dataset.example(row).query;
    [query.text, query.headers]
}

/// A word may be written otherwise than it is spelled, as "$1000" is in "$1,000". Then this
/// searches for it as the message at `row` writes it.
fn search_for(piece: &str, dataset: &Dataset, row: usize) -> Option<Removal> {
    let as_written = |text: &str| {
        let word = words(text).into_iter().find(|word| word.text.starts_with(piece))?;
        Removal::of(&[&text[word.place]])
    };
    let as_spelled = Removal::of(&[piece]).filter(|search| has(search, dataset, row));
    as_spelled.or_else(|| seen_by_classifiers(dataset, row).into_iter().find_map(as_written))
}

fn has(search: &Removal, dataset: &Dataset, row: usize) -> bool {
    seen_by_classifiers(dataset, row).iter().any(|text| search.find(text, 0).is_some())
}

fn is_word(text: &str) -> bool {
    text.chars().all(char::is_alphanumeric)
}

fn quoted(text: &str) -> String {
    format!("the {} \"{text}\"", if is_word(text) { "word" } else { "text" })
}

/// A message's words without any number at their end, and the pieces that its words leave out.
fn words_and_pieces(dataset: &Dataset, row: usize) -> Vec<&str> {
    let query = dataset.example(row).query;
    let mut pieces = Vec::new();
    for word in query.spelled() {
        let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
        pieces.extend((2..word.len()).contains(&stem.len()).then_some(stem));
    }
    let runs = [query.text, query.headers].into_iter().flat_map(str::split_ascii_whitespace);
    for run in
        runs.filter(|run| run.len() >= 2 && run.bytes().any(|byte| byte.is_ascii_punctuation()))
    {
        if run.bytes().all(|byte| byte.is_ascii_punctuation()) {
            pieces.push(run);
        } else if run.contains(['@', '/']) || run.starts_with("www.") {
            let marks = run.bytes().positions(|byte| byte.is_ascii_punctuation());
            let starts = marks.flat_map(|at| [at, (at + 1).saturating_sub(PIECE_BYTES)]);
            pieces.extend(starts.filter_map(|start| run.get(start..start + PIECE_BYTES)));
        }
    }
    pieces.sort_unstable();
    pieces.dedup();
    pieces.extend(query.spelled());
    pieces
}
