//! Looks for text that is in one label and almost none of the rest. Some of it may be a marker, such
//! as an earlier filter's tag, and some is what that label's mail is about.

use itertools::Itertools;
use rayon::prelude::*;
use spamlab_evaluator::share_where;
use spamlab_splitter::{Dataset, Passage, shared_passages};
use spamlab_tokenizer::{Removal, words};

use super::marker_text::{whole_marker, without_common_ends};
use super::markers::{Markers, has, seen_by_classifiers};
use super::rule::{Rule, RuleTally, ranked};
use super::sample;

/// Ordinary mail has many words that are in a tenth of one label and in no other. So a single word
/// must be in more than this share.
pub(super) const LEAST_SHARE: f64 = 0.2;
/// People repeat a short phrase by chance, but seldom a passage of this many bytes.
pub(super) const LONG_PASSAGE: usize = 40;
const FEWEST_WITH_A_LONG_PASSAGE: usize = 4;
const FEWEST_WITH_A_SHORT_PASSAGE: usize = 9;
const FEWEST_OWN_BYTES: usize = 20;
const MOST_WORDS: usize = 20;
/// The length of the pieces of links and addresses that are counted.
const PIECE_BYTES: usize = 5;

/// The text that is peculiar to a label, the strongest first. Only a trial tells what matters.
pub(super) struct PeculiarText {
    /// Passages, and words that a message has equally often if at all: a program may have added them.
    pub(super) steady: Vec<Rule>,
    /// Words that a message may have any number of times, as it has those of its topic.
    pub(super) varying: Vec<Rule>,
}

impl PeculiarText {
    /// Searches what classifiers see of the mail: with the headers, if they read those.
    pub(super) fn find(dataset: &Dataset) -> PeculiarText {
        let sample = Sample { dataset, rows: sample::without_copies(dataset) };
        let wider = Sample { dataset, rows: sample::with_variants(dataset) };
        let (mut steady, pieces) = rayon::join(|| wider.passages(), || sample.pieces());
        let (varying, others): (Vec<_>, Vec<_>) =
            pieces.into_iter().partition(Piece::varies_in_number);
        for Piece { rule: Rule { tally, .. }, search, marked } in others {
            let around = steady.iter().filter(|rule| search.find(&rule.condition, 0).is_some());
            let share_in_found: f64 = around.map(|rule| rule.tally.recall()).sum();
            if share_in_found < 0.9 * tally.recall() {
                steady.extend(
                    sample
                        .whole(&search, &marked, tally.class)
                        .filter(|rule| is_telling(rule.tally)),
                );
            }
        }
        PeculiarText { steady, varying: varying.into_iter().map(|piece| piece.rule).collect() }
    }
}

/// Each of `markers` to its last character. That is too slow to do for every passage that is found.
pub(super) fn completed(dataset: &Dataset, markers: &Markers) -> Option<Markers> {
    let sample = Sample { dataset, rows: sample::with_variants(dataset) };
    let complete = |rule: &Rule| {
        let search = search_for(&rule.condition, dataset, rule.tally.example)?;
        sample.whole(&search, &sample.texts_of(rule.tally.class).0, rule.tally.class)
    };
    let whole: Vec<Rule> = markers.found.par_iter().filter_map(complete).collect();
    // Many subjects start with "Re:" after a tag, and that is no part of the tag.
    let is_variant = |rule: &&Rule| {
        whole.iter().any(|other| {
            other.tally.recall() > rule.tally.recall()
                && Passage::is_variant(&rule.condition, &other.condition)
        })
    };
    Markers::of(whole.iter().filter(|rule| !is_variant(rule)))
}

struct Sample<'a> {
    dataset: &'a Dataset,
    rows: Vec<usize>,
}

impl Sample<'_> {
    /// The passages that several messages of one label share. Together they may cover much of it,
    /// as the footers of eight mailing lists do.
    fn passages(&self) -> Vec<Rule> {
        let Sample { dataset, rows } = self;
        let sizes = dataset.label_counts(rows);
        let tally = |holders: &[usize]| {
            let holders = holders.iter().map(|&holder| rows[holder]).collect();
            RuleTally::of_best_class(dataset, &sizes, holders)
        };
        let is_peculiar = |holders: &[usize]| {
            holders.len() >= FEWEST_WITH_A_LONG_PASSAGE
                && tally(holders).is_some_and(RuleTally::is_rare_elsewhere)
        };
        let texts = rows.iter().map(|&row| dataset.messages()[row].text.as_str()).collect_vec();
        let mut room = Removal::MOST_BYTES / 2;
        let rule = |Passage { text, holders }| {
            let tally = tally(&holders).filter(|_| is_peculiar(&holders))?;
            let is_chance =
                text.len() < LONG_PASSAGE && holders.len() < FEWEST_WITH_A_SHORT_PASSAGE;
            // A campaign's text is the message itself, and nothing would be left to judge.
            let has_more = |&holder: &usize| texts[holder].len() >= text.len() + FEWEST_OWN_BYTES;
            if is_chance || share_where(&holders, has_more) < 0.5 {
                return None;
            }
            room = room.checked_sub(text.len())?;
            Some(Rule { condition: text, tally })
        };
        shared_passages(&texts, is_peculiar).into_iter().filter_map(rule).collect()
    }

    /// The words, and the pieces of links, that much of one label has.
    fn pieces(&self) -> Vec<Piece<'_>> {
        let Sample { dataset, rows } = self;
        let tallies = RuleTally::of_each(dataset, rows, |row| words_and_pieces(dataset, row));
        let telling = tallies.into_iter().filter(|(_, tally)| is_telling(*tally));
        let rules =
            ranked(telling.map(|(piece, tally)| Rule { condition: piece.to_owned(), tally }));
        let piece = |rule: Rule| {
            let search = search_for(&rule.condition, dataset, rule.tally.example)?;
            let (mut marked, _) = self.texts_of(rule.tally.class);
            marked.retain(|text| search.find(text, 0).is_some());
            Some(Piece { rule, search, marked })
        };
        rules.into_par_iter().take(MOST_WORDS).filter_map(piece).collect()
    }

    /// The whole marker around what `search` finds in the `marked` texts of a class. Its ends are left
    /// out if the other labels have them too, unless they also have what is then left.
    fn whole(&self, search: &Removal, marked: &[&str], class: usize) -> Option<Rule> {
        let Sample { dataset, rows } = self;
        let rule_for = |text: &str| {
            let search = Removal::of(&[text])?;
            let holders =
                rows.iter().copied().filter(|&row| has(&search, dataset, row)).collect_vec();
            let tally = RuleTally::of(dataset, &dataset.label_counts(rows), class, &holders)?;
            Some(Rule { condition: text.to_owned(), tally })
        };
        let whole = whole_marker(search, marked)?;
        let own_part = without_common_ends(&whole, marked, &self.texts_of(class).1);
        rule_for(own_part)
            .filter(|rule| rule.tally.is_rare_elsewhere())
            .or_else(|| rule_for(&whole))
    }

    /// The texts of one class, and those of the others.
    fn texts_of(&self, class: usize) -> (Vec<&str>, Vec<&str>) {
        let texts = |is_wanted: bool| {
            let rows =
                self.rows.iter().filter(|&&row| (self.dataset.class(row) == class) == is_wanted);
            let texts = rows.flat_map(|&row| seen_by_classifiers(self.dataset, row));
            texts.filter(|text| !text.is_empty()).collect()
        };
        (texts(true), texts(false))
    }
}

fn is_telling(tally: RuleTally) -> bool {
    tally.is_shortcut() || tally.is_peculiar_to_class(LEAST_SHARE)
}

/// A word, or a piece of a link, that much of one label has.
struct Piece<'a> {
    rule: Rule,
    search: Removal,
    /// The texts of that label that have it.
    marked: Vec<&'a str>,
}

impl Piece<'_> {
    /// A program adds its marker equally often to each message. People repeat the word for their topic
    /// as often as they need it. The number of links tells nothing, since it varies whoever made them.
    fn varies_in_number(&self) -> bool {
        let Piece { rule, search, marked } = self;
        let occurrences = |text: &&str| {
            std::iter::successors(search.find(text, 0), |last| search.find(text, last.end)).count()
        };
        let with_usual_number =
            marked.iter().counts_by(occurrences).into_values().max().unwrap_or(0);
        !rule.condition.contains(['.', '/', '@', '-']) && 5 * with_usual_number < 4 * marked.len()
    }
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
