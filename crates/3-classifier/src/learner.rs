use spamlab_splitter::{Example, Query};

use crate::Training;

/// A way of learning from labelled mail. [`crate::Model::fit`] runs it.
pub trait Learner: Sync {
    /// What it learns.
    type Predictor: Predictor;

    /// As reports print it.
    fn name(&self) -> String;

    /// The names of the [`Query::columns`] that it looks at. A report says what they add to its score.
    fn columns_read(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether the folds of an experiment should be fitted at the same time, since one fit leaves
    /// cores idle.
    fn fits_folds_at_once(&self) -> bool {
        false
    }

    /// How far spam must lead in an earlier filter's report for that reading of a mail to count. A
    /// real report talks about spam, so it looks a little like one.
    fn least_lead_of_wrapper(&self) -> f64 {
        0.0
    }

    /// Whether, now that it has been fitted, it is seen to answer from what it knew before. Its
    /// score is then doubtful.
    fn remembers(&self) -> bool {
        false
    }

    /// Learns from the training side, and can see no other.
    fn learn_from(&self, training: &Training) -> Self::Predictor;
}

/// Learns one message at a time.
pub(crate) trait OnlineLearner: Predictor {
    fn learn(&mut self, example: &Example);
}

/// What a [`Learner`] learned.
pub trait Predictor: Send + Sync {
    /// How strongly one message speaks for each label.
    fn assess(&self, query: &Query) -> Assessment;

    /// Must equal [`Predictor::assess`] on each; worth writing only where many at once is faster.
    fn assess_batch(&self, queries: &[Query]) -> Vec<Assessment> {
        queries.iter().map(|query| self.assess(query)).collect()
    }
}

impl Predictor for Box<dyn Predictor> {
    fn assess(&self, query: &Query) -> Assessment {
        (**self).assess(query)
    }

    fn assess_batch(&self, queries: &[Query]) -> Vec<Assessment> {
        (**self).assess_batch(queries)
    }
}

/// The highest support for any class but this one.
pub(crate) fn best_other(support: &[f64], class: usize) -> Option<f64> {
    let others = support.iter().enumerate().filter(|&(other, _)| other != class);
    others.map(|(_, &other)| other).reduce(f64::max)
}

/// How strongly a query speaks for each label.
#[derive(Clone, Debug, PartialEq)]
pub struct Assessment {
    pub(crate) support: Option<Vec<f64>>,
    pub(crate) neighbour: Option<usize>,
}

impl Assessment {
    /// One finite number for each of the training labels, in their order. The highest wins.
    pub fn new(support: Vec<f64>) -> Assessment {
        Assessment { support: Some(support), neighbour: None }
    }

    /// The query has nothing in common with training, and gets the commonest label.
    pub fn no_evidence() -> Assessment {
        Assessment { support: None, neighbour: None }
    }

    /// How far the support for `class` is ahead of the best other's, if there is any evidence.
    pub(crate) fn lead_of(&self, class: usize) -> Option<f64> {
        let support = self.support.as_ref()?;
        Some(support.get(class)? - best_other(support, class)?)
    }
}
