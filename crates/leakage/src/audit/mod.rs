//! Looks for leaks in a corpus, or across a split that any tool made.

mod balance;
mod conflicts;
mod context;
mod copies;
mod doubts;
mod finding;
mod outputs;
mod oversampling;
mod pairs;
mod ranking;
mod relatives;
mod senders;
mod shortcuts;
mod time;
mod verdict;

use std::collections::BTreeMap;

use context::Context;
pub use context::NO_LABEL;
pub use finding::{Evidence, Finding, Severity};
use itertools::chain;
pub use pairs::MarkedPair;
use serde::Serialize;
use spamlab_classifier::Classifier;
use spamlab_common::Step;
use spamlab_corpus::{Fingerprint, Label, Message};
use spamlab_evaluator::{Recipe, Standing};
use spamlab_splitter::{Dataset, Split};
pub use verdict::LeakCount;

use crate::Oversampling;

/// What an audit found.
#[derive(Debug, Serialize)]
pub struct Audit {
    /// Whether a score on this split would be held out, doubtful or leaked.
    pub standing: Standing,
    /// A few sentences that could be pasted into a review.
    pub verdict: String,
    /// How many were audited, both sides of a split together.
    pub messages: usize,
    /// The fingerprint of all of them.
    pub fingerprint: Fingerprint,
    /// The fingerprint of which are on which side. `None` unless a split was audited.
    pub split_fingerprint: Option<Fingerprint>,
    /// The similarity from which messages counted as near copies.
    pub similarity: f64,
    /// How many pairs of messages are near copies.
    pub near_copy_pairs: u64,
    /// How many groups of near copies there are; a message with no copy is a group of one.
    pub groups: usize,
    /// How many families there are; a message with no copy or relative is a family of one.
    pub families: usize,
    /// Test messages with a near copy in training. `None` unless a split was audited.
    pub leaked_messages: Option<usize>,
    /// The same for each label of the test side.
    pub leaked_per_label: BTreeMap<Label, LeakCount>,
    /// What inflates the score most comes first.
    pub findings: Vec<Finding>,
    /// Some of the pairs across the split, or in the corpus.
    #[serde(skip)]
    pub pairs: Vec<MarkedPair>,
    /// By row, how strongly the other mail suggests another label. Empty unless labels were checked,
    /// and a test side without labels has none.
    #[serde(skip)]
    pub doubts: Vec<f64>,
}

impl Audit {
    /// Audits `dataset`, or across a `split` of it. `recipe` measures what copies add to the score. The fixes keep the mail and the settings of
    /// `request`, and write to no name that `exists`.
    pub fn run(
        dataset: &Dataset,
        split: Option<&Split>,
        recipe: &Recipe<Classifier>,
        seed: u64,
        check_labels: bool,
        request: &Step,
        exists: &dyn Fn(&str) -> bool,
    ) -> Audit {
        let stage =
            |name, step| dataset.progress().stage(name, step, 3 + usize::from(check_labels));
        stage("finding near copies", 1);
        dataset.families();
        stage("counting pairs of copies", 2);
        let pairs = dataset.pairs();
        let near_copy_pairs = pairs.count();
        stage("looking for leaks", 3);
        let training = split.and_then(training_if_test_has_no_labels);
        let labelled = training.as_ref().unwrap_or(dataset);
        let is_oversampled = Oversampling::find(labelled, None).is_some();
        let cx = Context { dataset, split, labelled, is_oversampled, recipe, seed, request };
        let mut findings =
            if cx.has_all_labels() { check(&cx) } else { check_without_test_labels(&cx) };
        let (doubted, doubts) = check_labels
            .then(|| {
                stage("checking the labels", 4);
                doubts::check(&Context { dataset: labelled, ..cx })
            })
            .unzip();
        ranking::worst_first(&mut findings);
        findings.extend(doubted);
        outputs::make_distinct(&mut findings, exists);
        let leaked_per_label = split.map(verdict::leaks_per_label).unwrap_or_default();
        let by_copies = split.map_or(Standing::Unchecked, |split| {
            Standing::of_split(split.leaked_messages(), split.is_in_time_order())
        });
        let has_risks = findings.iter().any(Finding::casts_doubt);
        Audit {
            standing: by_copies.with_risks(has_risks),
            verdict: verdict::verdict(&cx, &leaked_per_label, &findings),
            split_fingerprint: split.map(Split::fingerprint),
            leaked_per_label,
            pairs: pairs::to_browse(dataset, split, &pairs),
            doubts: doubts.unwrap_or_default(),
            messages: dataset.size(),
            fingerprint: dataset.corpus().fingerprint(),
            similarity: dataset.settings().similarity.into(),
            near_copy_pairs,
            groups: dataset.groups().count(),
            families: dataset.families().count(),
            leaked_messages: split.map(Split::leaked_messages),
            findings,
        }
    }
}

fn check(cx: &Context) -> Vec<Finding> {
    let findings = chain!(
        copies::across(cx),
        copies::within_corpus(cx),
        oversampling::check(cx),
        relatives::across(cx),
        conflicts::check(cx),
        senders::check(cx),
        time::future(cx),
        time::periods(cx),
        shortcuts::check(cx),
        balance::shares(cx),
        balance::too_few(cx),
    );
    findings.collect()
}

fn training_if_test_has_no_labels(split: &Split) -> Option<Dataset> {
    let has_none =
        |message: &Message| message.label.as_ref().is_some_and(|own| own.as_str() == NO_LABEL);
    if !split.test.messages().all(has_none) {
        return None;
    }
    let dataset = split.dataset();
    Dataset::of(dataset.messages()[..split.train.len()].to_vec(), dataset.settings()).ok()
}

/// What crosses the split needs no labels. The rest is checked on the training side, as a corpus.
fn check_without_test_labels(cx: &Context) -> Vec<Finding> {
    let training = &Context { dataset: cx.labelled, split: None, ..*cx };
    chain!(copies::across(cx), time::future(cx), senders::check(cx), check(training)).collect()
}
