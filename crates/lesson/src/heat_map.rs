//! A confusion matrix with more than two labels.

use serde::Serialize;
use spamlab_evaluator::{Answers, LongNeighbour, Report};
use ts_rs::TS;

/// A worked example: a reader of handwritten digits, tested on 10,000 of them.
const DIGITS: [[u64; 10]; 10] = [
    [967, 1, 1, 2, 0, 1, 5, 0, 2, 1],
    [0, 1126, 3, 1, 0, 1, 1, 0, 3, 0],
    [3, 2, 1001, 8, 1, 0, 3, 6, 8, 0],
    [0, 0, 1, 1002, 0, 1, 0, 1, 5, 0],
    [3, 1, 2, 2, 955, 2, 6, 1, 3, 7],
    [3, 1, 0, 37, 1, 833, 9, 0, 6, 2],
    [4, 3, 1, 1, 1, 3, 941, 0, 4, 0],
    [2, 9, 8, 5, 0, 0, 0, 988, 8, 8],
    [3, 1, 3, 10, 3, 2, 2, 3, 946, 1],
    [3, 8, 0, 10, 8, 8, 1, 4, 5, 962],
];

#[derive(Serialize, TS)]
pub(super) struct HeatMap {
    /// The corpus's own, rather than the worked example.
    own: bool,
    labels: Vec<String>,
    /// Rows are true labels, columns predicted ones.
    matrix: Vec<Vec<u64>>,
    long_neighbour: Option<LongNeighbour>,
}

impl HeatMap {
    /// The chapter asks learners to find a mistake, so a corpus with none also gets the example.
    pub(super) fn of(report: &Report, answers: &Answers) -> HeatMap {
        if report.labels.len() > 2 && !report.confusions.is_empty() {
            let labels = report.labels.iter().map(ToString::to_string).collect();
            let long_neighbour = answers.one_long_neighbour().cloned();
            return HeatMap { own: true, labels, matrix: report.matrix.clone(), long_neighbour };
        }
        let labels = (0..DIGITS.len()).map(|digit| digit.to_string()).collect();
        HeatMap { own: false, labels, matrix: DIGITS.map(Vec::from).into(), long_neighbour: None }
    }
}
