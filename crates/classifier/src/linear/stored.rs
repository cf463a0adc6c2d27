//! The weights as the model file holds them: only the slots that training met.

use serde::{Deserialize, Serialize};

use super::Linear;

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
        let slots: Vec<usize> =
            (0..self.importance.len()).filter(|&slot| self.importance[slot] > 0.0).collect();
        let pick = |values: &[f32]| slots.iter().map(|&slot| values[slot]).collect();
        let mut next = 0;
        let gap = |&slot: &usize| (slot - std::mem::replace(&mut next, slot + 1)) as u32;
        Weights {
            gaps: slots.iter().map(gap).collect(),
            importance: pick(&self.importance),
            planes: self.planes.iter().map(|plane| (plane.bias, pick(&plane.weights))).collect(),
        }
    }

    /// `None` if they could not have come from fitting that many classes.
    pub(crate) fn from_weights(stored: &Weights, classes: usize) -> Option<Linear> {
        let spread = |values: &[f32], into: &mut [f32]| {
            let mut next = 0_usize;
            for (&gap, &value) in stored.gaps.iter().zip(values) {
                next = next.checked_add(gap as usize)?;
                *into.get_mut(next)? = Some(value).filter(|value| value.abs() <= LARGEST)?;
                next += 1;
            }
            (values.len() == stored.gaps.len()).then_some(())
        };
        let mut linear = Linear::new(classes);
        spread(&stored.importance, &mut linear.importance)?;
        for (plane, (bias, weights)) in linear.planes.iter_mut().zip(&stored.planes) {
            plane.bias = Some(*bias).filter(|bias| bias.abs() <= LARGEST)?;
            spread(weights, &mut plane.weights)?;
        }
        let important = stored.importance.iter().all(|&value| value >= LEAST_IMPORTANCE);
        (important && stored.planes.len() == linear.planes.len()).then_some(linear)
    }
}
