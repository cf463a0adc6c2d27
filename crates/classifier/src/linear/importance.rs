//! How much each feature may count: the more its frequency differs between labels, the more.
//! This is the log-count ratio of Wang and Manning (2012).

use super::features::{Features, Hashing};

/// For each slot and class, how many messages have that feature.
pub(super) struct Counts {
    hashing: Hashing,
    classes: usize,
    by_slot: Vec<u32>,
}

impl Counts {
    pub(super) fn new(hashing: Hashing, classes: usize) -> Counts {
        Counts { hashing, classes, by_slot: vec![0; hashing.slots() * classes] }
    }

    pub(super) fn add(&mut self, features: &Features, class: usize) {
        for &slot in features.0.iter().flatten() {
            self.by_slot[slot as usize * self.classes + class] += 1;
        }
    }

    /// Each slot's importance; 0 if it was not seen in training.
    pub(super) fn importance(&self) -> Vec<f32> {
        let parts = self.by_slot.chunks(self.hashing.slots_in_a_part() * self.classes);
        let mut importance = Vec::with_capacity(self.by_slot.len() / self.classes);
        parts.for_each(|counts| self.weigh(counts, &mut importance));
        importance
    }

    fn weigh(&self, counts: &[u32], importance: &mut Vec<f32>) {
        let sum = |counts: &[u32]| counts.iter().map(|&count| f64::from(count)).sum::<f64>();
        let (mut totals, mut known) = (vec![0.0; self.classes], 0.0);
        for counts in counts.chunks(self.classes).filter(|counts| sum(counts) > 0.0) {
            totals.iter_mut().zip(counts).for_each(|(total, &count)| *total += f64::from(count));
            known += 1.0;
        }
        let all: f64 = totals.iter().sum();
        importance.extend(counts.chunks(self.classes).map(|counts| {
            let together = sum(counts);
            if together == 0.0 {
                return 0.0;
            }
            let ratio = |(&count, &total): (&u32, &f64)| {
                let inside = (f64::from(count) + 1.0) / (total + known);
                let outside = (together - f64::from(count) + 1.0) / (all - total + known);
                inside / outside
            };
            let strongest = counts.iter().zip(&totals).map(ratio).fold(1.0, f64::max);
            // Never quite 0, which means unknown.
            (libm::log(strongest) as f32).max(1e-6)
        }));
    }
}
