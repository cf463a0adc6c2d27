//! The classifiers that come with spamlab, behind one type that can be chosen by name and saved.

use std::num::NonZeroUsize;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use spamlab_splitter::{Query, Seen};

use crate::bayes::Bayes;
use crate::linear::Linear;
use crate::majority::Majority;
use crate::neighbours::Neighbours;
use crate::{Assessment, Learner, Measure, Predictor, Training};

/// New variants go last: the model file numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Classifier {
    /// The `k` stored messages nearest to the query vote.
    Neighbours {
        /// How nearness is measured.
        measure: Measure,
        /// How many vote.
        k: NonZeroUsize,
    },
    /// Always the commonest label.
    Majority,
    /// Multinomial naive Bayes on the presence of words.
    Bayes,
    /// A linear support-vector machine on words and runs of letters.
    Linear,
}

impl Classifier {
    /// Every classifier, with one neighbour where it has any.
    pub const ALL: [Classifier; 6] = [
        Classifier::nearest(Measure::Overlap),
        Classifier::nearest(Measure::Jaccard),
        Classifier::nearest(Measure::Cosine),
        Classifier::Bayes,
        Classifier::Linear,
        Classifier::Majority,
    ];

    /// One neighbour decides.
    pub const fn nearest(measure: Measure) -> Classifier {
        Classifier::Neighbours { measure, k: NonZeroUsize::MIN }
    }

    /// `None` for a classifier that has no neighbours.
    pub fn with_k(self, k: NonZeroUsize) -> Option<Classifier> {
        let Classifier::Neighbours { measure, .. } = self else { return None };
        Some(Classifier::Neighbours { measure, k })
    }
}

impl Default for Classifier {
    fn default() -> Classifier {
        Classifier::nearest(Measure::Overlap)
    }
}

impl FromStr for Classifier {
    type Err = String;

    fn from_str(name: &str) -> Result<Classifier, String> {
        let found =
            Classifier::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            format!("choose one of {}", Classifier::ALL.map(|known| known.name()).join(", "))
        })
    }
}

impl Learner for Classifier {
    type Predictor = BuiltIn;

    fn name(&self) -> String {
        match *self {
            Classifier::Neighbours { measure, k: NonZeroUsize::MIN } => measure.name().into(),
            Classifier::Neighbours { measure, k } => format!("{} -k {k}", measure.name()),
            Classifier::Majority => "majority".into(),
            Classifier::Bayes => "bayes".into(),
            Classifier::Linear => "linear".into(),
        }
    }

    fn learn_from(&self, training: &Training) -> BuiltIn {
        BuiltIn::from_memory(*self, training.seen()).unwrap_or_else(|| Linear::fit(training).into())
    }
}

/// What a [`Classifier`] learned.
pub struct BuiltIn {
    pub(crate) classifier: Classifier,
    pub(crate) fitted: Fitted,
}

pub(crate) enum Fitted {
    Neighbours(Neighbours),
    Majority(Majority),
    Bayes(Bayes),
    Linear(Linear),
}

impl From<Linear> for BuiltIn {
    fn from(linear: Linear) -> BuiltIn {
        BuiltIn { classifier: Classifier::Linear, fitted: Fitted::Linear(linear) }
    }
}

impl BuiltIn {
    /// `None` for a classifier that needs more than the word sets.
    pub(crate) fn from_memory(classifier: Classifier, seen: &Arc<Seen>) -> Option<BuiltIn> {
        let fitted = match classifier {
            Classifier::Neighbours { measure, k } => {
                Fitted::Neighbours(Neighbours::new(seen, measure, k.get()))
            }
            Classifier::Majority => Fitted::Majority(Majority::of(seen)),
            Classifier::Bayes => Fitted::Bayes(Bayes::of(seen)),
            Classifier::Linear => return None,
        };
        Some(BuiltIn { classifier, fitted })
    }

    fn inner(&self) -> &dyn Predictor {
        match &self.fitted {
            Fitted::Neighbours(neighbours) => neighbours,
            Fitted::Majority(majority) => majority,
            Fitted::Bayes(bayes) => bayes,
            Fitted::Linear(linear) => linear,
        }
    }
}

impl Predictor for BuiltIn {
    fn assess(&self, query: &Query) -> Assessment {
        self.inner().assess(query)
    }

    fn assess_batch(&self, queries: &[Query]) -> Vec<Assessment> {
        self.inner().assess_batch(queries)
    }
}
