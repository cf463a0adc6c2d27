//! Decides which of the text that is peculiar to a label is a marker, and which is its topic.

use itertools::Itertools;
use spamlab_splitter::Dataset;

use super::marker_search::{LEAST_SHARE, LONG_PASSAGE, PeculiarText, completed};
use super::marker_trial::Trial;
use super::markers::{Markers, quoted};
use super::rule::Rule;
use crate::Price;

/// Taking any common text out costs a little. A fall matters from this much of one label's recall.
const LEAST_FALL: f64 = 0.1;
/// A topic has many words of its own, and a model that is denied some learns from the others. A few
/// such words are markers after all if they decide a label, or a model is much worse without them.
const MOST_VARYING_MARKERS: usize = 3;
const LEAST_FALL_IF_VARYING: f64 = 0.3;
/// Luck, or a label's own easier mail, gives less of a lead than this.
const LEAST_TRACE: f64 = 0.2;

/// What the text that is peculiar to a label turned out to be.
pub(crate) struct TellingText {
    /// All that may be a marker, whether or not it matters.
    pub(crate) possible: Option<Markers>,
    pub(crate) leak: Option<MarkerLeak>,
    /// What one label's mail is about. The strongest comes first.
    pub(crate) topic_words: Vec<Rule>,
}

/// Markers that matter.
pub(crate) struct MarkerLeak {
    pub(crate) markers: Markers,
    /// What they add to a score.
    pub(crate) price: Price,
    /// Whether a model can still tell which mail had them, once they are removed.
    pub(crate) leaves_a_trace: bool,
}

impl TellingText {
    pub(crate) fn find(dataset: &Dataset) -> TellingText {
        let PeculiarText { steady, varying } = PeculiarText::find(dataset);
        let of_each_label = varying.iter().counts_by(|rule| rule.tally.class);
        // The others are a topic's words.
        let few =
            varying.iter().filter(|rule| of_each_label[&rule.tally.class] <= MOST_VARYING_MARKERS);
        let possible = Markers::of(steady.iter().chain(few));
        let leak = possible.as_ref().and_then(|possible| that_matter(dataset, possible, &steady));
        let is_topic =
            |word: &Rule| leak.as_ref().is_none_or(|leak| !leak.markers.include(&word.condition));
        let named = |word: Rule| Rule { condition: quoted(&word.condition), ..word };
        let topic_words = varying.into_iter().filter(is_topic).map(named).collect();
        TellingText { possible, leak, topic_words }
    }
}

/// The fewest of the `possible` markers that account for what they add to a score. One that decides a
/// label by itself always matters, however easy the rest of the mail is.
fn that_matter(dataset: &Dataset, possible: &Markers, steady: &[Rule]) -> Option<MarkerLeak> {
    let is_decisive = possible.found[0].tally.is_shortcut();
    let trial = Trial::new(dataset)?;
    // Mostly the unmarked mail is judged well too, which saves all the training below.
    if !is_decisive && trial.most_lead_of_marked(possible).is_some_and(|lead| lead < LEAST_FALL) {
        return None;
    }
    let as_it_is = trial.as_it_is();
    let all = completed(dataset, possible)?;
    let steady = Markers::of(steady).and_then(|steady| completed(dataset, &steady));
    let markers = if varying_ones_matter(&trial, &all, steady.as_ref())? { all } else { steady? };
    let without = trial.retrained_without(&markers)?;
    let price = Price::of_verdicts(&as_it_is, &without);
    let falls = price.exceeds_noise && trial.fall(&as_it_is, &without) >= LEAST_FALL;
    let leaves_a_trace =
        trial.lead_of_marked(&markers, &without).is_some_and(|lead| lead >= LEAST_TRACE);
    (is_decisive || falls || leaves_a_trace).then(|| MarkerLeak {
        markers: fewest(&trial, markers, &without),
        price,
        leaves_a_trace,
    })
}

/// Whether the markers that are in `all` and not in `steady` do more than a topic's words would.
fn varying_ones_matter(trial: &Trial, all: &Markers, steady: Option<&Markers>) -> Option<bool> {
    let is_varying = |rule: &&Rule| steady.is_none_or(|steady| !steady.include(&rule.condition));
    let varying = all.found.iter().filter(is_varying).collect_vec();
    if varying.is_empty() {
        return Some(false);
    }
    let with_them = match steady {
        Some(steady) => trial.retrained_without(steady)?,
        None => trial.as_it_is(),
    };
    let fall = trial.fall(&with_them, &trial.retrained_without(all)?);
    Some(fall >= LEAST_FALL_IF_VARYING || varying.iter().any(|rule| rule.tally.is_shortcut()))
}

/// A label's own stock phrases are among the `markers` too, and should stay in the mail. So the surest
/// ones are tried first, until the score is as low as it is `without_any`.
fn fewest(trial: &Trial, markers: Markers, without_any: &[bool]) -> Markers {
    let only =
        |keep: &dyn Fn(&Rule) -> bool| Markers::of(markers.found.iter().filter(|rule| keep(rule)));
    let is_common = |rule: &Rule| rule.tally.recall() >= LEAST_SHARE;
    let fewer = [
        only(&|rule| rule.condition == markers.found[0].condition || rule.tally.is_shortcut()),
        only(&is_common),
        // Where the labels differ in nothing else, a short passage is no stock phrase.
        only(&|rule| is_common(rule) || rule.condition.len() >= LONG_PASSAGE)
            .filter(|_| trial.is_better_than_chance(without_any)),
    ];
    let is_enough = |fewer: &Markers| {
        let without = trial.retrained_without(fewer);
        without.is_some_and(|without| trial.fall(&without, without_any) < LEAST_FALL / 2.0)
    };
    fewer.into_iter().flatten().find(is_enough).unwrap_or(markers)
}
