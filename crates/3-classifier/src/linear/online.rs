//! `linear` as a live filter. Each message gets one solver step as it arrives, and a few earlier
//! hard ones then get another, as in Sculley and Wachman's relaxed online SVM (2007).

use std::collections::VecDeque;

use spamlab_common::Random;
use spamlab_splitter::{Example, Query};

use super::features::{Features, Hashing, PARTS};
use super::plane::{SLOW_BIAS, Scales, planes_for, slack, support};
use crate::learner::OnlineLearner;
use crate::{Assessment, Predictor};

/// The online settings were tuned on four fifths of SpamAssassin. The bias moves in small steps:
/// full steps help only if mail arrives sorted by label, as Enron-Spam nearly does by date.
const COST: f32 = 10.0;
const REVISITS: usize = 4;
/// Shared among the planes, to bound memory. The oldest go first.
const MOST_REMEMBERED: usize = 20_000;

pub(crate) struct OnlineLinear {
    hashing: Hashing,
    classes: usize,
    planes: Vec<OnlinePlane>,
    random: Random,
    /// ln(n + 1) for every count n that a slot could have by now.
    logs: Vec<f32>,
}

/// One label against the rest. Importance is as in fitting, but from the counts so far.
struct OnlinePlane {
    cells: Vec<SlotState>,
    bias: f32,
    /// For each part, the features of the rest and of this label, plus one for each known slot.
    totals: [[f32; 2]; PARTS],
    /// The messages that fell short of the margin when they came.
    hard: VecDeque<HardExample>,
}

/// A slot's weight, and how many messages of the rest and of this label had it. A plain array, so
/// that a new table is untouched zeroed memory.
type SlotState = [f32; 4];
const REST: usize = 0;
const OWN: usize = 1;
const LOG_RATIO: usize = 2;
const WEIGHT: usize = 3;

struct HardExample {
    features: Features,
    side: f32,
    alpha: f32,
}

impl OnlineLinear {
    pub(crate) fn new(classes: usize) -> OnlineLinear {
        let hashing = Hashing::new(classes, true);
        let plane = |_| OnlinePlane {
            cells: vec![[0.0; 4]; hashing.slots()],
            bias: 0.0,
            totals: [[1.0; 2]; PARTS],
            hard: VecDeque::new(),
        };
        let planes = (0..planes_for(classes)).map(plane).collect();
        OnlineLinear { hashing, classes, planes, random: Random::new(0, "online"), logs: vec![0.0] }
    }
}

impl Predictor for OnlineLinear {
    fn assess(&self, query: &Query) -> Assessment {
        let features = self.hashing.features(query);
        let margins: Vec<_> = self.planes.iter().map(|plane| plane.margin(&features)).collect();
        if margins.iter().all(|(_, scales)| scales.knows_nothing()) {
            return Assessment::no_evidence();
        }
        let support = |class| support(self.classes, class, |plane| margins[plane].0);
        Assessment::new((0..self.classes).map(support).collect())
    }
}

impl OnlineLearner for OnlineLinear {
    fn learn(&mut self, example: &Example) {
        let features = self.hashing.features(&example.query);
        let room = MOST_REMEMBERED / self.planes.len();
        self.logs.push(libm::logf(self.logs.len() as f32 + 1.0));
        for (class, plane) in self.planes.iter_mut().enumerate() {
            let is_own = example.class == class;
            plane.count(&features, if is_own { OWN } else { REST }, &self.logs);
            let side = if is_own { 1.0 } else { -1.0 };
            let alpha = plane.step(&features, side, 0.0);
            if alpha > 0.0 {
                plane.hard.push_back(HardExample { features: features.clone(), side, alpha });
                plane.revisit(&mut self.random);
                plane.hard.drain(..plane.hard.len().saturating_sub(room));
            }
        }
    }
}

impl OnlinePlane {
    fn count(&mut self, features: &Features, side: usize, logs: &[f32]) {
        for (slots, totals) in features.0.iter().zip(&mut self.totals) {
            let mut new = 0.0;
            for &slot in slots {
                let cell = &mut self.cells[slot as usize];
                new += f32::from(!is_known(cell));
                cell[side] += 1.0;
                cell[LOG_RATIO] = logs[cell[OWN] as usize] - logs[cell[REST] as usize];
            }
            *totals = totals.map(|total| total + new);
            totals[side] += slots.len() as f32;
        }
    }

    /// Weighs the cells of one part.
    fn importance(&self, part: usize) -> impl Fn(&SlotState) -> f32 + use<> {
        let offset = libm::logf(self.totals[part][REST] / self.totals[part][OWN]);
        move |cell| f32::from(is_known(cell)) * (cell[LOG_RATIO] + offset).abs().max(1e-6)
    }

    fn margin(&self, features: &Features) -> (f32, Scales) {
        let mut weights = [0.0; PARTS];
        let mut importances = [0.0; PARTS];
        for (part, slots) in features.0.iter().enumerate() {
            let importance = self.importance(part);
            for cell in slots.iter().map(|&slot| &self.cells[slot as usize]) {
                weights[part] += cell[WEIGHT];
                importances[part] += importance(cell);
            }
        }
        let scales = Scales::of_totals(importances);
        (scales.apply(weights) + self.bias, scales)
    }

    /// One step of dual coordinate descent. Returns the message's new alpha.
    fn step(&mut self, features: &Features, side: f32, alpha: f32) -> f32 {
        let (margin, scales) = self.margin(features);
        let gradient = side * margin - 1.0 + slack(COST) * alpha;
        let change = (-gradient / (scales.squared_length() + SLOW_BIAS + slack(COST))).max(-alpha);
        if change == 0.0 {
            return alpha;
        }
        for (part, slots) in features.0.iter().enumerate() {
            let importance = self.importance(part);
            let by = side * change * scales.0[part];
            for &slot in slots {
                let cell = &mut self.cells[slot as usize];
                cell[WEIGHT] += by * importance(cell);
            }
        }
        self.bias += side * change * SLOW_BIAS;
        alpha + change
    }

    /// Some hard messages at random, and then the newest again.
    fn revisit(&mut self, random: &mut Random) {
        let mut hard = std::mem::take(&mut self.hard);
        let count = hard.len();
        for place in (0..REVISITS).map(|_| random.below(count)).chain([count - 1]) {
            let HardExample { features, side, alpha } = &mut hard[place];
            *alpha = self.step(features, *side, *alpha);
        }
        self.hard = hard;
    }
}

fn is_known(cell: &SlotState) -> bool {
    cell[REST] + cell[OWN] > 0.0
}
