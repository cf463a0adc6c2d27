//! The messages to browse behind each cell of a confusion matrix.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use serde::Serialize;
use spamlab_classifier::Explanation;
use spamlab_corpus::{Label, Message};
use spamlab_evaluator::{Answer, Answers, Claim, Claims};
use spamlab_splitter::Test;
use ts_rs::TS;

use crate::terminal::{View, verdict_reasons};

/// Mistakes get a longer excerpt than right verdicts.
const MISTAKE_LENGTH: usize = 1200;

/// Where the verdict on each message is to be found.
#[derive(Clone, Copy)]
pub enum CaseSource<'a> {
    /// In a run of our own, perhaps with a way to explain its mistakes.
    Ours(&'a Answers, Option<&'a dyn Explains>),
    /// In another tool's predictions.
    Theirs {
        /// The predictions.
        claims: &'a Claims,
        /// Whether the tool had seen each row.
        leaked: &'a [bool],
        /// The messages, in the order of the rows.
        test: Option<&'a Test>,
    },
}

/// Gives the evidence behind a run's verdicts.
pub trait Explains: Sync {
    /// By row, for those of the `wrong` answers that have any.
    fn explain(&self, answers: &Answers, wrong: &[&Answer]) -> HashMap<usize, Explanation>;
}

#[derive(Clone, Serialize, TS)]
pub(super) struct Case<'a> {
    label: &'a Label,
    predicted: &'a Label,
    score: Option<f64>,
    leaked: bool,
    id: Option<&'a str>,
    excerpt: Option<String>,
    /// A mistake's evidence.
    why: Option<View>,
    #[serde(skip)]
    answer: Option<&'a Answer>,
    #[serde(skip)]
    message: Option<&'a Message>,
}

impl<'a> CaseSource<'a> {
    /// Another tool's number for a message need not be a margin.
    pub(super) fn number_name(self) -> &'static str {
        let CaseSource::Theirs { claims, .. } = self else { return "margin" };
        let mut numbers = claims.rows.iter().filter_map(|claim| claim.score);
        if numbers.all(|number| (0.0..=1.0).contains(&number)) {
            "probability"
        } else {
            "its number"
        }
    }

    /// About `most` mistakes and as many right verdicts. A cell with too many keeps an even spread
    /// from its lowest score to its highest. Without an `excerpt_length` they have no text and no id.
    pub(super) fn cases(self, most: usize, excerpt_length: Option<usize>) -> Vec<Case<'a>> {
        let mut cells: BTreeMap<_, Vec<Case>> = BTreeMap::new();
        for case in self.all() {
            cells.entry((case.label, case.predicted)).or_default().push(case);
        }
        let (right, wrong): (Vec<_>, Vec<_>) =
            cells.into_values().partition(|cell| cell[0].label == cell[0].predicted);
        let mut cases: Vec<Case> =
            [wrong, right].into_iter().flat_map(|cells| thinned(cells, most)).collect();
        let Some(length) = excerpt_length else {
            cases.iter_mut().for_each(|case| case.id = None);
            return cases;
        };
        let wrong = cases
            .iter()
            .filter_map(|case| case.answer)
            .filter(|answer| !answer.is_right())
            .collect_vec();
        let evidence = match self {
            CaseSource::Ours(answers, Some(models)) => models.explain(answers, &wrong),
            _ => HashMap::new(),
        };
        for case in &mut cases {
            let length = if case.label == case.predicted { length } else { MISTAKE_LENGTH };
            case.excerpt = case.message.map(|message| message.excerpt(length));
            case.why = case.answer.and_then(|answer| {
                let explanation = evidence.get(&answer.row)?;
                Some(verdict_reasons(case.predicted, &answer.prediction, Some(explanation)))
            });
        }
        cases
    }

    fn all(self) -> Vec<Case<'a>> {
        match self {
            CaseSource::Ours(answers, _) => {
                let case = |answer: &'a Answer| {
                    let message = &answers.dataset().messages()[answer.row];
                    Case {
                        label: &answers.labels()[answer.actual],
                        predicted: &answers.labels()[answer.prediction.class],
                        score: Some(answer.prediction.score),
                        leaked: answer.leaked,
                        id: Some(&message.id),
                        excerpt: None,
                        why: None,
                        answer: Some(answer),
                        message: Some(message),
                    }
                };
                answers.list().iter().map(case).collect()
            }
            CaseSource::Theirs { claims, leaked, test } => {
                let case = |(row, claim): (usize, &'a Claim)| Case {
                    label: &claim.label,
                    predicted: &claim.predicted,
                    score: claim.score,
                    leaked: leaked.get(row) == Some(&true),
                    id: claim.id.as_deref(),
                    excerpt: None,
                    why: None,
                    answer: None,
                    message: test
                        .and_then(|test| Some(&test.dataset().messages()[*test.rows().get(row)?])),
                };
                claims.rows.iter().enumerate().map(case).collect()
            }
        }
    }
}

/// Small cells go first, and leave the room that they do not need to the larger ones.
fn thinned(mut cells: Vec<Vec<Case>>, mut room: usize) -> Vec<Case> {
    cells.sort_by_key(Vec::len);
    let mut kept = Vec::new();
    for (cells_left, mut cell) in (1..=cells.len()).rev().zip(cells) {
        cell.sort_by(|a, b| a.score.unwrap_or(0.0).total_cmp(&b.score.unwrap_or(0.0)));
        let wanted = (room / cells_left).min(cell.len());
        room -= wanted;
        // The first and the last are among them.
        let places = (0..wanted).map(|place| place * (cell.len() - 1) / (wanted - 1).max(1));
        kept.extend(places.map(|place| cell[place].clone()));
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rare_mistakes_are_all_kept_and_common_ones_keep_both_extremes() {
        let claim = |label: &str, predicted: &str, score: u32| Claim {
            id: Some(format!("{label}{score}")),
            label: Label::new(label),
            predicted: Label::new(predicted),
            score: Some(score.into()),
        };
        let mut rows: Vec<_> = (0..101).rev().map(|score| claim("ham", "spam", score)).collect();
        rows.extend([claim("spam", "ham", 7), claim("spam", "spam", 8)]);
        let claims = Claims { name: String::new(), rows };
        let verdicts = CaseSource::Theirs { claims: &claims, leaked: &[], test: None };
        let ids = |length| -> Vec<_> {
            verdicts.cases(4, length).iter().filter_map(|case| case.id).collect()
        };
        assert_eq!(ids(Some(80)), ["spam7", "ham0", "ham50", "ham100", "spam8"]);
        assert!(ids(None).is_empty());
    }
}
