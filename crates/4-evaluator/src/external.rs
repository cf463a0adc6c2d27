//! Predictions made by any other tool.

use std::collections::{BTreeSet, HashMap};

use spamlab_common::{Setting, advice};
use spamlab_corpus::{Label, MAX_LABELS};

use crate::marking::Scorer;
use crate::outcomes::Judged;
use crate::{Code, Contender, Error, LabelFigures, MeasureSettings, Outcomes, Report, Warning};

/// One row of another tool's predictions.
#[derive(Clone, Debug)]
pub struct Claim {
    /// What matches it with another tool's row.
    pub id: Option<String>,
    /// The true label.
    pub label: Label,
    /// The tool's label.
    pub predicted: Label,
    /// Higher means more likely positive.
    pub score: Option<f64>,
}

/// One tool's predictions, under the name that reports and errors call them by.
#[derive(Clone, Debug)]
pub struct Claims {
    /// Usually the file's name.
    pub name: String,
    /// One a message.
    pub rows: Vec<Claim>,
}

impl Claims {
    /// Marks the rows that the file says have `leaked` in `report`, which scores these rows. If the
    /// file says that none leaked, that is no proof, and the report stays unchanged.
    pub fn mark(&self, report: &mut Report, leaked: &[bool]) {
        if leaked.contains(&true) {
            self.mark_checked(report, leaked);
        }
    }

    /// Likewise, where every row was compared with the training mail.
    pub fn mark_checked(&self, report: &mut Report, leaked: &[bool]) {
        report.mark_leaks(self.verdicts(leaked), false, Scorer::Theirs);
    }

    pub(crate) fn verdicts(&self, leaked: &[bool]) -> impl Iterator<Item = (&Label, bool, bool)> {
        let rows = self.rows.iter().zip(leaked);
        rows.map(|(row, &leaked)| (&row.label, row.label == row.predicted, leaked))
    }

    /// Scores each set of predictions. Several must be on the same messages, matched by id, or by
    /// position where none has ids. `group_of` gives the family of each place in the
    /// first set.
    pub fn score(
        all: &[Claims],
        group_of: impl Fn(usize) -> usize,
        positive: Option<&Label>,
        options: &MeasureSettings,
    ) -> Result<Vec<Contender>, Error> {
        let mut labels = BTreeSet::new();
        // True labels first, since they may come with a stated meaning.
        let rows = || all.iter().flat_map(|claims| &claims.rows);
        labels.extend(rows().map(|row| &row.label).chain(rows().map(|row| &row.predicted)));
        let labels: Vec<Label> = labels.into_iter().cloned().collect();
        if labels.len() > MAX_LABELS {
            let message = format!(
                "there are {} different labels, and the limit is {MAX_LABELS}. Is a score in the predicted column?",
                labels.len()
            );
            return Err(Error::Mismatch(message));
        }
        let class = |label: &Label| labels.partition_point(|other| other < label);
        let contender = |claims: &Claims| {
            let outcome = |(place, row): (usize, &Claim)| Judged {
                actual: class(&row.label),
                predicted: class(&row.predicted),
                score: row.score,
                group: group_of(place),
                count: 1,
            };
            let list = claims.in_order_of(&all[0])?.into_iter().enumerate().map(outcome).collect();
            let outcomes = Outcomes::new(labels.clone(), positive, list)?;
            let mut report = outcomes.report(options);
            report.warnings.extend(suspicions(&outcomes, &report));
            Ok(Contender { name: claims.name.clone(), report, messages_per_second: None, outcomes })
        };
        all.iter().map(contender).collect()
    }

    fn in_order_of(&self, first: &Claims) -> Result<Vec<&Claim>, Error> {
        let (name, first_name) = (&self.name, &first.name);
        let mismatch = |problem: String| {
            Error::Mismatch(format!(
                "{problem}. To be compared, predictions must be on the same messages"
            ))
        };
        let has_ids = |claims: &Claims| claims.rows.iter().all(|row| row.id.is_some());
        if has_ids(self) != has_ids(first) {
            return Err(mismatch(format!(
                "only one of {first_name} and {name} has an id on every row"
            )));
        }
        let key = |(number, row): (usize, &Claim)| match &row.id {
            Some(id) => format!("id \"{id}\""),
            None => format!("row {}", number + 1),
        };
        let mut own: HashMap<String, &Claim> =
            self.rows.iter().enumerate().map(key).zip(&self.rows).collect();
        if own.len() < self.rows.len() {
            return Err(mismatch(format!("{name} repeats an id")));
        }
        let mut ordered = Vec::new();
        for (key, theirs) in first.rows.iter().enumerate().map(key).zip(&first.rows) {
            let row = own
                .remove(&key)
                .ok_or_else(|| mismatch(format!("{key} is in {first_name} but not in {name}")))?;
            if row.label != theirs.label {
                return Err(mismatch(format!(
                    "{key} is labelled \"{}\" in {first_name} but \"{}\" in {name}",
                    theirs.label, row.label
                )));
            }
            ordered.push(row);
        }
        match own.keys().min() {
            Some(key) => Err(mismatch(format!("{key} is in {name} but not in {first_name}"))),
            None => Ok(ordered),
        }
    }
}

/// Signs that the file is being misread.
fn suspicions(outcomes: &Outcomes, report: &Report) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let is_only_predicted =
        |figures: &LabelFigures| figures.messages == 0 && figures.precision.is_some();
    if let Some((label, _)) = report.per_label.iter().find(|(_, one)| is_only_predicted(one)) {
        warnings.push(Code::UnknownPrediction.warning(format!(
            "\"{label}\" is predicted but is never a true label, so it always counts as wrong. \
             If it is another name for one of the labels, rename it."
        )));
    }
    let is_called_positive = |one: &Judged| Some(one.predicted) == outcomes.positive;
    let mean_score = |called_positive: bool| {
        let side = outcomes.list.iter().filter(|one| is_called_positive(one) == called_positive);
        let scores: Vec<f64> = side.filter_map(|one| one.score).collect();
        scores.iter().sum::<f64>() / scores.len() as f64
    };
    if let Some(positive) = report.positive.clone().filter(|_| mean_score(true) < mean_score(false))
    {
        let seen = format!(
            "Messages called \"{positive}\" mostly have lower scores than the rest, so the curves and \
             their areas mislead. Give a score that rises with \"{positive}\", or change "
        );
        warnings.push(Code::ScoresReversed.warning(advice![seen, Setting::Positive, "."]));
    }
    warnings
}
