use serde::Serialize;
use spamlab_common::Advice;
use ts_rs::TS;

use super::context::{ExperimentContext, Measurement};
use crate::unsupported::Unsupported;

/// What the simplest experiments are scored on.
pub(super) const ALL_MAIL: &str = "all of the mail that was used";

/// What an experiment does, whatever mail it is run on.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Design {
    /// Stable from release to release.
    pub name: &'static str,
    /// The mistake in a few words.
    pub title: &'static str,
    /// Its code in Kapoor and Narayanan's taxonomy, where it has one.
    pub published: Option<&'static str>,
    /// What the scores are: usually accuracy.
    pub measure: &'static str,
    /// Two gaps can be compared where this and `measure` are the same.
    pub scored_on: &'static str,
    /// What is done wrong.
    pub mistake: &'static str,
    /// How to do it right.
    #[serde(skip)]
    pub(super) remedy: fn() -> Advice,
    /// Why the mistake changes the score.
    pub why: &'static str,
    #[serde(skip)]
    pub(super) run: fn(&ExperimentContext) -> Result<Measurement, Unsupported>,
}
