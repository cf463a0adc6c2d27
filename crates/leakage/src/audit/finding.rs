use serde::Serialize;
use spamlab_common::Advice;
use spamlab_evaluator::Code;
use ts_rs::TS;

use crate::{Price, Specimen};

pub(super) const MOST_EXAMPLES: usize = 3;

/// One thing that leaks or could.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Finding {
    /// Its cause.
    pub code: Code,
    /// Whether it is a leak.
    pub kind: Severity,
    /// Never quotes mail.
    pub title: &'static str,
    /// How many messages, labels or shortcuts it concerns. The manual says which, by code.
    pub count: usize,
    /// What was seen.
    pub message: Advice,
    /// Why it matters.
    pub why: &'static str,
    /// What to do. It ends in the command that does it, where this mail allows one.
    pub fix: Advice,
    /// What it adds to the accuracy, where that was measured.
    #[serde(skip_serializing_if = "Option::is_none", default)]
    pub price: Option<Price>,
    /// A few of the messages concerned.
    pub examples: Vec<Evidence>,
}

impl Finding {
    /// Whether it makes a score doubtful: it is a risk to a model that reads only the text.
    pub(super) fn casts_doubt(&self) -> bool {
        self.kind == Severity::Risk
            && (self.is_shortcut_in_text() || self.code == Code::Oversampling)
    }

    pub(super) fn is_about_copies(&self) -> bool {
        matches!(self.code, Code::CopiesAcrossSplit | Code::ExactCopies | Code::NearCopies)
    }

    /// Whether it is something other than copies that helps a model which reads only the text.
    pub(super) fn is_shortcut_in_text(&self) -> bool {
        matches!(self.code, Code::RelativesAcrossSplit | Code::ShortcutWord | Code::ShortcutForm)
    }
}

/// How much a finding says about a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// Test mail reached training.
    Leak,
    /// It may inflate a score. A person has to judge.
    Risk,
    /// It inflates no score, but is worth knowing.
    Note,
}

/// Example messages for a finding.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Evidence {
    /// What to look for in them.
    pub detail: String,
    /// One message, or a pair.
    pub messages: Vec<Specimen>,
}
