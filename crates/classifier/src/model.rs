use std::sync::Arc;

use rayon::prelude::*;
use spamlab_corpus::{Label, Message};
use spamlab_splitter::{NewMail, Part, Progress, Queries, Query, Seen, Train};

use crate::decision::Decision;
use crate::{BuiltIn, Learner, Prediction, Predictor, Training};

const BATCH: usize = 64;

/// A fitted classifier, with a record of what it saw.
pub struct Model<P = BuiltIn> {
    pub(crate) name: String,
    pub(crate) predictor: P,
    pub(crate) seen: Arc<Seen>,
    pub(crate) decision: Decision,
}

impl<P: Predictor> Model<P> {
    /// The positive label is the spam-like one, and the threshold 0.
    pub fn fit<L: Learner<Predictor = P>>(learner: &L, train: &Train) -> Model<P> {
        Model::assemble(
            learner.name(),
            learner.learn_from(&Training::of(train)),
            train.seen().clone(),
        )
    }

    pub(crate) fn assemble(name: String, predictor: P, seen: Arc<Seen>) -> Model<P> {
        let positive = Label::positive_among(seen.labels());
        let decision =
            Decision { by_frequency: seen.classes_by_frequency(), positive, threshold: 0.0 };
        Model { name, predictor, seen, decision }
    }

    /// Says `positive` exactly when the score exceeds `threshold`. `None` if it has no such label.
    pub fn with_cut(mut self, positive: &Label, threshold: f64) -> Option<Model<P>> {
        self.decision.positive = Some(self.labels().iter().position(|label| label == positive)?);
        self.decision.threshold = threshold;
        Some(self)
    }

    /// The name of the learner that made it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it was trained on.
    pub fn seen(&self) -> &Arc<Seen> {
        &self.seen
    }

    /// The labels that a [`Prediction::class`] is a position in.
    pub fn labels(&self) -> &[Label] {
        self.seen.labels()
    }

    /// A position in [`Model::labels`].
    pub fn positive(&self) -> Option<usize> {
        self.decision.positive
    }

    /// The verdict is positive when the score exceeds this.
    pub fn threshold(&self) -> f64 {
        self.decision.threshold
    }

    /// Labels new mail.
    pub fn classify(
        &self,
        messages: &[Message],
        progress: Option<&dyn Progress>,
    ) -> Vec<Prediction> {
        self.answer(&NewMail::new(messages, &self.seen, progress).queries())
    }

    /// Labels a part of a dataset, in its order, without sight of its labels.
    pub fn predict(&self, part: &Part) -> Vec<Prediction> {
        self.answer(&part.queries(&self.seen))
    }

    fn answer(&self, queries: &Queries) -> Vec<Prediction> {
        queries.progress().start("classifying", queries.len() as u64);
        let batch = |number: usize| {
            let indices = number * BATCH..queries.len().min((number + 1) * BATCH);
            let batch: Vec<Query> = indices.map(|index| queries.get(index)).collect();
            let assessments = self.predictor.assess_batch(&batch);
            queries.progress().advance(batch.len() as u64);
            assessments.into_iter().map(|assessment| self.decision.decide(assessment))
        };
        match queries.len().div_ceil(BATCH) {
            // One mail should not wait for threads to start.
            1 => batch(0).collect(),
            batches => (0..batches).into_par_iter().flat_map_iter(batch).collect(),
        }
    }
}
