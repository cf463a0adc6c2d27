//! Learning one message at a time, as a live filter does.

use std::cmp::Reverse;

use itertools::Itertools;
use spamlab_corpus::{Label, ReadingKind};
use spamlab_splitter::{Example, Query};

use crate::decision::Decision;
use crate::learner::OnlineLearner;
use crate::readings::ReadingRule;
use crate::{Classifier, Prediction};

/// A classifier that starts out knowing nothing. All its messages must come from one dataset.
pub struct Online {
    learner: Box<dyn OnlineLearner>,
    counts: Vec<u64>,
    decision: Decision,
    readings: ReadingRule,
}

impl Online {
    /// For mail with these `labels`. It says `positive` when the score exceeds `threshold`.
    pub fn new(
        classifier: Classifier,
        labels: &[Label],
        positive: Option<usize>,
        threshold: f64,
    ) -> Online {
        let classes = labels.len();
        // Knowing nothing, a filter lets mail through.
        let by_frequency = (0..classes).sorted_by_key(|&class| Some(class) == positive).collect();
        Online {
            learner: classifier.online(classes),
            counts: vec![0; classes],
            decision: Decision { by_frequency, positive, threshold },
            readings: ReadingRule::new(&classifier, labels, positive),
        }
    }

    /// The verdict, by what it has learned so far, on a message that has these `other_readings`.
    pub fn predict(&self, query: &Query, other_readings: &[(ReadingKind, Query)]) -> Prediction {
        let mut deciding = self.learner.assess(query);
        let mut reading = None;
        for (kind, query) in other_readings {
            let other = self.learner.assess(query);
            if self.readings.prefers(*kind, &other, self.readings.spam_lead(&deciding)) {
                deciding = other;
                reading = Some(*kind);
            }
        }
        Prediction { reading, ..self.decision.decide(deciding) }
    }

    /// Adds one message to what it knows.
    pub fn learn(&mut self, example: &Example) {
        self.learner.learn(example);
        self.counts[example.class] += 1;
        self.decision.by_frequency.sort_by_key(|&class| Reverse(self.counts[class]));
    }
}
