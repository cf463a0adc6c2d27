//! From support for each label to one verdict and one score, the same way for every classifier.

use spamlab_corpus::ReadingKind;

use crate::learner::{Assessment, best_other};

/// Added to the winner of a tie, so that the score's sign is always the verdict.
const TIE_BREAK: f64 = 1.0 / (1 << 20) as f64;

/// A model's verdict on one message.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prediction {
    /// A position in the model's labels.
    pub class: usize,
    /// The positive label's lead over the best other one: the verdict is positive exactly when
    /// this exceeds the threshold. With no positive label, the winner's lead.
    pub score: f64,
    /// The model's threshold.
    pub threshold: f64,
    /// Where the nearest neighbour is in what the model has seen.
    pub neighbour: Option<usize>,
    /// The query had nothing in common with training.
    pub no_evidence: bool,
    /// For raw mail, the reading that decided, if that was not its usual text.
    pub reading: Option<ReadingKind>,
}

impl Prediction {
    /// Whether a threshold of 0 would have given another verdict.
    pub fn is_due_to_threshold(&self) -> bool {
        (self.score > 0.0) != (self.score > self.threshold)
    }
}

pub(crate) struct Decision {
    /// Commonest first: the order in which classes win a tie.
    pub(crate) by_frequency: Vec<usize>,
    pub(crate) positive: Option<usize>,
    pub(crate) threshold: f64,
}

impl Decision {
    pub(crate) fn decide(&self, Assessment { support, neighbour }: Assessment) -> Prediction {
        let no_evidence = support.is_none();
        let mut support = support.unwrap_or_default();
        support.resize(self.by_frequency.len(), 0.0);
        let best_but = |support: &[f64], excluded: Option<usize>| {
            let classes =
                self.by_frequency.iter().copied().filter(|&class| Some(class) != excluded);
            classes.reduce(|best, class| if support[class] > support[best] { class } else { best })
        };
        let winner = best_but(&support, None).unwrap_or(0);
        put_ahead(&mut support, winner);

        let subject = self.positive.unwrap_or(winner);
        let rival = best_but(&support, Some(subject));
        let score = support[subject] - rival.map_or(0.0, |rival| support[rival]);
        let class = match rival {
            Some(rival) if self.positive.is_some() && score <= self.threshold => rival,
            _ => subject,
        };
        Prediction {
            class,
            score,
            threshold: self.threshold,
            neighbour,
            no_evidence,
            reading: None,
        }
    }

    /// The support for each class, less the threshold for the positive one. The verdict's is highest.
    pub(crate) fn supports(&self, assessment: Assessment) -> Vec<f64> {
        let mut support = assessment.support.clone().unwrap_or_default();
        support.resize(self.by_frequency.len(), 0.0);
        self.positive.inspect(|&positive| support[positive] -= self.threshold);
        put_ahead(&mut support, self.decide(assessment).class);
        support
    }
}

/// Gives the winner a lead, if it has none.
pub(crate) fn put_ahead(support: &mut [f64], winner: usize) {
    if let Some(rival) = best_other(support, winner)
        && support[winner] <= rival
    {
        support[winner] = rival + TIE_BREAK;
    }
}
