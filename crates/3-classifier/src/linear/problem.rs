//! The training messages as the solver needs them: features numbered consecutively, and scaled.

use std::borrow::Cow;
use std::sync::Arc;

use rayon::prelude::*;

use super::cache::FeatureCache;
use super::features::{Features, Hashing};
use super::importance::importance;
use super::known::{Known, SlotTally};
use super::plane::Scales;
use crate::Training;

/// About 4 GB, or 1 GB where that is the whole address space. Features past this are recomputed on
/// each visit, which changes only the time.
const MOST_SLOTS_KEPT: usize = if usize::BITS > 32 { 1 << 30 } else { 1 << 28 };
const MESSAGES_AT_ONCE: usize = 1024;

pub(super) struct TrainingProblem<'a> {
    pub(super) train: Training<'a>,
    hashing: Hashing,
    pub(super) known: Known,
    /// The places of the first messages' features.
    kept: Vec<Features>,
    pub(super) scales: Vec<Scales>,
    /// By place.
    pub(super) importance: Vec<f32>,
}

impl<'a> TrainingProblem<'a> {
    pub(super) fn new(
        train: Training<'a>,
        hashing: Hashing,
        cache: Option<&FeatureCache>,
    ) -> TrainingProblem<'a> {
        // Half for the features, and half for the planes.
        train.progress().start("training", 2 * train.len() as u64);
        let messages: Vec<_> = (0..train.len()).collect();
        let features = |&message: &usize| {
            let query = train.example(message).query;
            match cache {
                Some(cache) => cache.features(hashing, &query),
                None => Arc::new(hashing.features(&query)),
            }
        };
        let mut tally = SlotTally::new(hashing);
        let mut raw = Vec::new();
        let mut slots = 0;
        for batch in messages.chunks(MESSAGES_AT_ONCE) {
            for features in batch.par_iter().map(features).collect::<Vec<_>>() {
                tally.add(&features);
                slots += features.len();
                raw.extend((slots <= MOST_SLOTS_KEPT).then_some(features));
            }
            train.progress().advance(batch.len() as u64);
        }
        let known = tally.known();
        let kept = raw.into_par_iter().map(|features| known.places(&features)).collect();
        let mut problem = TrainingProblem {
            train,
            hashing,
            known,
            kept,
            scales: Vec::new(),
            importance: Vec::new(),
        };

        let classes = train.labels().len();
        let mut counts = vec![0; problem.known.count * classes];
        problem.visit(&messages, |message, features| {
            let class = train.seen().class(message);
            for &place in features.0.iter().flatten() {
                counts[place as usize * classes + class] += 1;
            }
        });
        let ends = hashing.part_ends().map(|end| problem.known.count_below(end));
        problem.importance = importance(&counts, classes, ends);
        let scales = |&message: &usize| Scales::of(&problem.features(message), &problem.importance);
        problem.scales = messages.par_iter().map(scales).collect();
        problem
    }

    fn features(&self, message: usize) -> Cow<'_, Features> {
        if let Some(kept) = self.kept.get(message) {
            return Cow::Borrowed(kept);
        }
        Cow::Owned(self.known.places(&self.hashing.features(&self.train.example(message).query)))
    }

    /// Calls `each` on `messages` in order. Features that were not kept are recomputed in parallel.
    pub(super) fn visit(&self, messages: &[usize], mut each: impl FnMut(usize, &Features)) {
        if self.kept.len() == self.train.len() {
            return messages.iter().for_each(|&message| each(message, &self.kept[message]));
        }
        for batch in messages.chunks(MESSAGES_AT_ONCE) {
            let features: Vec<_> =
                batch.par_iter().map(|&message| self.features(message)).collect();
            for (&message, features) in batch.iter().zip(features) {
                each(message, &features);
            }
        }
    }
}
