use serde::Serialize;
use spamlab_advice::{Advice, Advise};
use spamlab_splitter::Split;

use crate::{Price, Specimen};

pub(super) const MOST_EXAMPLES: usize = 3;

/// One thing that leaks or could.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// Stable from release to release.
    pub code: &'static str,
    /// Whether it is a leak.
    pub kind: Severity,
    /// Never quotes mail.
    pub title: &'static str,
    /// How many messages, labels or shortcuts it concerns. The manual says which, by code.
    pub count: usize,
    /// What was seen. It may quote words and addresses.
    pub message: String,
    /// Why it matters.
    pub why: &'static str,
    /// What to do, ending in the command that does it where this mail allows one. It is the
    /// finding's [`Advise::advice`], worded in the syntax in use.
    pub fix: String,
    /// What copies add to the accuracy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub price: Option<Price>,
    /// A few of the messages concerned.
    pub examples: Vec<Evidence>,
    #[serde(skip)]
    remedy: Advice,
}

/// How much a finding says about a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Severity {
    /// Test mail reached training.
    Leak,
    /// It may flatter a score. A person has to judge.
    Risk,
    /// It is no leak, but is worth knowing.
    Note,
}

/// Messages that show a finding.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Evidence {
    /// What to see in them.
    pub detail: String,
    /// One message, or a pair.
    pub messages: Vec<Specimen>,
}

/// A finding as a check reports it, before its remedy has a place to write to.
pub(super) struct Found {
    pub(super) code: &'static str,
    pub(super) title: &'static str,
    pub(super) count: usize,
    pub(super) message: String,
    pub(super) why: &'static str,
    pub(super) remedy: Advice,
    pub(super) price: Option<Price>,
    pub(super) examples: Vec<Evidence>,
}

impl Found {
    pub(super) fn finish(self, split: Option<&Split>) -> Finding {
        let Found { code, title, count, message, why, remedy, price, examples } = self;
        let fix = remedy.to_string();
        let kind = match code {
            "copies-across-split" | "oversampling"
                if split.is_some_and(|split| !split.is_in_time_order()) =>
            {
                Severity::Leak
            }
            "exact-copies" | "near-copies" if split.is_some() => Severity::Note,
            "conflicting-labels"
            | "label-shares-differ"
            | "too-few-messages"
            | "doubtful-labels" => Severity::Note,
            _ => Severity::Risk,
        };
        Finding { code, kind, title, count, message, why, fix, price, examples, remedy }
    }
}

/// Its fix.
impl Advise for Finding {
    fn advice(&self) -> Advice {
        self.remedy.clone()
    }
}
