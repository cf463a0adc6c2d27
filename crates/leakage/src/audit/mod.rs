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
mod senders;
mod shortcuts;
mod time;
mod verdict;

use std::collections::BTreeMap;

use context::Context;
use finding::Found;
pub use finding::{Evidence, Finding, Severity};
pub use pairs::MarkedPair;
use serde::Serialize;
use spamlab_advice::{Step, Task};
use spamlab_classifier::{Classifier, Effort};
use spamlab_corpus::{Fingerprint, Label, Message};
use spamlab_evaluator::Recipe;
use spamlab_splitter::{Dataset, Split};
pub use verdict::LeakCount;

use crate::datasets::dataset_of;

/// The label to give every message of a test side that has none, so that it can be audited.
pub const NO_LABEL: &str = "unlabelled";

/// What is audited.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// Mail that is not yet split.
    Corpus(&'a Dataset),
    /// A training and a test side.
    Split(&'a Split),
}

/// What an audit found.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// A few sentences that could be pasted into a review.
    pub verdict: String,
    /// How many were audited, both sides of a split together.
    pub messages: usize,
    /// The fingerprint of all of them.
    pub fingerprint: Fingerprint,
    /// Of which are on which side. `None` unless a split was audited.
    pub split_fingerprint: Option<Fingerprint>,
    /// The similarity from which messages counted as near copies.
    pub similarity: f64,
    /// How many pairs of messages are near copies.
    pub near_copy_pairs: u64,
    /// Of near copies; a message with no copy is a group of one.
    pub groups: usize,
    /// Test messages with a near copy in training. `None` unless a split was audited.
    pub leaked_messages: Option<usize>,
    /// The same for each label of the test side.
    pub leaked_per_label: BTreeMap<Label, LeakCount>,
    /// Copies first.
    pub findings: Vec<Finding>,
    /// Some of the pairs across the split, or in the corpus.
    #[serde(skip)]
    pub pairs: Vec<MarkedPair>,
    /// By row, how far the other mail speaks against its label. Empty unless labels were checked,
    /// and a test side without labels has none.
    #[serde(skip)]
    pub doubts: Vec<f64>,
}

impl Audit {
    /// `recipe` is what copies are priced with. The fixes keep the mail and the settings of
    /// `request`, and write to no name that `exists`.
    pub fn run(
        subject: Subject,
        recipe: &Recipe<Classifier>,
        seed: u64,
        check_labels: bool,
        request: &Step,
        exists: &dyn Fn(&str) -> bool,
    ) -> Audit {
        let (dataset, split) = match subject {
            Subject::Corpus(dataset) => (dataset, None),
            Subject::Split(split) => (split.dataset(), Some(split)),
        };
        let effort = Effort::of(Some(recipe.learner), dataset);
        let checking = copies::effort(split.is_some(), effort);
        let doubting = if check_labels { doubts::effort(dataset) } else { 0.0 };
        let job = dataset.job("auditing", 2.0 * effort.groups() + checking + doubting);
        job.step(effort.groups());
        dataset.groups();
        job.step(checking);
        let training = split.and_then(training_if_test_has_no_labels);
        let labelled = training.as_ref().unwrap_or(dataset);
        let is_oversampled = oversampling::oversampled(labelled, None).is_some();
        let cx = Context { dataset, split, labelled, is_oversampled, recipe, seed, request };
        let mut found =
            if cx.has_all_labels() { check(&cx) } else { check_without_test_labels(&cx) };
        job.step(doubting);
        let (doubted, doubts) =
            check_labels.then(|| doubts::check(&Context { dataset: labelled, ..cx })).unzip();
        found.extend(doubted);
        outputs::make_distinct(&mut found, exists);
        let findings: Vec<Finding> = found.into_iter().map(|one| one.finish(split)).collect();
        job.step(effort.groups());
        let pairs = dataset.pairs();
        let leaked_per_label =
            split.map(|split| verdict::leaks_per_label(&cx, split)).unwrap_or_default();
        Audit {
            verdict: verdict::verdict(&cx, &leaked_per_label, &findings),
            split_fingerprint: split.map(Split::fingerprint),
            leaked_per_label,
            pairs: pairs::to_browse(dataset, split, &pairs),
            doubts: doubts.unwrap_or_default(),
            messages: dataset.messages().len(),
            fingerprint: dataset.corpus().fingerprint(),
            similarity: dataset.settings().similarity.into(),
            near_copy_pairs: pairs.count(),
            groups: dataset.groups().count(),
            leaked_messages: split.map(Split::leaked_messages),
            findings,
        }
    }

    /// As [`Audit::run`], with `corpus` as typed in the suggested commands.
    #[deprecated(note = "its fixes forget the settings. Use `Audit::run`, or `spamlab::audit`")]
    pub fn of(subject: Subject, recipe: &Recipe<Classifier>, seed: u64, corpus: &str) -> Audit {
        let request = Step::new(Task::Audit).on(["CORPUS"]);
        let mut audit = Audit::run(subject, recipe, seed, false, &request, &|_| false);
        for finding in &mut audit.findings {
            finding.fix = finding.fix.replacen("CORPUS", corpus, 1);
        }
        audit
    }
}

fn check(cx: &Context) -> Vec<Found> {
    let checks = [
        copies::check,
        oversampling::check,
        conflicts::check,
        senders::check,
        time::check,
        shortcuts::check,
        balance::check,
    ];
    let mut found: Vec<Found> = checks.iter().flat_map(|check| check(cx)).collect();
    // Keeping oversampled copies together would leave the mix of labels as false as it is.
    if let Some(remedy) =
        found.iter().find(|one| one.code == "oversampling").map(|one| one.remedy.clone())
    {
        found
            .iter_mut()
            .filter(|one| one.code == "copies-across-split")
            .for_each(|one| one.remedy = remedy.clone());
    }
    found
}

fn training_if_test_has_no_labels(split: &Split) -> Option<Dataset> {
    let has_none =
        |message: &Message| message.label.as_ref().is_some_and(|own| own.as_str() == NO_LABEL);
    let training = || {
        dataset_of(
            split.dataset().messages()[..split.train.len()].to_vec(),
            split.dataset().settings(),
        )
        .ok()
    };
    split.test.messages().all(has_none).then(training)?
}

/// What crosses the split needs no labels. The rest is checked on the training side, as a corpus.
fn check_without_test_labels(cx: &Context) -> Vec<Found> {
    let across =
        cx.split.into_iter().flat_map(|split| [copies::across(cx, split), time::future(cx, split)]);
    let mut found: Vec<Found> = across.flatten().chain(senders::check(cx)).collect();
    found.extend(check(&Context { dataset: cx.labelled, split: None, ..*cx }));
    found
}
