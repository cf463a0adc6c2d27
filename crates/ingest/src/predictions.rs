//! Another tool's predictions: a table, or TREC result lines.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use spamlab_corpus::Label;

use crate::batch::Batch;
use crate::decode::{TextStream, decode, lines};
use crate::error::{At, listed, quoted};
use crate::file::{self, Entry, Input};
use crate::format::{self, Format};
use crate::options::Context;
use crate::table::{self, Cell, Row, Table, TableKind, header, label_of, names};
use crate::{Account, Error, Options, archive, paths};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Predictions {
    pub rows: Vec<Predicted>,
    pub account: Account,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Predicted {
    pub id: Option<String>,
    /// The true label.
    pub label: Label,
    pub predicted: Label,
    /// Every row has one, or none has.
    pub score: Option<f64>,
}

const TRUTH: &[&str] = &[
    "truelabel",
    "ytrue",
    "true",
    "truth",
    "groundtruth",
    "actual",
    "actuallabel",
    "actualclass",
    "trueclass",
    "gold",
    "goldlabel",
    "judge",
    "expected",
    "reference",
    "ytest",
    "observed",
    "label",
    "labels",
    "target",
    "y",
    "class",
    "category",
];
const PREDICTED: &[&str] = &[
    "predicted",
    "prediction",
    "predictions",
    "predictedlabel",
    "predictedclass",
    "ypred",
    "ypredicted",
    "pred",
    "preds",
    "predlabel",
    "predclass",
    "yhat",
    "guess",
    "verdict",
    "output",
    "system",
    "result",
];
const SCORE: &[&str] = &[
    "score",
    "scores",
    "yscore",
    "spamscore",
    "probability",
    "prob",
    "proba",
    "yprob",
    "yproba",
    "spamprobability",
    "probspam",
    "pspam",
    "spamicity",
    "decision",
    "decisionfunction",
    "margin",
    "logit",
    "p",
];
const ID: &[&str] = &["id", "messageid", "file", "filename", "path"];

/// Reads true and predicted labels, with scores and ids if there are any. A bad row is an error,
/// since a score that left rows out would not be the tool's score.
pub fn read_predictions(path: &Path, options: &Options) -> Result<Predictions, Error> {
    let (cx, mut batch) = (Context::new(options)?, Batch::default());
    let file = file::open(path)?;
    let name = path.display().to_string();
    let tables = read_tables(
        Input::new(&mut &file, Some(&file)).at(&name)?,
        Entry::alone(&name),
        cx,
        &mut batch,
    )?;

    let (mut found, mut first_error) = (None, None);
    for table in tables {
        let place = table.name.clone();
        match rows_of(table, options, &mut batch.account) {
            Ok(_) if found.is_some() => {
                return Err(Error::new(
                    place,
                    "a second sheet holds predictions. Save each sheet as a file of its own",
                ));
            }
            Ok(rows) => found = Some(rows),
            Err(error) if error.holds_no_messages => _ = first_error.get_or_insert(error),
            Err(error) => return Err(error),
        }
    }
    let rows: Vec<Predicted> =
        found.ok_or_else(|| first_error.unwrap_or_else(|| Error::new(name, "it is empty")))?;
    Ok(Predictions { account: batch.close(rows.len()), rows })
}

fn read_tables(
    input: Input,
    entry: Entry,
    cx: Context,
    batch: &mut Batch,
) -> Result<Vec<Table>, Error> {
    let kind = match format::by_signature(&input.head, &paths::extension(entry.name)) {
        Some(format @ (Format::Gzip | Format::Bzip2)) => {
            return archive::decompress(format, input, entry, |input, entry| {
                read_tables(input, entry, cx, batch)
            });
        }
        Some(Format::Table(kind)) => kind,
        Some(Format::Unreadable(reason)) => return Err(Error::new(entry.name, reason)),
        Some(_) => return Err(Error::new(entry.name, "it is an archive. Unpack it first")),
        None => {
            let start = decode(&input.head, cx.encoding, &mut 0).to_lowercase();
            let is_spaced = |line: &str| !line.contains([',', ';', '\t', '|']);
            if start.trim_start().starts_with(['{', '[']) {
                TableKind::Json
            } else if start.contains("judge=") || lines(&start).all(is_spaced) {
                return Ok(vec![read_words(
                    input,
                    entry.name,
                    start.contains("judge="),
                    cx,
                    batch,
                )?]);
            } else {
                TableKind::Delimited
            }
        }
    };
    table::read(kind, input, entry, cx, batch)
}

/// Lines of words with space between them. TREC's are `file=a judge=spam class=ham score=0.31`.
fn read_words(
    input: Input,
    name: &str,
    is_trec: bool,
    cx: Context,
    batch: &mut Batch,
) -> Result<Table, Error> {
    let mut bytes = input.stream();
    let mut text = TextStream::new(&mut bytes, cx.encoding);
    text.read_all().at(name)?;
    batch.undecodable.in_table(text.undecodable, name);
    batch.account.format(if is_trec { "TREC results" } else { "columns with spaces" });
    let mut table =
        Table::new(name, if is_trec { &["id", "label", "predicted", "score"] } else { &[] });
    for (content, line) in lines(&text.window).zip(1..).filter(|(line, _)| !line.starts_with('#')) {
        let cell = |(position, word): (usize, &str)| match word.split_once('=') {
            _ if !is_trec => Some(Cell::new(position, word.trim_matches('"'))),
            Some((key, value)) => {
                let column = ["file", "judge", "class", "score"]
                    .iter()
                    .position(|known| key.eq_ignore_ascii_case(known));
                column.map(|column| Cell::new(column, value))
            }
            None => (position == 0).then(|| Cell::new(0, word)),
        };
        table.push(Row {
            line,
            cells: content.split_whitespace().enumerate().filter_map(cell).collect(),
        })?;
    }
    Ok(table)
}

struct Columns {
    label: usize,
    predicted: usize,
    score: Option<usize>,
    id: Option<usize>,
}

fn columns(table: &Table, options: &Options, account: &mut Account) -> Result<Columns, Error> {
    let find = |list: &[&str], taken: Option<usize>| {
        let mut others = table.names.clone();
        taken.and_then(|column| others.get_mut(column)).map(String::clear);
        names::find(&others, list)
    };
    let missing = |what: &str, advice: &str| {
        Error::no_messages(
            &table.name,
            format!(
                "no column holds the {what}. {}. {advice}. Each file needs true labels and predictions, so join them if they are apart",
                table.columns_found()
            ),
        )
    };
    let label = match &options.label_column {
        Some(name) => table::chosen(table, name, "--label-column")?,
        None => find(TRUTH, None).ok_or_else(|| {
            missing(
                "true labels",
                "Call it \"label\" in a header row, or name it with --label-column",
            )
        })?,
    };
    // Beside a column that is plainly the truth, "class" or "label" is what the tool said.
    let is_plainly_truth = table.names.get(label).is_some_and(|name| {
        !names::is_one_of(name, &["label", "labels", "target", "y", "class", "category"])
    });
    let predicted = find(PREDICTED, Some(label))
        .or_else(|| find(&["class", "label"], Some(label)).filter(|_| is_plainly_truth))
        .ok_or_else(|| missing("predictions", "Call it \"predicted\" in a header row"))?;
    let is_used = |&column: &usize| table.rows.iter().any(|row| !row.get(column).is_empty());
    let (score, id) =
        (find(SCORE, Some(label)).filter(is_used), find(ID, Some(label)).filter(is_used));
    for (role, column, obvious) in [
        ("true labels", Some(label), "label"),
        ("predictions", Some(predicted), "predicted"),
        ("scores", score, "score"),
    ] {
        if let Some(column) = column.filter(|&column| find(&[obvious], None) != Some(column)) {
            account.guess(&format!("{role} from {}", table.describe(column)));
        }
    }
    Ok(Columns { label, predicted, score, id })
}

fn rows_of(
    mut table: Table,
    options: &Options,
    account: &mut Account,
) -> Result<Vec<Predicted>, Error> {
    if let Some((line, reason)) = table.faults.first() {
        return Err(Error::new(table.place(*line), reason));
    }
    let is_known = |cell: &str| {
        [TRUTH, PREDICTED, SCORE].iter().any(|list| names::is_one_of(cell, list))
            || options.label_column.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(cell))
    };
    header::take(&mut table, &is_known, account);
    if table.rows.is_empty() {
        return Err(Error::no_messages(&table.name, "there are no predictions in it"));
    }
    let columns = columns(&table, options, account)?;
    // Beside a decimal point in another row, the comma in "1,234" can only mark thousands.
    let has_point = |column| table.rows.iter().any(|row| row.get(column).contains('.'));
    let comma =
        if columns.score.is_some_and(has_point) { Comma::Thousands } else { Comma::Decimal };
    let mut lines_of_ids = HashMap::new();
    let mut rows = Vec::with_capacity(table.rows.len());
    for row in &table.rows {
        rows.push(predicted(row, &table, &columns, comma).at(table.place(row.line))?);
        let id = columns.id.map(|column| row.get(column));
        if let Some((id, first)) = id.and_then(|id| Some((id, lines_of_ids.insert(id, row.line)?)))
        {
            let (id, first) = (quoted(id), table.place(first));
            let cause = format!("the id {id} is also at {first}. Predict each message once");
            return Err(Error::new(table.place(row.line), cause));
        }
    }
    refuse_unrelated_labels(&rows, &table.name)?;
    let labels = rows.iter().flat_map(|row| [&row.label, &row.predicted]);
    table::warning_of_odd_labels(&table.name, labels).inspect(|warning| account.warn(warning));
    Ok(rows)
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
    Ok(Predicted {
        label: label(columns.label)?,
        predicted: label(columns.predicted)?,
        score: columns.score.map(score).transpose()?,
        id: columns.id.map(filled).transpose()?.map(str::to_owned),
    })
}

#[derive(Clone, Copy)]
enum Comma {
    Decimal,
    Thousands,
}

/// Also reads a percentage and a typographic minus.
fn number(cell: &str, comma: Comma) -> Option<f64> {
    let (digits, unit) = cell.strip_suffix('%').map_or((cell, 1.0), |digits| (digits, 100.0));
    let digits = digits.trim().replace('\u{2212}', "-");
    let is_group = |group: &str| group.split('.').next().is_some_and(|whole| whole.len() == 3);
    let digits = match comma {
        Comma::Decimal => digits.replace(',', "."),
        Comma::Thousands if digits.split(',').skip(1).all(is_group) => digits.replace(',', ""),
        Comma::Thousands => return None,
    };
    digits.parse::<f64>().ok().filter(|number| !number.is_nan()).map(|number| number / unit)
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
