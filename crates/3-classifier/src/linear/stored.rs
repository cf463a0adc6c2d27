//! The weights as the model file holds them.

use std::borrow::Cow;

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use spamlab_splitter::Seen;

use super::features::{Hashing, Slot};
use super::known::Known;
use super::numbers::Numbers;
use super::plane::{has_many_labels, planes_for};
use super::weights::Weights;

/// Far above any that fitting gives, and too small for a sum to overflow.
const LARGEST: f32 = 1e12;
const LEAST_IMPORTANCE: f32 = 1e-12;
/// With more gaps than one in so many slots, decoding them takes longer than reading a bit for each.
const SLOTS_FOR_EACH_GAP: usize = 32;

/// Part of the model file: its fields and their order are fixed by that format's version.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredWeights<'a> {
    /// As [`Known::gaps`] writes them.
    #[serde(borrow)]
    gaps: Cow<'a, [u8]>,
    /// The slots' importance, then each plane's weights, as [`Numbers`].
    #[serde(borrow)]
    numbers: Cow<'a, [u8]>,
    biases: Vec<f32>,
    /// For each sparse plane, the gaps between the slots where it has a weight. Empty if the planes
    /// are dense. Stored separately, after the main content.
    #[serde(skip)]
    pub(crate) plane_gaps: Vec<Vec<u8>>,
    /// Also stored separately, from format 4.
    #[serde(skip)]
    pub(crate) extras: Extras<'a>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Extras<'a> {
    /// The class whose stretches are scored.
    pub(super) spam: Option<usize>,
    /// As in [`Numbers`].
    are_short: bool,
    /// A bit for each slot, in place of the gaps. A large model has these, which need no decoding.
    #[serde(borrow)]
    bits: Cow<'a, [u8]>,
}

impl StoredWeights<'_> {
    pub(super) fn of(weights: &Weights, spam: Option<usize>) -> StoredWeights<'static> {
        let (mut numbers, mut plane_gaps) = (weights.importance.bytes.to_vec(), Vec::new());
        for (plane, _) in &weights.planes {
            if has_many_labels(weights.classes) {
                let kept = || {
                    (0..plane.count())
                        .map(|place| (place, plane.get(place)))
                        .filter(|&(_, weight)| weight != 0.0)
                };
                plane_gaps.push(Known::gaps(kept().map(|(place, _)| place)));
                numbers
                    .extend(Numbers::of(kept().map(|(_, weight)| weight), plane.are_short).bytes);
            } else {
                numbers.extend(&plane.bytes);
            }
        }
        let (known, slots) = (&weights.known, weights.hashing.slots());
        let (gaps, bits) = match known.count() > slots / SLOTS_FOR_EACH_GAP {
            true => (Vec::new(), known.bits.to_vec()),
            false => (
                Known::gaps((0..slots as Slot).filter(|&slot| known.number(slot).is_some())),
                Vec::new(),
            ),
        };
        StoredWeights {
            gaps: gaps.into(),
            numbers: numbers.into(),
            biases: weights.planes.iter().map(|&(_, bias)| bias).collect(),
            plane_gaps,
            extras: Extras { spam, are_short: weights.importance.are_short, bits: bits.into() },
        }
    }

    /// `None` if they could not have come from fitting what was `seen`. They lie in `file`.
    pub(super) fn opened(&self, seen: &Seen, file: &Bytes) -> Option<Weights> {
        let classes = seen.labels().len();
        // Before format 3 no n-gram of the headers is known, so they change no verdict.
        let hashing = Hashing::new(classes, seen.settings().headers);
        let Extras { spam, are_short, ref bits } = self.extras;
        let known = match bits.len() {
            0 => Known::from_gaps(&self.gaps, hashing.slots())?,
            bytes => {
                (8 * bytes == hashing.slots()).then(|| Known::of_bits(file.slice_ref(bits)))?
            }
        };
        let (places, mut rest) = (known.count(), &*self.numbers);
        let mut next_numbers = |count: usize, least: f32| {
            let bytes = file.slice_ref(rest.split_off(..count * Numbers::width(are_short))?);
            Some(Numbers { bytes, are_short }).filter(|table| table.are_within(least, LARGEST))
        };
        let importance = next_numbers(places, LEAST_IMPORTANCE)?;
        let plane = |number: usize| {
            let weights = match self.plane_gaps.get(number) {
                None => next_numbers(places, -LARGEST)?,
                Some(gaps) => {
                    let own = Known::from_gaps(gaps, places.next_multiple_of(64))?;
                    let weights = next_numbers(own.count(), -LARGEST)?;
                    let weight = |place| own.number(place).map_or(0.0, |at| weights.get(at));
                    Numbers::of((0..places as Slot).map(weight), are_short)
                }
            };
            let bias = *self.biases.get(number)?;
            (bias.abs() <= LARGEST).then_some((weights, bias))
        };
        let planes: Vec<_> = (0..planes_for(classes)).map(plane).collect::<Option<_>>()?;
        let is_complete = rest.is_empty() && planes.len() == self.biases.len();
        let is_sound = spam.is_none_or(|class| classes == 2 && class < classes);
        (is_complete && is_sound).then_some(Weights { hashing, known, importance, planes, classes })
    }
}
