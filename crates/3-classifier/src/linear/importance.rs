//! How much each feature may count: the more its frequency differs between labels, the more.
//! This is the log-count ratio of Wang and Manning (2012).

use super::features::{Features, PARTS};

/// With two labels, most features have one of these few pairs of counts.
const SMALL_COUNTS: usize = 16;

/// For each place and class, how many messages have that feature.
pub(super) struct Counts {
    classes: usize,
    by_place: Vec<u32>,
}

impl Counts {
    pub(super) fn new(places: usize, classes: usize) -> Counts {
        Counts { classes, by_place: vec![0; places * classes] }
    }

    pub(super) fn add(&mut self, features: &Features, class: usize) {
        for &place in features.0.iter().flatten() {
            self.by_place[place as usize * self.classes + class] += 1;
        }
    }

    /// Each place's importance. `ends` are the places at which the parts end.
    pub(super) fn importance(&self, ends: [usize; PARTS]) -> Vec<f32> {
        let mut importance = Vec::with_capacity(self.by_place.len() / self.classes);
        for end in ends {
            let part = &self.by_place[importance.len() * self.classes..end * self.classes];
            self.weigh(part, &mut importance);
        }
        importance
    }

    fn weigh(&self, counts: &[u32], importance: &mut Vec<f32>) {
        let (mut totals, known) = (vec![0_u64; self.classes], (counts.len() / self.classes) as f64);
        for counts in counts.chunks(self.classes) {
            totals.iter_mut().zip(counts).for_each(|(total, &count)| *total += u64::from(count));
        }
        let all = totals.iter().sum::<u64>() as f64;
        let of_counts = |counts: &[u32]| {
            let together = counts.iter().map(|&count| f64::from(count)).sum::<f64>();
            let ratio = |(&count, &total): (&u32, &u64)| {
                let inside = (f64::from(count) + 1.0) / (total as f64 + known);
                let outside = (together - f64::from(count) + 1.0) / (all - total as f64 + known);
                inside / outside
            };
            let strongest = counts.iter().zip(&totals).map(ratio).fold(1.0, f64::max);
            // Never quite 0, which would mean that nothing in a message is known.
            (libm::log(strongest) as f32).max(1e-6)
        };
        let mut usual = [[None; SMALL_COUNTS]; SMALL_COUNTS];
        importance.extend(counts.chunks(self.classes).map(|counts| match *counts {
            [first, second] if first.max(second) < SMALL_COUNTS as u32 => {
                *usual[first as usize][second as usize].get_or_insert_with(|| of_counts(counts))
            }
            _ => of_counts(counts),
        }));
    }
}
