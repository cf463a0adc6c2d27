use spamlab_splitter::{Query, Train};

/// A way of learning from labelled mail. [`crate::Model::fit`] runs it.
pub trait Learner: Sync {
    type Predictor: Predictor;

    /// As reports print it.
    fn name(&self) -> String;

    fn learn(&self, train: &Train) -> Self::Predictor;
}

/// What a [`Learner`] learned.
pub trait Predictor: Send + Sync {
    fn assess(&self, query: &Query) -> Assessment;

    /// Must equal [`Predictor::assess`] on each; worth writing only where many at once is faster.
    fn assess_batch(&self, queries: &[Query]) -> Vec<Assessment> {
        queries.iter().map(|query| self.assess(query)).collect()
    }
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
}
