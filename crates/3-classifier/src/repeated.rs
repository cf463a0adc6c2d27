use std::num::NonZeroUsize;
use std::sync::Arc;

use spamlab_splitter::Dataset;

use crate::linear::FeatureCache;
use crate::neighbours::SharedSearch;
use crate::{Classifier, Learner, Predictor, Training};

/// A classifier to be fitted many times on parts of one dataset. It gives the same answers, but all
/// the fits share one search for nearest neighbours, or each message's features.
#[derive(Clone)]
pub struct Repeated {
    classifier: Classifier,
    search: Option<Arc<SharedSearch>>,
    features: Arc<FeatureCache>,
}

impl Repeated {
    /// On any other mail than `dataset` it shares no search.
    pub fn new(classifier: Classifier, dataset: &Dataset) -> Repeated {
        let search = match classifier {
            Classifier::Neighbours { measure, k } => {
                Some(Arc::new(SharedSearch::new(dataset, measure, k.get())))
            }
            _ => None,
        };
        Repeated { classifier, search, features: Arc::default() }
    }

    /// The plain classifier.
    pub fn classifier(&self) -> Classifier {
        self.classifier
    }

    /// With `k` neighbours and the same search. `None` for a classifier that has no neighbours.
    pub fn with_k(&self, k: NonZeroUsize) -> Option<Repeated> {
        Some(Repeated { classifier: self.classifier.with_k(k)?, ..self.clone() })
    }
}

impl Learner for Repeated {
    type Predictor = Box<dyn Predictor>;

    fn name(&self) -> String {
        self.classifier.name()
    }

    fn fits_folds_at_once(&self) -> bool {
        self.classifier == Classifier::Linear
    }

    fn least_lead_of_wrapper(&self) -> f64 {
        self.classifier.least_lead_of_wrapper()
    }

    fn learn_from(&self, training: &Training) -> Box<dyn Predictor> {
        if let (Classifier::Neighbours { k, .. }, Some(search)) = (self.classifier, &self.search)
            && let Some(sharing) = search.fit(training.train, k.get())
        {
            return Box::new(sharing);
        }
        Box::new(self.classifier.fit(training, Some(&self.features)))
    }
}
