use std::ops::Deref;

use serde::Serialize;
use spamlab_evaluator::{Answers, Claims, Report};
use spamlab_report::Setup;
use spamlab_report::html::{self, Verdicts};

use crate::Verdict;

/// One classifier's scores. As JSON it is what the command prints.
#[derive(Serialize)]
pub struct Evaluation {
    /// What was scored, and how.
    #[serde(flatten)]
    pub setup: Setup,
    /// The measures, whether any message leaked, and the warnings.
    #[serde(flatten)]
    pub report: Report,
    #[serde(skip)]
    pub(crate) basis: Basis,
}

/// Honest or leaky; its report says which.
pub(crate) type Scored = Box<dyn Deref<Target = Answers> + Send + Sync>;

/// What a report was computed from.
pub(crate) enum Basis {
    Ours(Scored),
    Theirs(Claims),
    Counts,
}

impl Basis {
    pub(crate) fn to_browse(&self) -> Option<Verdicts<'_>> {
        match self {
            Basis::Ours(answers) => Some(Verdicts::Answers(answers)),
            Basis::Theirs(claims) => Some(Verdicts::Claims(claims)),
            Basis::Counts => None,
        }
    }
}

impl Evaluation {
    /// The verdict on each message, in the order of the input. There are none where another
    /// tool's predictions were scored.
    pub fn verdicts(&self) -> Vec<Verdict<'_>> {
        match &self.basis {
            Basis::Ours(answers) => Verdict::all(answers),
            _ => Vec::new(),
        }
    }

    /// The report as one offline web page.
    pub fn page(&self, options: &html::Options) -> String {
        html::report(&self.report, &self.setup, self.basis.to_browse(), options)
    }
}
