use std::convert::identity;
use std::sync::Arc;

use rayon::prelude::*;
use spamlab_common::Progress;
use spamlab_corpus::{Label, Message};
use spamlab_splitter::{NewMail, OtherQueries, Part, Queries, Query, Seen, Train};

use crate::decision::Decision;
use crate::readings::ReadingRule;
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
    readings: ReadingRule,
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
        self.explain_against(messages, |message| self.class_of(message.label.as_ref()?))
    }

    fn explain_against(
        &self,
        messages: &[Message],
        truth: impl Fn(&Message) -> Option<usize>,
    ) -> Vec<Explanation> {
        let queries = NewMail::new(messages, &self.seen, None).queries();
        let others = queries.other_readings();
        let deciding = self.assess_readings(&queries, &others, |_, other| other);
        let explanations = deciding.iter().enumerate().map(|(index, other)| {
            let query = other.map_or_else(|| queries.get(index), |at| others.queries.get(at));
            self.predictor.explain(&query, &self.seen, &self.decision, truth(&messages[index]))
        });
        explanations.collect()
    }
}

impl<P: Predictor> Model<P> {
    /// Trains `learner`. The positive label is the spam-like one, and the threshold is 0.
    pub fn fit<L: Learner<Predictor = P>>(learner: &L, train: &Train) -> Model<P> {
        Model::fit_with_cut(learner, train, Label::positive_among(train.seen().labels()), 0.0)
    }

    /// Trains `learner` to say the class `positive` exactly when the score exceeds `threshold`.
    pub fn fit_with_cut<L: Learner<Predictor = P>>(
        learner: &L,
        train: &Train,
        positive: Option<usize>,
        threshold: f64,
    ) -> Model<P> {
        let seen = train.seen().clone();
        let spam = Label::spam_among(seen.labels(), positive);
        let predictor = learner.learn_from(&Training { train, spam });
        Model::assemble(learner, predictor, seen, positive, threshold)
    }

    pub(crate) fn assemble(
        learner: &impl Learner,
        predictor: P,
        seen: Arc<Seen>,
        positive: Option<usize>,
        threshold: f64,
    ) -> Model<P> {
        Model {
            name: learner.name(),
            predictor,
            decision: Decision { by_frequency: seen.classes_by_frequency(), positive, threshold },
            readings: ReadingRule::new(learner, seen.labels(), positive),
            seen,
        }
    }

    /// Says `positive` exactly when the score exceeds `threshold`. `None` if it has no such label.
    pub fn with_cut(mut self, positive: &Label, threshold: f64) -> Option<Model<P>> {
        self.decision.positive = Some(self.class_of(positive)?);
        self.decision.threshold = threshold;
        self.readings.spam = Label::spam_among(self.labels(), self.decision.positive);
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
        let queries = NewMail::new(messages, &self.seen, progress).queries();
        self.assess_readings(&queries, &queries.other_readings(), |assessment, _| {
            self.decision.supports(assessment)
        })
    }

    /// Labels a part of a dataset, in its order, without sight of its labels.
    pub fn predict(&self, part: &Part) -> Vec<Prediction> {
        self.answer(&part.as_new_mail(&self.seen).queries())
    }

    /// For each message of a part, how far the support for its own label is ahead of the best
    /// other's. It is 0 where there is no evidence.
    pub fn leads_of_true_labels(&self, part: &Part) -> Vec<f64> {
        let assessments = self.assess(&part.as_new_mail(&self.seen).queries(), identity);
        let leads = assessments.iter().zip(part.messages()).map(|(assessment, message)| {
            assessment.lead_of(self.class_of(message.label.as_ref()?)?)
        });
        leads.map(Option::unwrap_or_default).collect()
    }

    fn class_of(&self, label: &Label) -> Option<usize> {
        self.labels().iter().position(|known| known == label)
    }

    fn answer(&self, queries: &Queries) -> Vec<Prediction> {
        let others = queries.other_readings();
        self.assess_readings(queries, &others, |assessment, other| Prediction {
            reading: other.map(|at| others.owners[at].1),
            ..self.decision.decide(assessment)
        })
    }

    /// For each query, what `keep` makes of its most spam-like reading and of that reading's position
    /// in `others`, which is `None` for the query's own text.
    fn assess_readings<T: Send>(
        &self,
        queries: &Queries,
        others: &OtherQueries,
        keep: impl Fn(Assessment, Option<usize>) -> T + Sync,
    ) -> Vec<T> {
        let with_lead =
            |assessment, other| (self.readings.spam_lead(&assessment), keep(assessment, other));
        let mut deciding = self.assess(queries, |usual| with_lead(usual, None));
        if self.readings.spam.is_some() {
            for (at, other) in self.assess(&others.queries, identity).into_iter().enumerate() {
                let (owner, kind) = others.owners[at];
                if self.readings.prefers(kind, &other, deciding[owner].0) {
                    deciding[owner] = with_lead(other, Some(at));
                }
            }
        }
        deciding.into_iter().map(|(_, kept)| kept).collect()
    }

    fn assess<T: Send>(&self, queries: &Queries, keep: impl Fn(Assessment) -> T + Sync) -> Vec<T> {
        queries.progress().start("classifying", queries.count() as u64);
        let batch = |number: usize| {
            let indices = number * BATCH..queries.count().min((number + 1) * BATCH);
            let batch: Vec<Query> = indices.map(|index| queries.get(index)).collect();
            let assessments = self.predictor.assess_batch(&batch);
            queries.progress().advance(batch.len() as u64);
            assessments.into_iter().map(&keep)
        };
        match queries.count().div_ceil(BATCH) {
            // One mail should not wait for threads to start.
            1 => batch(0).collect(),
            batches => (0..batches).into_par_iter().flat_map_iter(batch).collect(),
        }
    }
}
