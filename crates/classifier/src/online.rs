//! Learning one message at a time, as a live filter does.

use std::cmp::Reverse;

use spamlab_splitter::{Example, Query};

use crate::bayes::Bayes;
use crate::decision::Decision;
use crate::linear::Linear;
use crate::majority::Majority;
use crate::neighbours::Growing;
use crate::{Classifier, Prediction, Predictor};

pub(crate) trait Student: Predictor {
    fn learn(&mut self, example: &Example);
}

/// A classifier that starts out knowing nothing. All its messages must come from one dataset.
pub struct Online {
    student: Box<dyn Student>,
    counts: Vec<u64>,
    decision: Decision,
}

impl Online {
    pub fn new(
        classifier: Classifier,
        classes: usize,
        positive: Option<usize>,
        threshold: f64,
    ) -> Online {
        let student: Box<dyn Student> = match classifier {
            Classifier::Neighbours { measure, k } => {
                Box::new(Growing::new(classes, measure, k.get()))
            }
            Classifier::Majority => Box::new(Majority::new(classes)),
            Classifier::Bayes => Box::new(Bayes::new(classes)),
            Classifier::Linear => Box::new(Linear::new(classes)),
        };
        // Knowing nothing, a filter lets mail through.
        let mut by_frequency: Vec<usize> = (0..classes).collect();
        by_frequency.sort_by_key(|&class| Some(class) == positive);
        Online {
            student,
            counts: vec![0; classes],
            decision: Decision { by_frequency, positive, threshold },
        }
    }

    pub fn predict(&self, query: &Query) -> Prediction {
        self.decision.decide(self.student.assess(query))
    }

    pub fn learn(&mut self, example: &Example) {
        self.student.learn(example);
        self.counts[example.class] += 1;
        self.decision.by_frequency.sort_by_key(|&class| Reverse(self.counts[class]));
    }
}
