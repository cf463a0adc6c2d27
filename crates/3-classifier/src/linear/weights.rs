//! What was learned, and the margins that it gives.

use super::features::{Features, Hashing};
use super::known::Known;
use super::numbers::Numbers;
use super::plane::Scales;

pub(crate) struct Linear {
    pub(super) hashing: Hashing,
    pub(super) known: Known,
    pub(super) importance: Numbers,
    /// Weights and a bias for each class, except that two classes share one plane with opposite signs.
    pub(super) planes: Vec<(Numbers, f32)>,
    pub(super) classes: usize,
    /// Of two classes, the spam. Its senders pad their mail, so its stretches are scored too.
    pub(super) spam: Option<usize>,
}

impl Linear {
    pub(super) fn scales(&self, places: &Features) -> Scales {
        Scales::of_totals(places.0.each_ref().map(|part| self.importance.sum(part)))
    }

    pub(super) fn margin(&self, plane: usize, places: &Features, scales: Scales) -> f32 {
        let (weights, bias) = &self.planes[plane];
        scales.apply(places.0.each_ref().map(|part| weights.sum(part))) + bias
    }
}
