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

use bytes::Bytes;
pub(crate) use cache::FeatureCache;
use features::{Features, Hashing};
use numbers::Numbers;
pub(crate) use online::OnlineLinear;
use plane::{planes_for, support, toward};
use problem::Problem;
use rayon::prelude::*;
use spamlab_splitter::{Query, Seen};
pub(crate) use stored::{Extras, StoredWeights};
use stretch::{Search, Stretch};
use weights::Weights;

use crate::{Assessment, Clue, Predictor, Training};

/// A message must be this much more like spam to be called spam, in units of the margin. That makes
/// up for the ham that is lost to a spam-like stretch.
const SPAM_BIAS: f32 = 0.05;

pub(crate) struct Linear {
    weights: Weights,
    /// Of two classes, the spam. Its senders pad their mail, so its stretches are scored too.
    spam: Option<usize>,
}

impl Linear {
    pub(crate) fn fit(training: &Training, cache: Option<&FeatureCache>) -> Linear {
        let classes = training.labels().len();
        let spam = training.spam.filter(|_| classes == 2);
        let hashing = Hashing::new(classes, training.seen().settings().headers);
        let problem = Problem::new(*training, hashing, cache);
        let plane = |class| {
            let plane = problem.solve(class);
            let bias = plane.bias - spam.map_or(0.0, toward) * SPAM_BIAS;
            (Numbers::of(plane.weights, true), bias)
        };
        let planes = (0..planes_for(classes)).into_par_iter().map(plane).collect();
        let importance = Numbers::of(problem.importance, true);
        Linear {
            weights: Weights { hashing, known: problem.known, importance, planes, classes },
            spam,
        }
    }

    pub(crate) fn stored(&self) -> StoredWeights<'static> {
        StoredWeights::of(&self.weights, self.spam)
    }

    pub(crate) fn from_stored(stored: &StoredWeights, seen: &Seen, file: &Bytes) -> Option<Linear> {
        Some(Linear { weights: stored.opened(seen, file)?, spam: stored.extras.spam })
    }

    pub(crate) fn clues(&self, query: &Query, verdict: usize, rival: usize) -> Vec<Clue> {
        let (whole, stretch) = self.read(query);
        self.weights.clues(query, &whole, stretch.as_ref(), [verdict, rival])
    }

    /// The part of its text that decided the verdict, if the whole did not.
    pub(crate) fn deciding_stretch(&self, query: &Query) -> Option<String> {
        self.read(query).1.map(|stretch| stretch.text)
    }

    /// The places of its features, and any stretch that is more like spam than the whole.
    fn read(&self, query: &Query) -> (Features, Option<Stretch>) {
        let weights = &self.weights;
        let whole = weights.known.places(&weights.hashing.features(query));
        let stretch =
            self.spam.and_then(|spam| Search { weights, spam, query, whole: &whole }.run());
        (whole, stretch)
    }
}

impl Predictor for Linear {
    fn assess(&self, query: &Query) -> Assessment {
        let (whole, stretch) = self.read(query);
        let scales = self.weights.scales(&whole);
        let margin = |plane| match (&stretch, self.spam) {
            (Some(stretch), Some(spam)) => toward(spam) * stretch.lead,
            _ => self.weights.margin(plane, &whole, scales),
        };
        if scales.knows_nothing() && stretch.is_none() {
            return Assessment::no_evidence();
        }
        let classes = self.weights.classes;
        Assessment::new((0..classes).map(|class| support(classes, class, margin)).collect())
    }
}
