//! Turns the rows of a table into predictions, and refuses a table that would be misscored.

use std::collections::{HashMap, HashSet};

use spamlab_corpus::Label;

use super::columns::{self, Columns};
use super::number::{Comma, number};
use crate::error::{At, listed, quoted};
use crate::table::{self, MEANING, Row, Table, header, label_of, with_meaning};
use crate::{Account, Error, Options};

/// One message's true and predicted label.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Predicted {
    /// Every row has one, or none has.
    pub id: Option<String>,
    /// The true label. Where the file may lack them and does, the tool's again.
    pub label: Label,
    /// The tool's label.
    pub predicted: Label,
    /// Every row has one, or none has.
    pub score: Option<f64>,
    /// The file says that the tool had seen this message or a near copy.
    pub leaked: bool,
    /// The message's text, where the file repeats it.
    pub text: Option<String>,
    /// A first column without a name, such as pandas writes its index to.
    pub index: Option<String>,
}

/// With whether the table has true labels.
pub(super) fn of(
    mut table: Table,
    options: &Options,
    account: &mut Account,
) -> Result<(Vec<Predicted>, bool), Error> {
    header::take(&mut table, &|cell| columns::is_known(cell, options), account);
    if table.rows.is_empty() {
        return Err(Error::no_messages(&table.name, "there are no predictions in it"));
    }
    if table.names.is_empty()
        && options.labels_optional
        && table.rows.iter().all(|row| row.width() == 1)
    {
        table.names.push("predicted".into());
    }
    let columns = columns::find_all(&table, options, account)?;
    // Beside a decimal point in another row, the comma in "1,234" can only mark thousands.
    let has_point = |column| table.rows.iter().any(|row| row.get(column).contains('.'));
    let comma =
        if columns.score.is_some_and(has_point) { Comma::Thousands } else { Comma::Decimal };
    let mut lines_of_ids = HashMap::new();
    let mut rows = Vec::with_capacity(table.rows.len());
    for row in &table.rows {
        rows.push(predicted(row, &table, &columns, comma).at(table.place(row.line))?);
        // Oversampled mail repeats its ids, so beside the mail they are judged by the join.
        let id = columns.id.filter(|_| !options.labels_optional).map(|column| row.get(column));
        if let Some((id, first)) = id.and_then(|id| Some((id, lines_of_ids.insert(id, row.line)?)))
        {
            let (id, first) = (quoted(id), table.place(first));
            let cause = format!("the id {id} is also at {first}. Predict each message once");
            return Err(Error::new(table.place(row.line), cause));
        }
    }
    refuse_unrelated_labels(&rows, &table.name)?;
    let truths = rows.iter().filter(|_| columns.label.is_some()).map(|row| &row.label);
    let labels = truths.chain(rows.iter().map(|row| &row.predicted));
    table::warn_of_odd_labels(&table.name, labels, account);
    Ok((rows, columns.label.is_some()))
}

fn predicted(
    row: &Row,
    table: &Table,
    columns: &Columns,
    comma: Comma,
) -> Result<Predicted, String> {
    if row.filled().any(|(column, _)| column >= table.names.len()) {
        return Err(format!("the row has more cells than the header's {}", table.names.len()));
    }
    let empty =
        |column| format!("{} is empty. Fill it in, or remove the row", table.describe(column));
    let label = |column| label_of(row.get(column)).ok_or_else(|| empty(column));
    let filled =
        |column| Some(row.get(column)).filter(|cell| !cell.is_empty()).ok_or_else(|| empty(column));
    let score = |column| {
        let cell = filled(column)?;
        number(cell, comma)
            .ok_or_else(|| format!("the score {} is not a number such as -1234.5", quoted(cell)))
    };
    let stated =
        table.names.iter().position(|name| name == MEANING).map_or("", |column| row.get(column));
    let leaked = |column| match &*row.get(column).to_lowercase() {
        "true" | "yes" | "1" | "1.0" => Ok(true),
        "false" | "no" | "0" | "0.0" | "" => Ok(false),
        _ => Err(format!(
            "{} is {}. Write true or false",
            table.describe(column),
            quoted(row.get(column))
        )),
    };
    let truth = columns.label.unwrap_or(columns.predicted);
    Ok(Predicted {
        text: columns.text.map(|column| row.get(column).to_owned()),
        index: columns.index.map(|column| row.get(column).to_owned()),
        leaked: columns.leaked.map_or(Ok(false), leaked)?,
        label: with_meaning(label(truth)?, table.names.get(truth).map_or("", |name| name), stated),
        predicted: label(columns.predicted)?,
        score: columns.score.map(score).transpose()?,
        id: columns.id.map(filled).transpose()?.map(str::to_owned),
    })
}

/// Truth as `spam` and predictions as `1` would score 0%, which is not what the tool earned.
fn refuse_unrelated_labels(rows: &[Predicted], name: &str) -> Result<(), Error> {
    let truths: HashSet<&Label> = rows.iter().map(|row| &row.label).collect();
    if truths.len() < 2 || rows.iter().any(|row| truths.contains(&row.predicted)) {
        return Ok(());
    }
    let spelled = |label: fn(&Predicted) -> &Label| {
        listed(
            rows.iter().map(|row| label(row).as_str()).collect::<std::collections::BTreeSet<_>>(),
        )
    };
    let (truths, guesses) = (spelled(|row| &row.label), spelled(|row| &row.predicted));
    let is_fraction = |row: &Predicted| {
        row.predicted.as_str().parse::<f64>().is_ok_and(|value| value.fract() != 0.0)
    };
    let advice = match rows.iter().any(is_fraction) {
        true => "These look like scores: call that column \"score\", and add one of verdicts",
        false => "Spell them alike",
    };
    let cause = format!("the true labels are {truths} but the predictions are {guesses}. {advice}");
    Err(Error::new(name, cause))
}
