//! One label against the rest: a weight for each slot, and a bias.

use super::features::{Features, PARTS};

/// Each part's squared length.
const SHARES: [f32; PARTS] = [0.5, 0.5, 0.25];
/// The bias feature's squared length. At 1, half of every step would go to the bias, which would
/// then follow the label of the last mistake.
pub(super) const SLOW_BIAS: f32 = 0.05;

/// The dual problem's diagonal term, 1 / 2C: a message may miss the margin by this times its alpha.
/// The `cost` C is the penalty on mistakes, against that on large weights.
pub(super) fn slack(cost: f32) -> f32 {
    0.5 / cost
}

/// What each part of a message is multiplied by, so that none outweighs the others and a long
/// message counts no more than a short one. 0 where nothing in it is known.
#[derive(Clone, Copy)]
pub(super) struct Scales(pub(super) [f32; PARTS]);

impl Scales {
    pub(super) fn of(features: &Features, importance: &[f32]) -> Scales {
        Scales::of_totals(features.0.each_ref().map(|slots| sum(slots, importance)))
    }

    /// From the importance in each part.
    pub(super) fn of_totals(totals: [f32; PARTS]) -> Scales {
        let scale = |share: f32, total: f32| if total > 0.0 { (share / total).sqrt() } else { 0.0 };
        Scales(std::array::from_fn(|part| scale(SHARES[part], totals[part])))
    }

    pub(super) fn knows_nothing(self) -> bool {
        self.0 == [0.0; PARTS]
    }

    pub(super) fn squared_length(self) -> f32 {
        self.0.iter().zip(SHARES).filter(|&(&scale, _)| scale > 0.0).map(|(_, share)| share).sum()
    }

    /// The scaled sum of each part's total weight.
    pub(super) fn apply(self, totals: [f32; PARTS]) -> f32 {
        totals.iter().zip(self.0).map(|(total, scale)| total * scale).sum()
    }
}

/// A plane that is being fitted.
pub(super) struct Plane {
    pub(super) weights: Vec<f32>,
    pub(super) bias: f32,
}

impl Plane {
    pub(super) fn margin(&self, features: &Features, scales: Scales) -> f32 {
        scales.apply(features.0.each_ref().map(|places| sum(places, &self.weights))) + self.bias
    }

    /// Adds `by` times the features to the weights. The bias is unchanged.
    pub(super) fn add(&mut self, features: &Features, scales: Scales, importance: &[f32], by: f32) {
        for (places, scale) in features.0.iter().zip(scales.0) {
            let by = by * scale;
            let importance = &importance[..self.weights.len()];
            for &place in places {
                self.weights[place as usize] += by * importance[place as usize];
            }
        }
    }
}

/// In four running sums, so that no addition waits for the one before.
fn sum(places: &[u32], values: &[f32]) -> f32 {
    let (groups, rest) = places.as_chunks::<4>();
    let add = |sums: [f32; 4], group: &[u32; 4]| {
        std::array::from_fn(|lane| sums[lane] + values[group[lane] as usize])
    };
    groups
        .iter()
        .fold([0.0; 4], add)
        .into_iter()
        .chain(rest.iter().map(|&place| values[place as usize]))
        .sum()
}

/// Of two classes, the sign that the margin has on this one's side.
pub(super) fn toward(class: usize) -> f32 {
    if class == 0 { 1.0 } else { -1.0 }
}

pub(super) fn planes_for(classes: usize) -> usize {
    if classes == 2 { 1 } else { classes }
}

/// With this many labels, planes are fitted to be sparse, and only non-zero weights are saved.
pub(super) fn has_many_labels(classes: usize) -> bool {
    classes > 16
}

/// A class's support, by `measure` of the plane of that number. Halved between two, so that the
/// lead of one over the other is the margin.
pub(super) fn support(classes: usize, class: usize, measure: impl Fn(usize) -> f32) -> f64 {
    match (classes, class) {
        (2, 0) => f64::from(measure(0)) / 2.0,
        (2, _) => f64::from(measure(0)) / -2.0,
        _ => f64::from(measure(class)),
    }
}
