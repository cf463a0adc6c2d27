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

    /// Another classifier for the same `dataset`. It shares the search if it has the same measure.
    #[must_use]
    pub fn changed_to(&self, classifier: Classifier, dataset: &Dataset) -> Repeated {
        let plain = |classifier: Classifier| classifier.with_k(std::num::NonZeroUsize::MIN);
        match plain(classifier) == plain(self.classifier) {
            true => Repeated { classifier, ..self.clone() },
            false => Repeated::new(classifier, dataset),
        }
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
