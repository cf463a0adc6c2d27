//! The weights as the model file holds them: only the slots that training met.

use std::borrow::Cow;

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
pub(crate) struct Weights<'a> {
    /// As [`Known::gaps`] writes them.
    #[serde(borrow)]
    gaps: Cow<'a, [u8]>,
    /// The slots' importance, then each plane's weights, as little-endian `f32`.
    #[serde(borrow)]
    numbers: Cow<'a, [u8]>,
    biases: Vec<f32>,
}

impl Linear {
    pub(crate) fn weights(&self) -> Weights<'static> {
        let met: Vec<(Slot, usize)> = (0..self.hashing.slots() as Slot)
            .filter_map(|slot| Some((slot, self.place(slot)?)))
            .filter(|&(_, place)| self.importance[place] > 0.0)
            .collect();
        let tables =
            [&self.importance].into_iter().chain(self.planes.iter().map(|plane| &plane.weights));
        let numbers = tables.flat_map(|table| met.iter().map(|&(_, place)| table[place]));
        Weights {
            gaps: Known::gaps(met.iter().map(|&(slot, _)| slot)).into(),
            numbers: numbers.flat_map(f32::to_le_bytes).collect(),
            biases: self.planes.iter().map(|plane| plane.bias).collect(),
        }
    }

    /// `None` if they could not have come from fitting that many classes.
    pub(crate) fn from_weights(stored: &Weights, classes: usize) -> Option<Linear> {
        let hashing = Hashing::for_classes(classes);
        let known = Known::from_gaps(&stored.gaps, hashing.slots())?;
        let (table_bytes, mut rest) = (known.count() * size_of::<f32>(), &*stored.numbers);
        let mut next_table = |least: f32| {
            let bytes = rest.split_off(..table_bytes)?.as_chunks().0;
            let table: Vec<f32> = bytes.iter().copied().map(f32::from_le_bytes).collect();
            table.iter().all(|value| (least..=LARGEST).contains(value)).then_some(table)
        };
        let importance = next_table(LEAST_IMPORTANCE)?;
        let plane = |&bias: &f32| {
            (bias.abs() <= LARGEST).then_some(Plane { weights: next_table(-LARGEST)?, bias })
        };
        let planes: Vec<Plane> = stored.biases.iter().map(plane).collect::<Option<_>>()?;
        (rest.is_empty() && planes.len() == planes_for(classes)).then_some(Linear {
            hashing,
            known: Some(known),
            importance,
            planes,
            classes,
        })
    }
}
