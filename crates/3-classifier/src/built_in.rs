//! The classifiers that come with spamlab, behind one type that can be chosen by name and saved.

use std::num::NonZeroUsize;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use spamlab_splitter::{Query, Seen};

use crate::bayes::Bayes;
use crate::decision::Decision;
use crate::learner::OnlineLearner;
use crate::linear::{FeatureCache, Linear, OnlineLinear, Packing, StoredWeights};
use crate::majority::Majority;
use crate::neighbours::{Growing, Neighbours};
use crate::{Assessment, Explanation, Learner, Measure, Predictor, Training};

/// A built-in classifier. New variants go last: the model file numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Classifier {
    /// The `k` training messages nearest to the query vote.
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

    /// What it does, in a few words for a menu.
    pub fn summary(self) -> &'static str {
        match self {
            Classifier::Neighbours { measure: Measure::Overlap, .. } => "most shared words",
            Classifier::Neighbours { .. } => "shared words, by length",
            Classifier::Bayes => "naive Bayes",
            Classifier::Linear => "the one for real mail",
            Classifier::Majority => "reads nothing",
        }
    }

    /// Why it is unsafe for filing real mail. `None` if it is safe.
    pub fn why_unfit_to_file(self) -> Option<&'static str> {
        match self {
            Classifier::Neighbours { measure: Measure::Overlap, .. } => {
                Some("overlap is for teaching and would lose real mail")
            }
            Classifier::Majority => Some("majority gives all mail the same label"),
            Classifier::Neighbours { .. } | Classifier::Bayes | Classifier::Linear => None,
        }
    }

    pub(crate) fn fit(self, training: &Training, cache: Option<&FeatureCache>) -> BuiltIn {
        let fitted = BuiltIn::new(self, training.seen(), || Some(Linear::fit(training, cache)));
        fitted.expect("fitting gives weights")
    }

    /// The form of it that learns one message at a time.
    pub(crate) fn online(self, classes: usize) -> Box<dyn OnlineLearner> {
        match self {
            Classifier::Neighbours { measure, k } => {
                Box::new(Growing::new(classes, measure, k.get()))
            }
            Classifier::Majority => Box::new(Majority { counts: vec![0; classes] }),
            Classifier::Bayes => Box::new(Bayes::new(classes)),
            Classifier::Linear => Box::new(OnlineLinear::new(classes)),
        }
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
        let names = Classifier::ALL.map(|known| known.name());
        match names.iter().position(|known| known.eq_ignore_ascii_case(name)) {
            Some(found) => Ok(Classifier::ALL[found]),
            None => Err(format!("choose one of {}", names.join(", "))),
        }
    }
}

impl Learner for Classifier {
    type Predictor = BuiltIn;

    fn name(&self) -> String {
        match *self {
            Classifier::Neighbours { measure, k: NonZeroUsize::MIN } => measure.to_string(),
            Classifier::Neighbours { measure, k } => format!("{measure} -k {k}"),
            Classifier::Majority => "majority".into(),
            Classifier::Bayes => "bayes".into(),
            Classifier::Linear => "linear".into(),
        }
    }

    /// About a twentieth of the spams that each one catches have a smaller lead than this.
    /// Chosen on 830 held-out hams that SpamAssassin 4.0.1 wrapped in its report. `linear` and
    /// `bayes` then lost no more of them, `cosine` 67 in place of 27, and `jaccard` 114 in place of
    /// 23.
    fn least_lead_of_wrapper(&self) -> f64 {
        match self {
            Classifier::Neighbours { measure: Measure::Jaccard, .. } => 0.01,
            Classifier::Neighbours { .. } | Classifier::Majority => 0.02,
            Classifier::Bayes => 5.0,
            Classifier::Linear => 0.25,
        }
    }

    fn learn_from(&self, training: &Training) -> BuiltIn {
        self.fit(training, None)
    }
}

/// What a [`Classifier`] learned.
pub struct BuiltIn {
    pub(crate) classifier: Classifier,
    fitted: Learned,
}

enum Learned {
    Neighbours(Neighbours),
    Majority(Majority),
    Bayes(Bayes),
    Linear(Linear),
}

impl BuiltIn {
    /// Most classifiers need only the word sets in `seen`. The linear one calls `linear` for its
    /// weights, and the result is `None` if that fails.
    pub(crate) fn new(
        classifier: Classifier,
        seen: &Arc<Seen>,
        linear: impl FnOnce() -> Option<Linear>,
    ) -> Option<BuiltIn> {
        let fitted = match classifier {
            Classifier::Neighbours { measure, k } => {
                Learned::Neighbours(Neighbours::new(seen, measure, k.get()))
            }
            Classifier::Majority => Learned::Majority(Majority { counts: seen.label_counts() }),
            Classifier::Bayes => Learned::Bayes(Bayes::of(seen)),
            Classifier::Linear => Learned::Linear(linear()?),
        };
        Some(BuiltIn { classifier, fitted })
    }

    /// What the model file must hold besides the word sets.
    pub(crate) fn weights(&self) -> Option<(StoredWeights<'_>, Packing<'_>)> {
        if let Learned::Linear(linear) = &self.fitted { Some(linear.stored()) } else { None }
    }

    pub(crate) fn explain(
        &self,
        query: &Query,
        seen: &Seen,
        decision: &Decision,
        truth: Option<usize>,
    ) -> Explanation {
        let of_clues = |weigh: &dyn Fn(usize, usize) -> _, stretch| {
            Explanation::of_clues(
                self.assess(query),
                decision,
                seen.labels(),
                truth,
                weigh,
                stretch,
            )
        };
        match &self.fitted {
            Learned::Neighbours(neighbours) => neighbours.explain(query.words, decision),
            Learned::Majority(majority) => {
                Explanation::Commonest { share: majority.shares().into_iter().fold(0.0, f64::max) }
            }
            Learned::Bayes(bayes) => {
                of_clues(&|verdict, rival| bayes.clues(query, seen, verdict, rival), None)
            }
            Learned::Linear(linear) => of_clues(
                &|verdict, rival| linear.clues(query, verdict, rival),
                linear.deciding_stretch(query),
            ),
        }
    }

    fn inner(&self) -> &dyn Predictor {
        match &self.fitted {
            Learned::Neighbours(neighbours) => neighbours,
            Learned::Majority(majority) => majority,
            Learned::Bayes(bayes) => bayes,
            Learned::Linear(linear) => linear,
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
