//! Always the commonest label: the score that any classifier has to beat.

use spamlab_splitter::{Example, Query, Seen};

use crate::learner::OnlineLearner;
use crate::{Assessment, Predictor};

pub(crate) struct Majority {
    counts: Vec<u64>,
}

impl Majority {
    pub(crate) fn new(classes: usize) -> Majority {
        Majority { counts: vec![0; classes] }
    }

    pub(crate) fn of(seen: &Seen) -> Majority {
        let mut majority = Majority::new(seen.labels().len());
        for stored in 0..seen.len() {
            majority.counts[seen.class(stored)] += 1;
        }
        majority
    }

    pub(crate) fn shares(&self) -> Vec<f64> {
        let total = self.counts.iter().sum::<u64>().max(1);
        self.counts.iter().map(|&count| count as f64 / total as f64).collect()
    }
}

impl Predictor for Majority {
    fn assess(&self, _: &Query) -> Assessment {
        Assessment::new(self.shares())
    }
}

impl OnlineLearner for Majority {
    fn learn(&mut self, example: &Example) {
        self.counts[example.class] += 1;
    }
}
