use itertools::Itertools;
use spamlab_classifier::Prediction;
use spamlab_corpus::Label;

use crate::Error;
use crate::error::positive_among;

/// Verdicts beside true labels, from any source: all that a [`crate::Report`] is computed from.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcomes {
    pub(crate) labels: Vec<Label>,
    pub(crate) positive: Option<usize>,
    /// Never empty.
    pub(crate) list: Vec<Judged>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Judged {
    pub(crate) actual: usize,
    pub(crate) predicted: usize,
    pub(crate) score: Option<f64>,
    /// Outcomes with the same number are of one family or sender, and count as one piece of evidence.
    pub(crate) group: usize,
    /// How many independent messages this stands for. Above 1 only for a cell of a matrix.
    pub(crate) count: u64,
}

impl Judged {
    pub(crate) fn is_right(&self) -> bool {
        self.actual == self.predicted
    }
}

impl Outcomes {
    /// From a confusion matrix whose rows are true labels and whose columns are predicted ones.
    pub fn from_matrix(
        labels: Vec<Label>,
        counts: &[Vec<u64>],
        positive: Option<&Label>,
    ) -> Result<Outcomes, Error> {
        let side = labels.len();
        if counts.len() != side || counts.iter().any(|row| row.len() != side) {
            return Err(Error::Mismatch(format!(
                "the matrix must have {side} rows and {side} columns"
            )));
        }
        let cell = |(group, &count): (usize, &u64)| Judged {
            actual: group / side,
            predicted: group % side,
            score: None,
            group,
            count,
        };
        let list =
            counts.iter().flatten().enumerate().map(cell).filter(|cell| cell.count > 0).collect();
        Outcomes::new(labels, positive, list)
    }

    pub(crate) fn new(
        labels: Vec<Label>,
        positive: Option<&Label>,
        list: Vec<Judged>,
    ) -> Result<Outcomes, Error> {
        if list.is_empty() {
            return Err(Error::Empty);
        }
        Ok(Outcomes { positive: positive_among(&labels, positive)?, labels, list })
    }

    /// Those at the places that `keep` accepts. `None` if none is left.
    pub fn only(&self, mut keep: impl FnMut(usize) -> bool) -> Option<Outcomes> {
        let list = (0..self.list.len())
            .filter(|&place| keep(place))
            .map(|place| self.list[place])
            .collect_vec();
        (!list.is_empty()).then(|| Outcomes { list, ..self.clone() })
    }

    /// The same messages, with another verdict at each place for which `revised` has one.
    #[must_use]
    pub fn with_verdicts(&self, revised: impl Fn(usize) -> Option<Prediction>) -> Outcomes {
        let mut outcomes = self.clone();
        for (place, outcome) in outcomes.list.iter_mut().enumerate() {
            if let Some(Prediction { class, score, .. }) = revised(place) {
                (outcome.predicted, outcome.score) = (class, Some(score));
            }
        }
        outcomes
    }

    /// The same messages, all given one label.
    pub(crate) fn always(&self, predicted: usize) -> Outcomes {
        let relabel = |&outcome: &Judged| Judged { predicted, score: None, ..outcome };
        Outcomes { list: self.list.iter().map(relabel).collect(), ..self.clone() }
    }
}
