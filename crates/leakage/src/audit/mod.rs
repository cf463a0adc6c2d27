//! Looks for leaks in a corpus, or across a split that any tool made.

mod balance;
mod conflicts;
mod copies;
mod senders;
mod shortcuts;
mod time;

use serde::Serialize;
use spamlab_classifier::Classifier;
use spamlab_corpus::Fingerprint;
use spamlab_evaluator::Recipe;
use spamlab_splitter::{Dataset, Split};

use crate::{Price, Specimen};

const MOST_EXAMPLES: usize = 3;

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Corpus(&'a Dataset),
    Split(&'a Split),
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Audit {
    pub messages: usize,
    pub fingerprint: Fingerprint,
    pub similarity: f64,
    pub near_copy_pairs: u64,
    /// Of near copies; a message with no copy is a group of one.
    pub groups: usize,
    /// Test messages with a near copy in training. `None` unless a split was audited.
    pub leaked_messages: Option<usize>,
    pub findings: Vec<Finding>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// Stable from release to release.
    pub code: &'static str,
    /// Never quotes mail.
    pub title: &'static str,
    pub count: usize,
    /// What was seen. It may quote words and addresses.
    pub message: String,
    pub why: &'static str,
    /// What to do, ending in the command that does it.
    pub fix: String,
    /// What copies add to the accuracy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub price: Option<Price>,
    pub examples: Vec<Evidence>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Evidence {
    pub detail: String,
    pub messages: Vec<Specimen>,
}

/// What every check needs.
struct Scene<'a> {
    dataset: &'a Dataset,
    split: Option<&'a Split>,
    recipe: &'a Recipe<Classifier>,
    seed: u64,
    /// The mail, as a command line would name it.
    corpus: &'a str,
}

impl Audit {
    /// `recipe` is what copies are priced with. `corpus` names the mail in the suggested commands.
    pub fn of(subject: Subject, recipe: &Recipe<Classifier>, seed: u64, corpus: &str) -> Audit {
        let (dataset, split) = match subject {
            Subject::Corpus(dataset) => (dataset, None),
            Subject::Split(split) => (split.train.dataset(), Some(split)),
        };
        let scene = Scene { dataset, split, recipe, seed, corpus };
        let checks = [
            copies::check,
            conflicts::check,
            senders::check,
            time::check,
            shortcuts::check,
            balance::check,
        ];
        Audit {
            messages: dataset.messages().len(),
            fingerprint: dataset.corpus().fingerprint(),
            similarity: dataset.settings().similarity.into(),
            near_copy_pairs: dataset.pairs().count(),
            groups: dataset.groups().count(),
            leaked_messages: split.map(Split::leaked_messages),
            findings: checks.iter().flat_map(|check| check(&scene)).collect(),
        }
    }
}

impl Scene<'_> {
    fn evidence(&self, detail: String, rows: impl IntoIterator<Item = usize>) -> Evidence {
        Evidence {
            detail,
            messages: rows.into_iter().map(|row| Specimen::at(self.dataset, row)).collect(),
        }
    }

    fn class(&self, row: usize) -> usize {
        self.dataset.corpus().classes()[row]
    }

    /// A remedy that ends in splitting afresh.
    fn resplit(&self, advice: &str, by: &str) -> String {
        format!("{advice}: spamlab split {} -o clean --by {by}", self.corpus)
    }
}
