//! The weights as the model file holds them: only the slots seen in training.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use spamlab_splitter::Seen;

use super::Linear;
use super::features::{Hashing, Slot};
use super::known::Known;
use super::plane::{Plane, has_many_labels, planes_for};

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
    /// For each sparse plane, the gaps between the slots where it has a weight. Empty if the planes
    /// are dense. Stored separately, after the main content.
    #[serde(skip)]
    pub(crate) plane_gaps: Vec<Vec<u8>>,
}

impl Linear {
    pub(crate) fn weights(&self) -> Weights<'static> {
        let met: Vec<(Slot, usize)> = (0..self.hashing.slots() as Slot)
            .filter_map(|slot| Some((slot, self.place(slot)?)))
            .filter(|&(_, place)| self.importance[place] > 0.0)
            .collect();
        let where_met = |table: &[f32]| Vec::from_iter(met.iter().map(|&(_, place)| table[place]));
        let (mut numbers, mut plane_gaps) = (where_met(&self.importance), Vec::new());
        for plane in &self.planes {
            let mut weights = where_met(&plane.weights);
            if has_many_labels(self.classes) {
                let places = (0..).zip(&weights).filter(|&(_, &weight)| weight != 0.0);
                plane_gaps.push(Known::gaps(places.map(|(place, _)| place)));
                weights.retain(|&weight| weight != 0.0);
            }
            numbers.extend(weights);
        }
        Weights {
            gaps: Known::gaps(met.iter().map(|&(slot, _)| slot)).into(),
            numbers: numbers.into_iter().flat_map(f32::to_le_bytes).collect(),
            biases: self.planes.iter().map(|plane| plane.bias).collect(),
            plane_gaps,
        }
    }

    /// `None` if they could not have come from fitting what was `seen`.
    pub(crate) fn from_weights(stored: &Weights, seen: &Seen) -> Option<Linear> {
        let classes = seen.labels().len();
        // Before format 3 no n-gram of the headers is known, so they change no verdict.
        let hashing = Hashing::new(classes, seen.settings().headers);
        let known = Known::from_gaps(&stored.gaps, hashing.slots())?;
        let (places, mut rest) = (known.count(), &*stored.numbers);
        let mut next_numbers = |count: usize, least: f32| {
            let bytes = rest.split_off(..count * size_of::<f32>())?.as_chunks().0;
            let table: Vec<f32> = bytes.iter().copied().map(f32::from_le_bytes).collect();
            // Counting vectorises, so it is quicker than stopping at the first bad value.
            let is_sound = |value: &&f32| (least..=LARGEST).contains(value);
            (table.iter().filter(is_sound).count() == count).then_some(table)
        };
        let importance = next_numbers(places, LEAST_IMPORTANCE)?;
        let plane = |number: usize| {
            let weights = match stored.plane_gaps.get(number) {
                None => next_numbers(places, -LARGEST)?,
                Some(gaps) => {
                    let own = Known::from_gaps(gaps, places.next_multiple_of(64))?;
                    let weights = next_numbers(own.count(), -LARGEST)?;
                    let weight = |place| own.number(place).map_or(0.0, |at| weights[at as usize]);
                    (0..places as Slot).map(weight).collect()
                }
            };
            let bias = *stored.biases.get(number)?;
            (bias.abs() <= LARGEST).then_some(Plane { weights, bias })
        };
        let planes: Vec<Plane> = (0..planes_for(classes)).map(plane).collect::<Option<_>>()?;
        let is_complete = rest.is_empty() && planes.len() == stored.biases.len();
        is_complete.then_some(Linear { hashing, known: Some(known), importance, planes, classes })
    }
}
