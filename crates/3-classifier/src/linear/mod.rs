//! A linear support-vector machine on words and character n-grams, one label against the rest.

mod cache;
mod explain;
mod features;
mod importance;
mod known;
mod numbers;
mod online;
mod plane;
mod problem;
mod quotes;
mod solver;
mod stored;
mod stretch;
mod weights;

pub(crate) use cache::FeatureCache;
use features::Hashing;
use numbers::{Numbers, Precision};
pub(crate) use online::OnlineLinear;
use plane::{planes_for, support, toward};
use problem::TrainingProblem;
use rayon::prelude::*;
use spamlab_splitter::Query;
pub(crate) use stored::{Packing, StoredWeights};
pub(crate) use weights::Linear;

use crate::{Assessment, Predictor, Training};

/// A message must be this much more like spam to be called spam, in units of the margin. That makes
/// up for the ham that is lost to a spam-like stretch.
const SPAM_BIAS: f32 = 0.05;

impl Linear {
    pub(crate) fn fit(training: &Training, cache: Option<&FeatureCache>) -> Linear {
        let classes = training.labels().len();
        let spam = training.spam.filter(|_| classes == 2);
        let hashing = Hashing::new(classes, training.seen().settings().headers);
        let problem = TrainingProblem::new(*training, hashing, cache);
        let plane = |class| {
            let plane = problem.solve(class);
            let bias = plane.bias - spam.map_or(0.0, toward) * SPAM_BIAS;
            (Numbers::of(plane.weights, Precision::Half), bias)
        };
        let planes = (0..planes_for(classes)).into_par_iter().map(plane).collect();
        let importance = Numbers::of(problem.importance, Precision::Half);
        Linear { hashing, known: problem.known, importance, planes, classes, spam }
    }
}

impl Predictor for Linear {
    fn assess(&self, query: &Query) -> Assessment {
        let (whole, stretch) = self.read(query);
        let scales = self.scales(&whole);
        let margin = |plane| match (&stretch, self.spam) {
            (Some(stretch), Some(spam)) => toward(spam) * stretch.lead,
            _ => self.margin(plane, &whole, scales),
        };
        if scales.knows_nothing() && stretch.is_none() {
            return Assessment::no_evidence();
        }
        Assessment::new(
            (0..self.classes).map(|class| support(self.classes, class, margin)).collect(),
        )
    }
}
