//! What a team hands in to a challenge: ids, predictions, and perhaps a claim.

use spamlab_corpus::Label;

use super::claims::{CLAIMED, parse_claim, within_header};
use super::names::{self as named, ID, LABEL, PERHAPS_PREDICTED, among};
use super::number::plain_id;
use super::rows::is_leaked;
use super::tables;
use crate::error::At;
use crate::table::{RawTable, header, label_of, labels_in, names};
use crate::{Account, Error, ReadSettings, Result, Source};

/// A team's predictions, not yet matched with the sealed mail.
#[derive(Clone, Debug)]
pub struct Submission {
    /// Each row's id and prediction.
    pub rows: Vec<(String, Label)>,
    /// The ids of the rows that its `leaked` column marks, as `classify` does for mail that it saw.
    pub seen: Vec<String>,
    /// The accuracy that the team expects, from 0 to 1.
    pub claimed: Option<f64>,
    /// The column that gave the predictions, unless it is called `predicted`.
    pub other_column: Option<String>,
}

/// Reads a table of `id` and `predicted`. A `claimed` column needs its figure in one row only.
pub fn read_submission(source: &Source) -> Result<Submission> {
    Ok(tables::read_one(source, &ReadSettings::default(), submission)?.0)
}

fn submission(mut table: RawTable, account: &mut Account) -> Result<Submission> {
    let is_known = |cell: &str| named::is_known(cell) || names::is_in_any(cell, &[ID, CLAIMED]);
    header::take(&mut table, &is_known, account);
    if table.rows.is_empty() {
        return Err(table.no_messages("there are no predictions in it"));
    }
    if table.names.is_empty() && table.rows.iter().all(|row| row.width() == 2) {
        table.names = vec!["id".into(), "predicted".into()];
    }
    let missing = |name: &str| {
        table.no_messages(format!("it needs a column \"{name}\". {}", table.columns_found()))
    };
    let index = table.names.first().is_some_and(String::is_empty).then_some(0);
    let id = named::id(&table).or(index).ok_or_else(|| missing("id"))?;
    let predicted =
        predictions(&table, id)?.or(table.find("predicted")).ok_or_else(|| missing("predicted"))?;

    let leaked = table.find("leaked");
    let mut rows = Vec::new();
    let mut seen = Vec::new();
    for row in &table.rows {
        let place = table.place(row.line);
        within_header(&table, row).at(&place)?;
        let empty = |column| format!("{} is empty. Fill it in", table.describe(column));
        match (row.get(id), label_of(row.get(predicted))) {
            // A claim may be on a row of its own.
            ("", None) => {}
            ("", _) => return Err(Error::new(place, empty(id))),
            (_, None) => return Err(Error::new(place, empty(predicted))),
            (id, Some(label)) => {
                seen.extend(is_leaked(&table, row, leaked).at(&place)?.then(|| plain_id(id)));
                rows.push((plain_id(id), label));
            }
        }
    }
    let claimed = table.find(CLAIMED).map_or(Ok(None), |column| claim(&table, column))?;
    let other_column =
        (table.find("predicted") != Some(predicted)).then(|| table.describe(predicted));
    Ok(Submission { rows, seen, claimed, other_column })
}

/// The challenge asks for a column `predicted`. Without one, any column of labels may hold the
/// predictions, since the sealed mail had none.
fn predictions(table: &RawTable, id: usize) -> Result<Option<usize>> {
    let mut columns = named::predictions(table);
    let lacks_predicted = among(table, "predicted").is_empty();
    if lacks_predicted {
        columns.extend([LABEL, PERHAPS_PREDICTED].iter().flat_map(|list| among(table, list)));
    }
    // Probabilities are used only if there is nothing else, so that the team gets a message about
    // them.
    if columns.iter().any(|&column| !named::holds_fractions(table, column)) {
        columns.retain(|&column| !named::holds_fractions(table, column));
    }
    if lacks_predicted && let Some(&first) = columns.first() {
        let of_first = labels_in(table, first);
        let is_alike = |&other: &usize| {
            let labels = labels_in(table, other);
            let is_pair = labels.len() == 2 && Label::positive_among(&labels).is_some();
            other != id
                && !among(table, "leaked").contains(&other)
                && (labels.len() > 1 && labels == of_first || is_pair)
        };
        columns.extend((0..table.names.len()).filter(is_alike));
    }
    named::only_labels(table, "predictions", &columns)
}

fn claim(table: &RawTable, column: usize) -> Result<Option<f64>> {
    let mut first = None;
    for row in table.rows.iter().filter(|row| label_of(row.get(column)).is_some()) {
        let claim = parse_claim(row.get(column)).at(table.place(row.line))?;
        if *first.get_or_insert(claim) != claim {
            let cause = "the claim differs from the one above. Give one accuracy for all the rows";
            return Err(table.error_at(row.line, cause));
        }
    }
    Ok(first)
}
