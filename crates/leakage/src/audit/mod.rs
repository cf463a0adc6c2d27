//! Looks for leaks in a corpus, or across a split that any tool made.

mod balance;
mod conflicts;
mod context;
mod copies;
mod finding;
mod outputs;
mod senders;
mod shortcuts;
mod time;

use context::Context;
use finding::Found;
pub use finding::{Evidence, Finding};
use serde::Serialize;
use spamlab_advice::{Step, Task};
use spamlab_classifier::Classifier;
use spamlab_corpus::Fingerprint;
use spamlab_evaluator::Recipe;
use spamlab_splitter::{Dataset, Split};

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
    /// How many were audited, both sides of a split together.
    pub messages: usize,
    /// The fingerprint of all of them.
    pub fingerprint: Fingerprint,
    /// The similarity from which messages counted as near copies.
    pub similarity: f64,
    /// How many pairs of messages are near copies.
    pub near_copy_pairs: u64,
    /// Of near copies; a message with no copy is a group of one.
    pub groups: usize,
    /// Test messages with a near copy in training. `None` unless a split was audited.
    pub leaked_messages: Option<usize>,
    /// Copies first.
    pub findings: Vec<Finding>,
}

impl Audit {
    /// `recipe` is what copies are priced with. The fixes keep the mail and the settings of
    /// `request`, and write to no name that `exists`.
    pub fn run(
        subject: Subject,
        recipe: &Recipe<Classifier>,
        seed: u64,
        request: &Step,
        exists: &dyn Fn(&str) -> bool,
    ) -> Audit {
        let (dataset, split) = match subject {
            Subject::Corpus(dataset) => (dataset, None),
            Subject::Split(split) => (split.dataset(), Some(split)),
        };
        let cx = Context { dataset, split, recipe, seed, request };
        let checks = [
            copies::check,
            conflicts::check,
            senders::check,
            time::check,
            shortcuts::check,
            balance::check,
        ];
        let mut found: Vec<Found> = checks.iter().flat_map(|check| check(&cx)).collect();
        outputs::make_distinct(&mut found, exists);
        Audit {
            messages: dataset.messages().len(),
            fingerprint: dataset.corpus().fingerprint(),
            similarity: dataset.settings().similarity.into(),
            near_copy_pairs: dataset.pairs().count(),
            groups: dataset.groups().count(),
            leaked_messages: split.map(Split::leaked_messages),
            findings: found.into_iter().map(Found::finish).collect(),
        }
    }

    /// As [`Audit::run`], with `corpus` as typed in the suggested commands.
    #[deprecated(note = "its fixes forget the settings. Use `Audit::run`, or `spamlab::audit`")]
    pub fn of(subject: Subject, recipe: &Recipe<Classifier>, seed: u64, corpus: &str) -> Audit {
        let request = Step::new(Task::Audit).on(["CORPUS"]);
        let mut audit = Audit::run(subject, recipe, seed, &request, &|_| false);
        for finding in &mut audit.findings {
            finding.fix = finding.fix.replacen("CORPUS", corpus, 1);
        }
        audit
    }
}
