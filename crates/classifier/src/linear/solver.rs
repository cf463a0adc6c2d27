//! Fits a support-vector machine with squared hinge loss, by the dual coordinate descent of Hsieh
//! and others (2008). Each step adjusts one message's dual variable, alpha, which moves the plane
//! until that message is outside the margin.

use std::borrow::Cow;

use rayon::prelude::*;
use spamlab_random::Random;

use super::features::{Features, Hashing};
use super::importance::Counts;
use super::plane::{Plane, SLOW_BIAS, Scales, has_many_labels, planes_for, slack};
use crate::Training;

/// In units of the margin. A tighter tolerance changes almost no verdicts.
const TOLERANCE: f32 = 0.1;
const MOST_ROUNDS: usize = 100;
/// A huge corpus repeats itself, so that a few rounds teach as much as many do on a small one.
const MOST_VISITS: usize = 4_000_000;
const FEWEST_ROUNDS: usize = 4;
/// After this many rounds most messages are inactive, and a round takes little time.
const LONG_ROUNDS: usize = 6;
/// About 4 GB, or 1 GB where that is the whole address space. Features past this are recomputed on each visit, which changes only the time.
const MOST_SLOTS_KEPT: usize = if usize::BITS > 32 { 1 << 30 } else { 1 << 28 };
const MESSAGES_AT_ONCE: usize = 1024;

pub(super) struct Problem<'a> {
    train: Training<'a>,
    hashing: Hashing,
    kept: Vec<Features>,
    scales: Vec<Scales>,
    pub(super) importance: Vec<f32>,
}

impl<'a> Problem<'a> {
    pub(super) fn new(train: Training<'a>, hashing: Hashing) -> Problem<'a> {
        let (kept, scales, importance) = Default::default();
        let mut problem = Problem { train, hashing, kept, scales, importance };
        let mut counts = Counts::new(hashing, train.labels().len());
        let (mut kept, mut slots) = (Vec::new(), 0);
        // Half for the features, and half for the planes.
        train.progress().start("training", 2 * train.len() as u64);
        problem.visit(1, &problem.all_messages(), |message, features| {
            counts.add(&features, train.seen().class(message));
            slots += features.0.iter().map(Vec::capacity).sum::<usize>();
            kept.extend((slots <= MOST_SLOTS_KEPT).then(|| features.into_owned()));
        });
        (problem.kept, problem.importance) = (kept, counts.importance());
        let scales = |message| Scales::of(&problem.features(message), &problem.importance);
        problem.scales = (0..train.len()).into_par_iter().map(scales).collect();
        problem
    }

    /// The plane that has `class` on its positive side.
    pub(super) fn solve(&self, class: usize) -> Plane {
        // With many labels, nearly every message is a negative example. A plane that starts
        // negative and ignores slight margin violations has few support vectors, and so few
        // weights.
        let (bias, bias_length, slight) = match has_many_labels(self.train.labels().len()) {
            true => (-1.0, SLOW_BIAS, TOLERANCE),
            false => (0.0, 1.0, 0.0),
        };
        let mut plane = Plane { weights: vec![0.0; self.hashing.slots()], bias };
        let mut alphas = vec![0.0_f32; self.train.len()];
        let slack = slack(self.train.len());
        let mut random = Random::new(0, "linear");
        let mut active = self.all_messages();
        let mut clearly_right = f32::INFINITY;
        let rounds = (MOST_VISITS / self.train.len().max(1)).clamp(FEWEST_ROUNDS, MOST_ROUNDS);
        let (planes, long_rounds) =
            (planes_for(self.train.labels().len()), rounds.min(LONG_ROUNDS));
        for round in 0..rounds {
            random.shuffle(&mut active);
            let (mut lowest, mut highest, mut unsettled) = (0.0_f32, 0.0_f32, Vec::new());
            self.visit(0, &active, |message, features| {
                let side = if self.train.seen().class(message) == class { 1.0 } else { -1.0 };
                let (alpha, scales) = (&mut alphas[message], self.scales[message]);
                let gradient = side * plane.margin(&features, scales) - 1.0 + slack * *alpha;
                if *alpha == 0.0 && gradient > clearly_right {
                    return;
                }
                unsettled.push(message);
                if *alpha > 0.0 || gradient < -slight {
                    (lowest, highest) = (lowest.min(gradient), highest.max(gradient));
                    let curvature = scales.squared_length() + bias_length + slack;
                    let change = (-gradient / curvature).max(-*alpha);
                    plane.add(&features, scales, &self.importance, side * change);
                    plane.bias += side * change * bias_length;
                    *alpha += change;
                }
            });
            if round < long_rounds {
                self.train.progress().advance((self.train.len() / (planes * long_rounds)) as u64);
            }
            (active, clearly_right) = match highest - lowest <= TOLERANCE {
                true if active.len() == self.train.len() => break,
                // Inactive messages may have moved back into the margin.
                true => (self.all_messages(), TOLERANCE),
                false => (unsettled, if highest > 0.0 { highest } else { f32::INFINITY }),
            };
        }
        plane
    }

    fn all_messages(&self) -> Vec<usize> {
        (0..self.train.len()).collect()
    }

    fn features(&self, message: usize) -> Cow<'_, Features> {
        let recompute = || Cow::Owned(self.hashing.features(&self.train.example(message).query));
        self.kept.get(message).map_or_else(recompute, Cow::Borrowed)
    }

    /// Calls `each` on `messages` in order. Features that were not kept are recomputed in parallel,
    /// and each such message counts for `steps` of progress.
    fn visit(&self, steps: u64, messages: &[usize], mut each: impl FnMut(usize, Cow<Features>)) {
        if self.kept.len() == self.train.len() {
            return messages.iter().for_each(|&message| each(message, self.features(message)));
        }
        for batch in messages.chunks(MESSAGES_AT_ONCE) {
            let features: Vec<_> =
                batch.par_iter().map(|&message| self.features(message)).collect();
            batch.iter().zip(features).for_each(|(&message, features)| each(message, features));
            self.train.progress().advance(steps * batch.len() as u64);
        }
    }
}
