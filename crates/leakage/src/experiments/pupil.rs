//! The learner that the experiments are run on, as one type whoever wrote it.

use spamlab_classifier::{Classifier, Learner, Predictor, Repeated, Training};

use crate::unsupported::Unsupported;

#[derive(Clone, Copy)]
pub(super) enum Pupil<'a> {
    Ours(&'a Repeated),
    Theirs { name: &'a str, learn: &'a (dyn Fn(&Training) -> Box<dyn Predictor> + Sync) },
}

impl<'a> Pupil<'a> {
    pub(super) fn classifier(self) -> Option<Classifier> {
        self.ours("").ok().map(Repeated::classifier)
    }

    /// For an experiment that `changes` something inside the classifier.
    pub(super) fn ours(self, changes: &str) -> Result<&'a Repeated, Unsupported> {
        match self {
            Pupil::Ours(classifier) => Ok(classifier),
            Pupil::Theirs { .. } => Err(Unsupported(format!(
                "it changes {changes}, and spamlab cannot reach inside your model"
            ))),
        }
    }
}

impl Learner for Pupil<'_> {
    type Predictor = Box<dyn Predictor>;

    fn name(&self) -> String {
        match self {
            Pupil::Ours(classifier) => classifier.name(),
            Pupil::Theirs { name, .. } => (*name).to_owned(),
        }
    }

    fn learn_from(&self, training: &Training) -> Box<dyn Predictor> {
        match self {
            Pupil::Ours(classifier) => classifier.learn_from(training),
            Pupil::Theirs { learn, .. } => learn(training),
        }
    }
}
