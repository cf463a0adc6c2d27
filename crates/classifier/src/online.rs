//! Learning one message at a time, as a live filter does.

use std::cmp::Reverse;

use spamlab_splitter::{Example, Query};

use crate::decision::Decision;
use crate::learner::OnlineLearner;
use crate::{Classifier, Prediction};

/// A classifier that starts out knowing nothing. All its messages must come from one dataset.
pub struct Online {
    learner: Box<dyn OnlineLearner>,
    counts: Vec<u64>,
    decision: Decision,
}

impl Online {
    /// For `classes` labels. It says `positive` when the score exceeds `threshold`.
    pub fn new(
        classifier: Classifier,
        classes: usize,
        positive: Option<usize>,
        threshold: f64,
    ) -> Online {
        // Knowing nothing, a filter lets mail through.
        let mut by_frequency: Vec<usize> = (0..classes).collect();
        by_frequency.sort_by_key(|&class| Some(class) == positive);
        Online {
            learner: classifier.online(classes),
            counts: vec![0; classes],
            decision: Decision { by_frequency, positive, threshold },
        }
    }

    /// The verdict by what it has learned so far.
    pub fn predict(&self, query: &Query) -> Prediction {
        self.decision.decide(self.learner.assess(query))
    }

    /// Adds one message to what it knows.
    pub fn learn(&mut self, example: &Example) {
        self.learner.learn(example);
        self.counts[example.class] += 1;
        self.decision.by_frequency.sort_by_key(|&class| Reverse(self.counts[class]));
    }
}
