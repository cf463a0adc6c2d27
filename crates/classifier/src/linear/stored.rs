//! The weights as the model file holds them: only the slots that training met.

use serde::{Deserialize, Serialize};

use super::features::{Hashing, Slot};
use super::known::Known;
use super::plane::Plane;
use super::{Linear, planes_for};

/// Far above any that fitting gives, and too small for a sum to overflow.
const LARGEST: f32 = 1e12;
const LEAST_IMPORTANCE: f32 = 1e-12;

/// Part of the model file: its fields and their order are fixed by that format's version.
#[derive(Serialize, Deserialize)]
pub(crate) struct Weights {
    /// How many slots lie between each and the one before.
    gaps: Vec<u32>,
    importance: Vec<f32>,
    /// Each plane's bias and weights.
    planes: Vec<(f32, Vec<f32>)>,
}

impl Linear {
    pub(crate) fn weights(&self) -> Weights {
        let met: Vec<(Slot, usize)> = (0..self.hashing.slots() as Slot)
            .filter_map(|slot| Some((slot, self.place(slot)?)))
            .filter(|&(_, place)| self.importance[place] > 0.0)
            .collect();
        let pick = |values: &[f32]| met.iter().map(|&(_, place)| values[place]).collect();
        let mut next = 0;
        let gap = |&(slot, _): &(Slot, usize)| slot - std::mem::replace(&mut next, slot + 1);
        Weights {
            gaps: met.iter().map(gap).collect(),
            importance: pick(&self.importance),
            planes: self.planes.iter().map(|plane| (plane.bias, pick(&plane.weights))).collect(),
        }
    }

    /// `None` if they could not have come from fitting that many classes.
    pub(crate) fn from_weights(stored: Weights, classes: usize) -> Option<Linear> {
        let Weights { gaps, importance, planes } = stored;
        let hashing = Hashing::for_classes(classes);
        let all_within = |values: &[f32], least: f32| {
            values.len() == gaps.len()
                && values.iter().all(|value| (least..=LARGEST).contains(value))
        };
        let is_plausible = all_within(&importance, LEAST_IMPORTANCE)
            && planes.len() == planes_for(classes)
            && planes
                .iter()
                .all(|(bias, weights)| bias.abs() <= LARGEST && all_within(weights, -LARGEST));
        let known = Some(Known::from_gaps(&gaps, hashing.slots())?);
        let planes = planes.into_iter().map(|(bias, weights)| Plane { weights, bias }).collect();
        is_plausible.then_some(Linear { hashing, known, importance, planes, classes })
    }
}
