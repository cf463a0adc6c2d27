use spamlab_advice::Advice;
use spamlab_classifier::Effort;

use super::lab::{Lab, Outcome};
use crate::unsupported::Unsupported;

/// What the plainest experiments are scored on.
pub(super) const ALL_MAIL: &str = "all of the mail";

/// An experiment before it is run. `Experiment` says what each field means.
pub(super) struct Design {
    pub(super) name: &'static str,
    pub(super) title: &'static str,
    pub(super) published: Option<&'static str>,
    pub(super) measure: &'static str,
    pub(super) scored_on: &'static str,
    pub(super) mistake: &'static str,
    pub(super) remedy: fn() -> Advice,
    pub(super) why: &'static str,
    /// Whether it starts from [`Lab::separated`], which the first such experiment waits for.
    pub(super) uses_separated_folds: bool,
    /// About how long it takes, those folds aside.
    pub(super) effort: fn(Effort) -> f64,
    pub(super) run: fn(&Lab) -> Result<Outcome, Unsupported>,
}
