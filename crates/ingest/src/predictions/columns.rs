//! Decides which columns hold the truth, the predictions, the scores and the ids.

use spamlab_advice::{Advice, Setting, advice};

use crate::table::{self, Table, names};
use crate::{Account, Error, Options};

const TRUTH: &str = "truelabel ytrue true truth groundtruth actual actuallabel actualclass \
    trueclass gold goldlabel judge expected reference ytest observed label labels target y class \
    category";
const PREDICTED: &str = "predicted prediction predictions predictedlabel predictedclass ypred \
    ypredicted pred preds predlabel predclass yhat guess verdict output system result";
const SCORE: &str = "score scores yscore spamscore probability prob proba yprob yproba \
    spamprobability probspam pspam spamicity decision decisionfunction margin logit p";
const ID: &str = "id messageid file filename path";

/// Whether a cell names a column that is looked for.
pub(super) fn is_known(cell: &str, options: &Options) -> bool {
    [TRUTH, PREDICTED, SCORE].iter().any(|list| names::is_one_of(cell, list))
        || options.label_column.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(cell))
}

pub(super) struct Columns {
    pub label: usize,
    pub predicted: usize,
    pub score: Option<usize>,
    pub id: Option<usize>,
}

pub(super) fn find_all(
    table: &Table,
    options: &Options,
    account: &mut Account,
) -> Result<Columns, Error> {
    let find = |list: &str, taken: Option<usize>| {
        let mut others = table.names.clone();
        taken.and_then(|column| others.get_mut(column)).map(String::clear);
        names::find(&others, list)
    };
    let missing = |what: &str, advice: Advice| {
        let cause = format!("no column holds the {what}. {}. ", table.columns_found());
        let last = ". Each file needs true labels and predictions, so join them if they are apart";
        Error::no_messages(&table.name, advice![cause, advice, last])
    };
    let label = match &options.label_column {
        Some(name) => table::chosen(table, name, Setting::LabelColumn)?,
        None => find(TRUTH, None).ok_or_else(|| {
            let advice = "Call it \"label\" in a header row, or name it with ";
            missing("true labels", advice![advice, Setting::LabelColumn])
        })?,
    };
    // Beside a column that is plainly the truth, "class" or "label" is what the tool said.
    let is_plainly_truth = table
        .names
        .get(label)
        .is_some_and(|name| !names::is_one_of(name, "label labels target y class category"));
    let predicted = find(PREDICTED, Some(label))
        .or_else(|| find("class label", Some(label)).filter(|_| is_plainly_truth))
        .ok_or_else(|| missing("predictions", "Call it \"predicted\" in a header row".into()))?;
    let is_used = |&column: &usize| table.rows.iter().any(|row| !row.get(column).is_empty());
    let (score, id) =
        (find(SCORE, Some(label)).filter(is_used), find(ID, Some(label)).filter(is_used));
    for (role, column, obvious) in [
        ("true labels", Some(label), "label"),
        ("predictions", Some(predicted), "predicted"),
        ("scores", score, "score"),
    ] {
        if let Some(column) = column.filter(|&column| find(obvious, None) != Some(column)) {
            account.guess(&format!("{role} from {}", table.describe(column)));
        }
    }
    Ok(Columns { label, predicted, score, id })
}
