//! Decides which columns hold the truth, the predictions, the scores and the ids.

use spamlab_advice::{Advice, Setting, advice};

use crate::table::{self, Table, names};
use crate::{Account, Error, Options};

const TRUTH: &str = "truelabel ytrue true truth groundtruth actual actuallabel actualclass \
    trueclass gold goldlabel judge expected reference ytest observed label labels target y class \
    category";
pub(super) const PREDICTED: &str = "predicted prediction predictions predictedlabel predictedclass ypred \
    ypredicted pred preds predlabel predclass yhat guess verdict output system result";
const SCORE: &str = "score scores yscore spamscore probability prob proba yprob yproba \
    spamprobability probspam pspam spamicity decision decisionfunction margin logit p";
pub(super) const ID: &str = "id messageid file filename path";

/// Whether a cell names a column that is looked for.
pub(super) fn is_known(cell: &str, options: &Options) -> bool {
    [TRUTH, PREDICTED, SCORE].iter().any(|list| names::is_one_of(cell, list))
        || options.label_column.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(cell))
}

pub(super) struct Columns {
    pub label: Option<usize>,
    pub predicted: usize,
    pub score: Option<usize>,
    pub id: Option<usize>,
    pub leaked: Option<usize>,
    pub text: Option<usize>,
    pub index: Option<usize>,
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
        let last = match options.labels_optional {
            true => advice![],
            false => advice![
                ". If the true labels are with the mail, name that with ",
                Setting::Train,
                " and ",
                Setting::Test
            ],
        };
        Error::no_messages(&table.name, advice![cause, advice, last])
    };
    let label = match options
        .label_column
        .as_ref()
        .map(|name| table::chosen(table, name, Setting::LabelColumn))
    {
        Some(Ok(column)) => Some(column),
        // Otherwise it may be the name of the mail's column alone.
        Some(Err(error)) if !options.labels_optional => return Err(error),
        _ => find(TRUTH, None),
    };
    if label.is_none() && !options.labels_optional {
        let advice = "Call it \"label\" in a header row, or name it with ";
        return Err(missing("true labels", advice![advice, Setting::LabelColumn]));
    }
    // Beside a column that is plainly the truth, "class" or "label" is what the tool said.
    let is_plainly_truth = label
        .and_then(|column| table.names.get(column))
        .is_some_and(|name| !names::is_one_of(name, "label labels target y class category"));
    let said =
        find(PREDICTED, label).or_else(|| find("class label", label).filter(|_| is_plainly_truth));
    let (label, predicted) = match (label, said) {
        (_, Some(predicted)) => (label, predicted),
        // As in a competition's submission, or a bare list.
        (Some(only), None)
            if options.labels_optional && !is_plainly_truth && is_submission(table, only) =>
        {
            (None, only)
        }
        (None, None) if table.names.len() == 1 => (None, 0),
        _ => return Err(missing("predictions", "Call it \"predicted\" in a header row".into())),
    };
    let is_used = |&column: &usize| table.rows.iter().any(|row| !row.get(column).is_empty());
    let [score, id, leaked, text] =
        [SCORE, ID, "leaked", names::TEXT].map(|list| find(list, label).filter(is_used));
    for (role, column, obvious) in [
        ("true labels", label, "label"),
        ("predictions", Some(predicted), "predicted"),
        ("scores", score, "score"),
    ] {
        if let Some(column) = column.filter(|&column| find(obvious, None) != Some(column)) {
            account.guess(&format!("{role} from {}", table.describe(column)));
        }
    }
    let index = table.names.first().is_some_and(String::is_empty).then_some(0);
    Ok(Columns { label, predicted, score, id, leaked, text, index })
}

/// The mail's own table has a label column too, and would score 100%.
fn is_submission(table: &Table, label: usize) -> bool {
    let is_expected = |(column, name): (usize, &String)| {
        column == label
            || name.is_empty()
            || [ID, SCORE].iter().any(|list| names::is_one_of(name, list))
    };
    table.names.iter().enumerate().all(is_expected)
}
