//! Decides which columns hold the truth, the predictions, the scores and the ids.

use spamlab_common::{Advice, Setting, advice};

use super::names::{self, LABEL, PERHAPS_PREDICTED, SCORE, TRUTH, among, holds_fractions};
use super::number::Comma;
use super::probabilities::{self, Threshold};
use crate::table::{self, RawTable};
use crate::{Account, Error, ReadSettings, Result};

pub(super) struct PredictionColumns {
    pub truth: Option<usize>,
    pub verdicts: VerdictSource,
    pub score: Option<usize>,
    /// What a comma in a score stands for.
    pub comma: Comma,
    pub id: Option<usize>,
    pub leaked: Option<usize>,
    pub text: Option<usize>,
    /// Those that may tell which message a row is about.
    pub others: Vec<usize>,
    /// The column whose name may say what the labels mean.
    pub labels: Option<usize>,
    /// The error to give if the column taken for the predictions turns out to hold the true labels.
    pub doubt: Option<String>,
}

pub(super) enum VerdictSource {
    Column(usize),
    /// There are only probabilities, so the predictions come from a threshold.
    Threshold(Threshold),
}

/// The columns found by name. `label` is one such as "label", which may hold either the true labels
/// or the predictions.
struct NamedColumns {
    truth: Option<usize>,
    predicted: Option<usize>,
    label: Option<usize>,
    score: Option<usize>,
}

pub(super) fn find_all(
    table: &RawTable,
    options: &ReadSettings,
    account: &mut Account,
) -> Result<PredictionColumns> {
    let NamedColumns { truth, predicted, label, score } = by_name(table, options)?;
    let has_mail = options.labels_optional;
    if truth.or(label).is_none() && !has_mail {
        let advice =
            advice!["Call it \"label\" in a header row, or name it with ", Setting::LabelColumn];
        return Err(missing(table, options, "true labels", advice));
    }
    let id = names::id(table);
    // The mail's own table has a label column too, and would score 100%.
    let is_submission = || {
        let is_expected =
            |column| [label, score, id].contains(&Some(column)) || table.names[column].is_empty();
        has_mail && (0..table.names.len()).all(is_expected)
    };
    // Without a column of predictions, the scores may show that "label" holds them.
    let ranges = match (predicted, label, score) {
        (None, Some(label), Some(score)) => probabilities::ranges(table, label, score),
        _ => Vec::new(),
    };
    let mut doubt = None;
    let (truth, predicted) = match (predicted, label, score) {
        // Next to a column that is clearly the truth, "class" or "label" holds the predictions.
        (None, Some(_), _) if truth.is_some() => (truth, label),
        (None, Some(label), _) if probabilities::may_be_verdicts(&ranges) => {
            let cause = format!(
                "{} could hold the true labels or the predictions. Call it \"true_label\" or \"predicted\"",
                table.describe(label)
            );
            if !is_submission() {
                return Err(table.error(cause));
            }
            doubt = (!probabilities::has_usual_threshold(&ranges)).then_some(cause);
            (None, Some(label))
        }
        (None, Some(_), None) if is_submission() => (None, label),
        (None, None, None) if truth.is_none() && table.names.len() == 1 => (None, Some(0)),
        _ => (truth.or(label), predicted),
    };
    // Confidence in the predicted label is not the probability of spam.
    let score = score.filter(|_| !probabilities::is_confidence(&ranges));
    for (role, column, obvious) in [
        ("true labels", truth, "label"),
        ("predictions", predicted, "predicted"),
        ("scores", score, "score"),
    ] {
        if let Some(column) = column.filter(|&column| !among(table, obvious).contains(&column)) {
            account.guess(format!("{role} from {}", table.describe(column)));
        }
    }
    let verdicts = match (predicted, score) {
        (Some(column), _) => VerdictSource::Column(column),
        (None, Some(score)) => {
            VerdictSource::Threshold(Threshold::of(table, truth, score, options, account)?)
        }
        (None, None) => {
            let advice = "Call it \"predicted\" in a header row";
            return Err(missing(table, options, "predictions", advice.into()));
        }
    };
    let [leaked, text] =
        ["leaked", table::names::TEXT].map(|list| among(table, list).first().copied());
    let taken = [truth, predicted, score, leaked, text];
    let others = (0..table.names.len()).filter(|&column| !taken.contains(&Some(column))).collect();
    let comma = score.map_or(Comma::Decimal, |score| Comma::in_column(table, score));
    let labels = truth.or(predicted);
    Ok(PredictionColumns { truth, verdicts, score, comma, id, leaked, text, others, labels, doubt })
}

fn by_name(table: &RawTable, options: &ReadSettings) -> Result<NamedColumns> {
    let chosen = |name| table::chosen(table, name, Setting::LabelColumn);
    let flagged = match options.label_column.as_deref().map(chosen) {
        // The flag may name a column that only the mail's table has.
        Some(Err(_)) if options.labels_optional => None,
        flagged => flagged.transpose()?,
    };
    let free = |mut columns: Vec<usize>| {
        columns.retain(|&column| Some(column) != flagged);
        columns
    };
    // A competition's submission has probabilities under any of these names.
    let divide = |columns| -> (Vec<_>, Vec<_>) {
        free(columns).into_iter().partition(|&column| holds_fractions(table, column))
    };
    let (predicted_scores, mut predicted) = divide(names::predictions(table));
    let (label_scores, mut labels) = divide(among(table, LABEL));
    if predicted.is_empty() {
        predicted = divide(among(table, PERHAPS_PREDICTED)).1;
    }
    let mut scores = [free(among(table, SCORE)), predicted_scores].concat();
    if scores.is_empty() && predicted.is_empty() {
        scores = label_scores;
    }
    // Beside "label", a "category" is something else.
    let called_label = among(table, "label");
    if labels.iter().any(|column| called_label.contains(column)) {
        labels.retain(|column| called_label.contains(column));
    }
    let mut truths = flagged.map_or_else(|| among(table, TRUTH), |column| vec![column]);
    // With the mail, the flag names the mail's column, and a submission may copy that name.
    let may_be_copied = |&column: &usize| options.labels_optional && table.is_named(column, LABEL);
    if let Some(column) = flagged.filter(may_be_copied).filter(|_| labels.is_empty()) {
        labels.push(column);
        truths.clear();
    } else if !truths.is_empty() {
        labels.retain(|&column| table.is_named(column, "label class"));
        if !predicted.is_empty() {
            truths.extend(labels.drain(..).filter(|_| flagged.is_none()));
        }
    }
    Ok(NamedColumns {
        truth: names::only_labels(table, "true labels", &truths)?,
        predicted: names::only_labels(table, "predictions", &predicted)?,
        label: names::only_labels(table, "labels", &labels)?,
        score: names::only_scores(table, &scores)?,
    })
}

fn missing(table: &RawTable, options: &ReadSettings, what: &str, advice: Advice) -> Error {
    let mut cause =
        advice![format!("no column holds the {what}. {}. ", table.columns_found()), advice];
    if !options.labels_optional {
        let elsewhere = ". If the true labels are with the mail, name that with ";
        cause = advice![cause, elsewhere, Setting::Train, " and ", Setting::Test];
    }
    table.no_messages(cause)
}
