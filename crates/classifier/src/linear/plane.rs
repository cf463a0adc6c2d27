//! One label against the rest: a weight for each slot, and a bias.

use super::features::Features;

/// The penalty on mistakes, against that on large weights: a support-vector machine's C.
const COST: f32 = 10.0;
/// Past this many messages the cost is shared among them all. Otherwise a huge corpus would fit
/// its own mislabelled mail, and take many rounds to do so.
const MESSAGES_AT_FULL_COST: usize = 50_000;

/// How much a message's own pull excuses it from clearing the margin.
pub(super) fn slack(messages: usize) -> f32 {
    0.5 / COST * (messages as f32 / MESSAGES_AT_FULL_COST as f32).max(1.0)
}

/// What a message's words and its runs are multiplied by, so that neither outweighs the other and
/// a long message counts no more than a short one. 0 where none of them is known.
#[derive(Clone, Copy)]
pub(super) struct Scales(pub(super) [f32; 2]);

impl Scales {
    pub(super) fn of(features: &Features, importance: &[f32]) -> Scales {
        Scales(features.0.each_ref().map(|slots| {
            let total = sum(slots, importance);
            if total > 0.0 { (0.5 / total).sqrt() } else { 0.0 }
        }))
    }

    pub(super) fn knows_nothing(self) -> bool {
        self.0 == [0.0; 2]
    }

    /// How fast the loss bends along this message: its squared length, the bias, and the slack.
    pub(super) fn curvature(self, slack: f32) -> f32 {
        self.0.iter().filter(|&&scale| scale > 0.0).count() as f32 / 2.0 + 1.0 + slack
    }
}

#[derive(Clone)]
pub(super) struct Plane {
    pub(super) weights: Vec<f32>,
    pub(super) bias: f32,
}

impl Plane {
    pub(super) fn flat(slots: usize) -> Plane {
        Plane { weights: vec![0.0; slots], bias: 0.0 }
    }

    pub(super) fn margin(&self, features: &Features, Scales(scales): Scales) -> f32 {
        let [words, runs] = features.0.each_ref().map(|slots| sum(slots, &self.weights));
        words * scales[0] + runs * scales[1] + self.bias
    }

    pub(super) fn pull(
        &mut self,
        features: &Features,
        scales: Scales,
        importance: &[f32],
        by: f32,
    ) {
        for (slots, scale) in features.0.iter().zip(scales.0) {
            for &slot in slots {
                self.weights[slot as usize] += by * scale * importance[slot as usize];
            }
        }
        self.bias += by;
    }
}

fn sum(slots: &[u32], values: &[f32]) -> f32 {
    slots.iter().map(|&slot| values[slot as usize]).sum()
}
