//! Always the commonest label: the score that any classifier has to beat.

use spamlab_splitter::{Example, Query};

use crate::learner::OnlineLearner;
use crate::{Assessment, Predictor};

pub(crate) struct Majority {
    /// By class.
    pub(crate) counts: Vec<usize>,
}

impl Majority {
    pub(crate) fn shares(&self) -> Vec<f64> {
        let total = self.counts.iter().sum::<usize>().max(1);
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
