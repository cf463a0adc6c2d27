//! Of a raw mail's readings, the most spam-like one decides.

use spamlab_corpus::{Label, ReadingKind};

use crate::{Assessment, Learner};

/// Compares the readings of one mail.
#[derive(Clone, Copy)]
pub(crate) struct ReadingRule {
    /// The class whose senders disguise their mail. Without one, the usual reading decides.
    pub(crate) spam: Option<usize>,
    least_lead_of_wrapper: f64,
}

impl ReadingRule {
    pub(crate) fn new(
        learner: &impl Learner,
        labels: &[Label],
        positive: Option<usize>,
    ) -> ReadingRule {
        ReadingRule {
            spam: Label::spam_among(labels, positive),
            least_lead_of_wrapper: learner.least_lead_of_wrapper(),
        }
    }

    /// How far spam is ahead of the best other class. It is 0 where there is no evidence.
    pub(crate) fn spam_lead(self, assessment: &Assessment) -> f64 {
        self.spam.and_then(|spam| assessment.lead_of(spam)).unwrap_or(0.0)
    }

    /// Whether `other` should decide in place of a reading in which spam has this `lead`.
    pub(crate) fn prefers(self, kind: ReadingKind, other: &Assessment, lead: f64) -> bool {
        let to_beat = match kind {
            ReadingKind::Wrapper => lead.max(self.least_lead_of_wrapper),
            ReadingKind::AsShown | ReadingKind::Everything => lead,
        };
        other.support.is_some() && self.spam_lead(other) > to_beat
    }
}
