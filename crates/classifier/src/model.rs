use std::sync::Arc;

use rayon::prelude::*;
use spamlab_corpus::{Label, Message};
use spamlab_progress::Progress;
use spamlab_splitter::{Example, NewMail, Part, Queries, Query, Seen, Train};

use crate::decision::Decision;
use crate::{
    Assessment, BuiltIn, Classifier, Explanation, Learner, Prediction, Predictor, Training,
};

const BATCH: usize = 256;

/// A fitted classifier, with a record of what it saw.
pub struct Model<P = BuiltIn> {
    pub(crate) name: String,
    pub(crate) predictor: P,
    pub(crate) seen: Arc<Seen>,
    pub(crate) decision: Decision,
}

impl Model {
    /// Which built-in classifier it is.
    pub fn classifier(&self) -> Classifier {
        self.predictor.classifier
    }

    /// Explains [`Model::classify`]'s verdict on each message.
    pub fn explain(&self, messages: &[Message]) -> Vec<Explanation> {
        self.explain_against(messages, |_| None)
    }

    /// The same for wrong verdicts, which are weighed against each message's true label.
    pub fn explain_mistakes(&self, messages: &[Message]) -> Vec<Explanation> {
        self.explain_against(messages, |message| {
            self.labels().iter().position(|label| message.label.as_ref() == Some(label))
        })
    }

    fn explain_against(
        &self,
        messages: &[Message],
        truth: impl Fn(&Message) -> Option<usize>,
    ) -> Vec<Explanation> {
        let mail = NewMail::new(messages, &self.seen, None);
        let queries = mail.queries();
        let explain = |(index, message)| {
            self.predictor.explain(&queries.get(index), &self.seen, &self.decision, truth(message))
        };
        messages.iter().enumerate().map(explain).collect()
    }
}

impl<P: Predictor> Model<P> {
    /// Trains `learner`. The positive label is the spam-like one, and the threshold is 0.
    pub fn fit<L: Learner<Predictor = P>>(learner: &L, train: &Train) -> Model<P> {
        let predictor = learner.learn_from(&Training { train });
        Model::assemble(learner.name(), predictor, train.seen().clone())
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

    /// For each new message, a number for each of [`Model::labels`]. The verdict's is the highest.
    pub fn supports(&self, messages: &[Message], progress: Option<&dyn Progress>) -> Vec<Vec<f64>> {
        let mail = NewMail::new(messages, &self.seen, progress);
        self.assess(&mail.queries(), |assessment| self.decision.supports(assessment))
    }

    /// Labels a part of a dataset, in its order, without sight of its labels.
    pub fn predict(&self, part: &Part) -> Vec<Prediction> {
        self.answer(&part.queries(&self.seen))
    }

    /// For each message of a part, how far the support for its own label is ahead of the best
    /// other's. It is 0 where there is no evidence.
    pub fn leads_of_true_labels(&self, part: &Part) -> Vec<f64> {
        let lead = |(support, example): (Option<Vec<f64>>, Example)| {
            let label = example.message.label.as_ref()?;
            let own = self.labels().iter().position(|known| known == label)?;
            let support = support?;
            let others = support.iter().enumerate().filter(|&(class, _)| class != own);
            Some(support.get(own)? - others.map(|(_, &other)| other).reduce(f64::max)?)
        };
        let supports = self.assess(&part.queries(&self.seen), |assessment| assessment.support);
        supports.into_iter().zip(part.examples()).map(|one| lead(one).unwrap_or(0.0)).collect()
    }

    fn answer(&self, queries: &Queries) -> Vec<Prediction> {
        self.assess(queries, |assessment| self.decision.decide(assessment))
    }

    fn assess<T: Send>(&self, queries: &Queries, keep: impl Fn(Assessment) -> T + Sync) -> Vec<T> {
        queries.progress().start("classifying", queries.len() as u64);
        let batch = |number: usize| {
            let indices = number * BATCH..queries.len().min((number + 1) * BATCH);
            let batch: Vec<Query> = indices.map(|index| queries.get(index)).collect();
            let assessments = self.predictor.assess_batch(&batch);
            queries.progress().advance(batch.len() as u64);
            assessments.into_iter().map(&keep)
        };
        match queries.len().div_ceil(BATCH) {
            // One mail should not wait for threads to start.
            1 => batch(0).collect(),
            batches => (0..batches).into_par_iter().flat_map_iter(batch).collect(),
        }
    }
}
