use serde::Serialize;
use spamlab_common::Advice;

use crate::risks::LEAST_FALL_IN_ACCURACY;
use crate::{Price, Specimen};

pub(super) const MOST_EXAMPLES: usize = 3;

/// One thing that leaks or could.
#[derive(Debug, Serialize)]
pub struct Finding {
    /// Stable from release to release.
    pub code: &'static str,
    /// Whether it is a leak.
    pub kind: Severity,
    /// Never quotes mail.
    pub title: &'static str,
    /// How many messages, labels or shortcuts it concerns. The manual says which, by code.
    pub count: usize,
    /// What was seen.
    pub message: String,
    /// Whether `message` may hold words or addresses from the mail, so that redaction must remove it.
    #[serde(skip)]
    pub quotes_mail: bool,
    /// Why it matters.
    pub why: &'static str,
    /// What to do. It ends in the command that does it, where this mail allows one.
    pub fix: Advice,
    /// What it adds to the accuracy, where that was measured.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub price: Option<Price>,
    /// A few of the messages concerned.
    pub examples: Vec<Evidence>,
    /// What it is about, where that changes how it is shown.
    #[serde(skip)]
    pub topic: Topic,
}

impl Finding {
    /// Whether it makes a score doubtful: it is a risk to the text itself, and not known to be
    /// worth nothing.
    pub fn casts_doubt(&self) -> bool {
        let is_about_text = matches!(self.topic, Topic::Inflation | Topic::Oversampling);
        let is_harmless = |price: Price| !price.exceeds_noise || price.gap < LEAST_FALL_IN_ACCURACY;
        self.kind == Severity::Risk && is_about_text && !self.price.is_some_and(is_harmless)
    }
}

/// What a finding is about, which decides how it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// The audit's verdict counts these.
    Copies,
    /// The verdict gives it a sentence.
    Oversampling,
    /// Something else that inflates the score of a model that reads only the text.
    Inflation,
    /// The user asked for it, so all its examples are shown.
    WrongLabels,
    /// If it is a risk, the verdict lists its title.
    Other,
}

/// How much a finding says about a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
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
#[derive(Debug, Serialize)]
pub struct Evidence {
    /// What to look for in them.
    pub detail: String,
    /// One message, or a pair.
    pub messages: Vec<Specimen>,
}
