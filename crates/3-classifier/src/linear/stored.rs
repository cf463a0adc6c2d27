//! The weights as the model file holds them.

use std::borrow::Cow;

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use spamlab_splitter::Seen;

use super::features::{Hashing, Slot};
use super::known::Known;
use super::numbers::{Numbers, Precision};
use super::plane::{has_many_labels, planes_for};
use super::weights::Linear;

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
}

/// How to unpack the [`StoredWeights`]. It comes later in the file, and is as fixed.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Packing<'a> {
    /// For each sparse plane, the gaps between the slots where it has a weight. Empty if the planes
    /// are dense.
    pub(crate) plane_gaps: Vec<Vec<u8>>,
    /// `None` stands for the default.
    #[serde(borrow)]
    form: Option<WeightsForm<'a>>,
}

#[derive(Default, Serialize, Deserialize)]
struct WeightsForm<'a> {
    /// The class whose stretches are scored.
    /// With tokenizer 3 or earlier, a model has this only if a label's name means spam or ham.
    spam: Option<usize>,
    precision: Precision,
    /// A bit for each slot, in place of the gaps. A large model has these, which need no decoding.
    #[serde(borrow)]
    bits: Cow<'a, [u8]>,
}

impl Linear {
    pub(crate) fn stored(&self) -> (StoredWeights<'_>, Packing<'_>) {
        let precision = self.importance.precision;
        let mut numbers = self.importance.bytes.to_vec();
        let mut plane_gaps = Vec::new();
        for (plane, _) in &self.planes {
            if has_many_labels(self.classes) {
                let kept = (0..plane.count()).filter(|&place| plane.get(place) != 0.0);
                plane_gaps.push(Known::gaps(kept.clone()));
                numbers.extend(Numbers::of(kept.map(|place| plane.get(place)), precision).bytes);
            } else {
                numbers.extend(&plane.bytes);
            }
        }
        let slots = self.hashing.slots();
        let mut form = WeightsForm { spam: self.spam, precision, bits: Cow::default() };
        let mut gaps = Vec::new();
        if self.known.count > slots / SLOTS_FOR_EACH_GAP {
            form.bits = Cow::Borrowed(&self.known.bits);
        } else {
            gaps =
                Known::gaps((0..slots as Slot).filter(|&slot| self.known.number(slot).is_some()));
        }
        let biases = self.planes.iter().map(|&(_, bias)| bias).collect();
        let weights = StoredWeights { gaps: gaps.into(), numbers: numbers.into(), biases };
        (weights, Packing { plane_gaps, form: Some(form) })
    }

    /// `None` if the weights could not have come from fitting what was `seen`. They lie in `file`.
    pub(crate) fn from_stored(
        stored: StoredWeights,
        packing: Packing,
        seen: &Seen,
        file: &Bytes,
    ) -> Option<Linear> {
        let classes = seen.labels().len();
        // Before format 3 no n-gram of the headers is known, so they change no verdict.
        let hashing = Hashing::new(classes, seen.settings().headers);
        let WeightsForm { spam, precision, bits } = packing.form.unwrap_or_default();
        let known = match bits.len() {
            0 => Known::from_gaps(&stored.gaps, hashing.slots())?,
            bytes if 8 * bytes == hashing.slots() => Known::of_bits(file.slice_ref(&bits)),
            _ => return None,
        };
        let places = known.count;
        let mut rest = &*stored.numbers;
        let mut next_numbers = |count: usize, least: f32| {
            let bytes = file.slice_ref(rest.split_off(..count * precision.bytes())?);
            Some(Numbers { bytes, precision }).filter(|table| table.are_within(least, LARGEST))
        };
        let importance = next_numbers(places, LEAST_IMPORTANCE)?;
        let plane = |number: usize| {
            let weights = match packing.plane_gaps.get(number) {
                None => next_numbers(places, -LARGEST)?,
                Some(gaps) => {
                    let kept = Known::from_gaps(gaps, places.next_multiple_of(64))?;
                    let weights = next_numbers(kept.count, -LARGEST)?;
                    let weight = |place| kept.number(place).map_or(0.0, |at| weights.get(at));
                    Numbers::of((0..places as Slot).map(weight), precision)
                }
            };
            let bias = *stored.biases.get(number)?;
            (bias.abs() <= LARGEST).then_some((weights, bias))
        };
        let planes: Vec<_> = (0..planes_for(classes)).map(plane).collect::<Option<_>>()?;
        let is_complete = rest.is_empty() && planes.len() == stored.biases.len();
        let is_sound = spam.is_none_or(|class| classes == 2 && class < classes);
        (is_complete && is_sound).then_some(Linear {
            hashing,
            known,
            importance,
            planes,
            classes,
            spam,
        })
    }
}
