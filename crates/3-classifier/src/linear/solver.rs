//! Fits a support-vector machine with squared hinge loss, by the dual coordinate descent of Hsieh
//! and others (2008). Each step adjusts one message's dual variable, alpha, which moves the plane
//! until that message is outside the margin.

use spamlab_common::Random;

use super::plane::{Plane, SLOW_BIAS, has_many_labels, planes_for, slack};
use super::problem::TrainingProblem;

/// The SVM's C. This, the n-gram lengths and `SPAM_BIAS` were chosen by cross-validation on the
/// training sides of earlier seed-0 splits of SpamAssassin, Enron-Spam, Ling-Spam and SMS.
const COST: f32 = 3.0;
/// Past this many messages the cost is shared among them all. Otherwise a huge corpus would fit
/// its own mislabelled mail, and take many rounds to do so. This rule and `MOST_VISITS` were tried
/// on generated mail only.
const MESSAGES_AT_FULL_COST: usize = 50_000;
/// In units of the margin. A tighter tolerance changes almost no verdicts.
const TOLERANCE: f32 = 0.1;
const MOST_ROUNDS: usize = 100;
/// A huge corpus repeats itself, so that a few rounds teach as much as many do on a small one.
const MOST_VISITS: usize = 4_000_000;
const FEWEST_ROUNDS: usize = 4;
/// After this many rounds most messages are inactive, and a round takes little time.
const LONG_ROUNDS: usize = 6;

impl TrainingProblem<'_> {
    /// The plane that has `class` on its positive side.
    pub(super) fn solve(&self, class: usize) -> Plane {
        // With many labels, nearly every message is a negative example. A plane that starts
        // negative and ignores slight margin violations has few support vectors, and so few
        // weights.
        let classes = self.train.labels().len();
        let messages = self.train.len();
        let (bias, slight) = if has_many_labels(classes) { (-1.0, TOLERANCE) } else { (0.0, 0.0) };
        let mut plane = Plane { weights: vec![0.0; self.importance.len()], bias };
        let mut alphas = vec![0.0_f32; messages];
        let slack = slack(COST) * (messages as f32 / MESSAGES_AT_FULL_COST as f32).max(1.0);
        let mut random = Random::new(0, "linear");
        let mut active: Vec<usize> = (0..messages).collect();
        let mut clearly_right = f32::INFINITY;
        let rounds = (MOST_VISITS / messages.max(1)).clamp(FEWEST_ROUNDS, MOST_ROUNDS);
        let long_rounds = rounds.min(LONG_ROUNDS);
        for round in 0..rounds {
            random.shuffle(&mut active);
            let mut lowest = 0.0_f32;
            let mut highest = 0.0_f32;
            let mut unsettled = Vec::new();
            self.visit(&active, |message, features| {
                let side = if self.train.seen().class(message) == class { 1.0 } else { -1.0 };
                let alpha = &mut alphas[message];
                let scales = self.scales[message];
                let gradient = side * plane.margin(features, scales) - 1.0 + slack * *alpha;
                if *alpha == 0.0 && gradient > clearly_right {
                    return;
                }
                unsettled.push(message);
                if *alpha > 0.0 || gradient < -slight {
                    lowest = lowest.min(gradient);
                    highest = highest.max(gradient);
                    let curvature = scales.squared_length() + SLOW_BIAS + slack;
                    let change = (-gradient / curvature).max(-*alpha);
                    plane.add(features, scales, &self.importance, side * change);
                    plane.bias += side * change * SLOW_BIAS;
                    *alpha += change;
                }
            });
            if round < long_rounds {
                self.train
                    .progress()
                    .advance((messages / (planes_for(classes) * long_rounds)) as u64);
            }
            if highest - lowest > TOLERANCE {
                active = unsettled;
                clearly_right = if highest > 0.0 { highest } else { f32::INFINITY };
            } else if active.len() < messages {
                // Inactive messages may have moved back into the margin.
                active = (0..messages).collect();
                clearly_right = TOLERANCE;
            } else {
                break;
            }
        }
        plane
    }
}
