//! Every measure that follows from a confusion matrix.

use super::ratio;

/// A confusion matrix's diagonal, row sums and column sums, which is all that the measures need.
#[derive(Clone)]
pub(crate) struct Margins {
    pub(crate) correct: Vec<f64>,
    pub(crate) actual: Vec<f64>,
    pub(crate) predicted: Vec<f64>,
    pub(crate) total: f64,
}

type OverallMeasure = fn(&Margins) -> Option<f64>;

impl Margins {
    /// The measures over all classes, by their names in a report.
    pub(crate) const OVERALL: [(&str, OverallMeasure); 4] = [
        ("balanced_accuracy", Margins::balanced_accuracy),
        ("mcc", Margins::mcc),
        ("kappa", Margins::kappa),
        ("macro_f1", |margins| margins.average(Binary::f1)),
    ];

    /// From cells given as true class, predicted class and count.
    pub(crate) fn new(classes: usize, cells: impl Iterator<Item = (usize, usize, u64)>) -> Margins {
        let zeros = || vec![0.0; classes];
        let mut margins =
            Margins { correct: zeros(), actual: zeros(), predicted: zeros(), total: 0.0 };
        for (actual, predicted, count) in cells {
            let count = count as f64;
            margins.actual[actual] += count;
            margins.predicted[predicted] += count;
            margins.correct[actual] += if actual == predicted { count } else { 0.0 };
            margins.total += count;
        }
        margins
    }

    /// One class against all the others.
    pub(crate) fn binary(&self, class: usize) -> Binary {
        let hits = self.correct[class];
        let false_alarms = self.predicted[class] - hits;
        let misses = self.actual[class] - hits;
        Binary { hits, false_alarms, misses, passes: self.total - hits - false_alarms - misses }
    }

    /// The mean over the classes for which `measure` is defined.
    /// Macro F1 is this mean of the classes' F1s, not the F1 of the mean precision and recall.
    pub(crate) fn average(&self, measure: impl Fn(Binary) -> Option<f64>) -> Option<f64> {
        let values: Vec<f64> =
            (0..self.actual.len()).filter_map(|class| measure(self.binary(class))).collect();
        ratio(values.iter().sum(), values.len() as f64)
    }

    pub(crate) fn accuracy(&self) -> f64 {
        self.correct.iter().sum::<f64>() / self.total
    }

    pub(crate) fn balanced_accuracy(&self) -> Option<f64> {
        self.average(Binary::recall)
    }

    /// With c right verdicts of N, and each class true t times and predicted p times, this is
    /// (cN − Σtp) / √((N² − Σt²)(N² − Σp²)). It is `None` if all messages have one class or were
    /// given one, where scikit-learn says 0.
    pub(crate) fn mcc(&self) -> Option<f64> {
        let spread = |counts: &[f64]| self.total * self.total - dot(counts, counts);
        ratio(self.beyond_chance(), (spread(&self.actual) * spread(&self.predicted)).sqrt())
    }

    pub(crate) fn kappa(&self) -> Option<f64> {
        ratio(self.beyond_chance(), self.total * self.total - dot(&self.actual, &self.predicted))
    }

    fn beyond_chance(&self) -> f64 {
        self.correct.iter().sum::<f64>() * self.total - dot(&self.actual, &self.predicted)
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// In order: true positives, false positives, false negatives and true negatives.
#[derive(Clone, Copy)]
pub(crate) struct Binary {
    hits: f64,
    false_alarms: f64,
    misses: f64,
    passes: f64,
}

impl Binary {
    pub(crate) fn precision(self) -> Option<f64> {
        ratio(self.hits, self.hits + self.false_alarms)
    }

    pub(crate) fn recall(self) -> Option<f64> {
        ratio(self.hits, self.hits + self.misses)
    }

    pub(crate) fn specificity(self) -> Option<f64> {
        ratio(self.passes, self.passes + self.false_alarms)
    }

    pub(crate) fn false_positive_rate(self) -> Option<f64> {
        ratio(self.false_alarms, self.passes + self.false_alarms)
    }

    pub(crate) fn false_negative_rate(self) -> Option<f64> {
        ratio(self.misses, self.hits + self.misses)
    }

    pub(crate) fn f1(self) -> Option<f64> {
        self.f_beta(1.0)
    }

    pub(crate) fn f_beta(self, beta: f64) -> Option<f64> {
        let weighted_hits = (1.0 + beta * beta) * self.hits;
        ratio(weighted_hits, weighted_hits + beta * beta * self.misses + self.false_alarms)
    }

    pub(crate) fn total_cost_ratio(self, cost: f64) -> Option<f64> {
        ratio(self.hits + self.misses, cost * self.false_alarms + self.misses)
    }

    pub(crate) fn precision_at(self, prevalence: f64) -> Option<f64> {
        let caught = prevalence * self.recall()?;
        ratio(caught, caught + (1.0 - prevalence) * self.false_positive_rate()?)
    }
}
