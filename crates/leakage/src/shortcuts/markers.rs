//! Text that gives a message's label away, such as an earlier filter's tag or a list's footer.

use foldhash::HashMap;
use itertools::Itertools;
use rayon::prelude::*;
use spamlab_classifier::{Model, Prediction, Predictor};
use spamlab_corpus::Message;
use spamlab_corpus::figures::several;
use spamlab_splitter::{Dataset, Part};
use spamlab_tokenizer::Removal;

use super::rule::{Rule, ranked};

/// A sentence quotes this many characters of a marker. Its fix has all of it.
const MOST_QUOTED: usize = 50;

/// At least one marker.
#[derive(Clone)]
pub(crate) struct Markers {
    /// The strongest first. Each rule's condition is the marker's text.
    pub(super) found: Vec<Rule>,
    removal: Removal,
}

impl Markers {
    /// `None` if none was `found`.
    pub(super) fn of<'a>(found: impl IntoIterator<Item = &'a Rule>) -> Option<Markers> {
        let found =
            ranked(found.into_iter().unique_by(|rule| rule.condition.to_lowercase()).cloned());
        let removal = Removal::of(&found.iter().map(|marker| &marker.condition).collect_vec())?;
        Some(Markers { found, removal })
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

    /// How well the strongest gives the label by itself: 1 if it is never wrong.
    pub(crate) fn quality(&self) -> f64 {
        self.found[0].tally.quality()
    }

    /// Whether `text` is one of them, or a part of one.
    pub(super) fn include(&self, text: &str) -> bool {
        self.found
            .iter()
            .any(|marker| marker.condition.to_lowercase().contains(&text.to_lowercase()))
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

pub(super) fn seen_by_classifiers(dataset: &Dataset, row: usize) -> [&str; 2] {
    let query = dataset.example(row).query;
    [query.text, query.headers]
}

pub(super) fn has(search: &Removal, dataset: &Dataset, row: usize) -> bool {
    seen_by_classifiers(dataset, row).iter().any(|text| search.find(text, 0).is_some())
}

pub(super) fn is_word(text: &str) -> bool {
    text.chars().all(char::is_alphanumeric)
}

pub(super) fn quoted(text: &str) -> String {
    // A long footer often opens with a ruled line, which would tell a reader nothing.
    let first_letter = text.find(char::is_alphanumeric).filter(|_| text.len() > MOST_QUOTED);
    let start = Message::new("", &text[first_letter.unwrap_or(0)..]).excerpt(MOST_QUOTED);
    format!("the {} \"{start}\"", if is_word(text) { "word" } else { "text" })
}
