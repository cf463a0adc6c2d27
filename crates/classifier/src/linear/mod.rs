//! A linear support-vector machine on words and character n-grams, one label against the rest.

mod explain;
mod features;
mod importance;
mod known;
mod online;
mod plane;
mod solver;
mod stored;

use features::{Features, Hashing, Slot};
use known::Known;
pub(crate) use online::OnlineLinear;
use plane::{Plane, Scales, planes_for, support};
use rayon::prelude::*;
use solver::Problem;
use spamlab_splitter::Query;
pub(crate) use stored::Weights;

use crate::{Assessment, Predictor, Training};

pub(crate) struct Linear {
    hashing: Hashing,
    /// The slots that have importance and weights, in a loaded model. `None` if all slots do.
    known: Option<Known>,
    importance: Vec<f32>,
    /// One for each class, except that two classes share one plane with opposite signs.
    planes: Vec<Plane>,
    classes: usize,
}

impl Linear {
    pub(crate) fn fit(training: &Training) -> Linear {
        let classes = training.labels().len();
        let hashing = Hashing::new(classes, training.seen().settings().headers);
        let problem = Problem::new(*training, hashing);
        let planes = (0..planes_for(classes)).into_par_iter().map(|class| problem.solve(class));
        let planes = planes.collect();
        Linear { planes, hashing, known: None, importance: problem.importance, classes }
    }

    /// Where a slot's importance and weights are.
    fn place(&self, slot: Slot) -> Option<usize> {
        self.known.as_ref().map_or(Some(slot), |known| known.number(slot)).map(|at| at as usize)
    }

    /// The places of a message's features.
    fn placed(&self, query: &Query) -> Features {
        let places = |slots: Vec<Slot>| {
            slots.into_iter().filter_map(|slot| Some(self.place(slot)? as Slot)).collect()
        };
        Features(self.hashing.features(query).0.map(places))
    }

    fn support(&self, class: usize, measure: impl Fn(&Plane) -> f32) -> f64 {
        support(self.classes, class, |plane| measure(&self.planes[plane]))
    }
}

impl Predictor for Linear {
    fn assess(&self, query: &Query) -> Assessment {
        let features = self.placed(query);
        let scales = Scales::of(&features, &self.importance);
        if scales.knows_nothing() {
            return Assessment::no_evidence();
        }
        let support = |class| self.support(class, |plane| plane.margin(&features, scales));
        Assessment::new((0..self.classes).map(support).collect())
    }
}
