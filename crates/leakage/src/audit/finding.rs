use serde::Serialize;
use spamlab_advice::{Advice, Advise};

use crate::{Price, Specimen};

pub(super) const MOST_EXAMPLES: usize = 3;

/// One thing that leaks or could.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// Stable from release to release.
    pub code: &'static str,
    /// Never quotes mail.
    pub title: &'static str,
    /// How many messages, labels or shortcuts it concerns. The manual says which, by code.
    pub count: usize,
    /// What was seen. It may quote words and addresses.
    pub message: String,
    /// Why it matters.
    pub why: &'static str,
    /// What to do, ending in the command that does it where this mail allows one. It is the
    /// finding's [`Advise::advice`], worded for this system's shell.
    pub fix: String,
    /// What copies add to the accuracy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub price: Option<Price>,
    /// A few of the messages concerned.
    pub examples: Vec<Evidence>,
    #[serde(skip)]
    remedy: Advice,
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
    pub(super) fn finish(self) -> Finding {
        let Found { code, title, count, message, why, remedy, price, examples } = self;
        let fix = remedy.to_string();
        Finding { code, title, count, message, why, fix, price, examples, remedy }
    }
}

/// Its fix.
impl Advise for Finding {
    fn advice(&self) -> Advice {
        self.remedy.clone()
    }
}
