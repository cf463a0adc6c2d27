//! A learner together with the way its threshold is set, so that both see training data only.

use spamlab_classifier::{Learner, Model};
use spamlab_corpus::Label;
use spamlab_corpus::figures::{count, named, several};
use spamlab_splitter::Train;

use crate::error::positive_among;
use crate::{Code, Error, Warning};

const VALIDATION_FOLDS: usize = 5;

/// Where the score is cut into a positive and a negative verdict.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cut {
    /// Positive when the score exceeds this.
    Threshold(f64),
    /// The lowest threshold that keeps the false positive rate at or under `rate` on validation
    /// folds inside the training data.
    MaxFalsePositiveRate {
        /// The highest share of other mail that may be called positive.
        rate: f64,
        /// The seed of the folds.
        seed: u64,
    },
}

/// All that is needed to fit a model, except the mail.
#[derive(Clone, Debug)]
pub struct Recipe<L> {
    /// The learning algorithm.
    pub learner: L,
    /// By default the spam-like label.
    pub positive: Option<Label>,
    /// By default a threshold of 0.
    pub cut: Option<Cut>,
}

impl<L: Learner> Recipe<L> {
    /// With the default positive label and threshold.
    pub fn new(learner: L) -> Recipe<L> {
        Recipe { learner, positive: None, cut: None }
    }

    /// The same for another learner.
    pub fn with<M>(&self, learner: M) -> Recipe<M> {
        Recipe { learner, positive: self.positive.clone(), cut: self.cut }
    }

    /// The position among `labels` of the positive label, if there is one.
    pub fn positive_class(&self, labels: &[Label]) -> Result<Option<usize>, Error> {
        positive_among(labels, self.positive.as_ref())
    }

    /// Fits the learner and sets its threshold, from `train` alone.
    pub fn fit(&self, train: &Train) -> Result<Model<L::Predictor>, Error> {
        let labels = train.seen().labels();
        let positive = self.positive_class(labels)?;
        let threshold = match (self.cut, positive) {
            (None, _) => 0.0,
            (_, None) => return Err(Error::NoPositive(labels.to_vec())),
            (Some(Cut::Threshold(threshold)), _) => threshold,
            (Some(Cut::MaxFalsePositiveRate { rate, seed }), Some(class)) => {
                self.threshold_for(train, class, rate, seed)?
            }
        };
        Ok(Model::fit_with_cut(&self.learner, train, positive, threshold))
    }

    /// A false positive rate of one in n cannot be seen in fewer than n messages.
    pub fn rate_too_fine(&self, train: &Train) -> Option<Warning> {
        let Some(Cut::MaxFalsePositiveRate { rate, .. }) = self.cut else { return None };
        let labels = train.seen().labels();
        let class = self.positive_class(labels).ok()??;
        let negatives = train.len() - train.label_counts()[class];
        (rate * (negatives as f64) < 1.0).then(|| {
            Code::RateTooFine.warning(format!(
                "{} other than {} cannot show so low a false positive rate. The threshold flags none \
                 of them, but may flag about 1 in {} new ones. Train on more real mail.",
                several(negatives, "training message"),
                named(&labels[class]),
                count(negatives + 1)
            ))
        })
    }

    fn threshold_for(
        &self,
        train: &Train,
        positive: usize,
        rate: f64,
        seed: u64,
    ) -> Result<f64, Error> {
        let mut negative_scores = Vec::new();
        for (inner, validation) in
            train.validation_folds(VALIDATION_FOLDS, seed).map_err(Error::Validation)?
        {
            let model = Model::fit_with_cut(&self.learner, &inner, Some(positive), 0.0);
            let predictions = model.predict(&validation);
            let scored = validation.examples().zip(predictions);
            let negatives = scored.filter(|(example, _)| example.class != positive);
            negative_scores.extend(negatives.map(|(_, prediction)| prediction.score));
        }
        negative_scores.sort_by(|a, b| b.total_cmp(a));
        // The small addition keeps 0.29 of 100 from rounding down to 28.
        let allowed = (rate * negative_scores.len() as f64 + 1e-9) as usize;
        Ok(negative_scores.get(allowed).or(negative_scores.last()).copied().unwrap_or(0.0))
    }
}
