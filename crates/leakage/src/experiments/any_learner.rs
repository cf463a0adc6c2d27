//! The learner that the experiments are run on, built-in or custom, as one type.

use spamlab_classifier::{Classifier, Learner, Predictor, Repeated, Training};

use crate::Unsupported;

#[derive(Clone, Copy)]
pub(super) enum AnyLearner<'a> {
    BuiltIn(&'a Repeated),
    Custom { name: &'a str, learn: &'a (dyn Fn(&Training) -> Box<dyn Predictor> + Sync) },
}

impl<'a> AnyLearner<'a> {
    pub(super) fn classifier(self) -> Option<Classifier> {
        self.built_in("").ok().map(Repeated::classifier)
    }

    /// For an experiment that `changes` something inside the classifier.
    pub(super) fn built_in(self, changes: &str) -> Result<&'a Repeated, Unsupported> {
        match self {
            AnyLearner::BuiltIn(classifier) => Ok(classifier),
            AnyLearner::Custom { .. } => Err(Unsupported(format!(
                "it changes {changes}, and spamlab cannot reach inside your model"
            ))),
        }
    }
}

impl Learner for AnyLearner<'_> {
    type Predictor = Box<dyn Predictor>;

    fn name(&self) -> String {
        match self {
            AnyLearner::BuiltIn(classifier) => classifier.name(),
            AnyLearner::Custom { name, .. } => (*name).to_owned(),
        }
    }

    fn fits_folds_at_once(&self) -> bool {
        matches!(self, AnyLearner::BuiltIn(classifier) if classifier.fits_folds_at_once())
    }

    fn least_lead_of_wrapper(&self) -> f64 {
        self.classifier().map_or(0.0, |ours| ours.least_lead_of_wrapper())
    }

    fn learn_from(&self, training: &Training) -> Box<dyn Predictor> {
        match self {
            AnyLearner::BuiltIn(classifier) => classifier.learn_from(training),
            AnyLearner::Custom { learn, .. } => learn(training),
        }
    }
}
