//! The same reports for any other tool's predictions.

use std::path::Path;

use spamlab_evaluator::{Claim, Claims, Outcomes};
use spamlab_ingest::Predicted;
use spamlab_report::{Inspection, Setup};

use crate::evaluation::Basis;
use crate::{Comparison, Error, Evaluation, Notes, Options, Result};

/// Another tool's predictions, as read from a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Predictions {
    /// The rows, under the file's name.
    pub claims: Claims,
    /// What was read and guessed.
    pub notes: Notes,
}

/// Reads a table of true and predicted labels, or TREC result lines.
pub fn read_predictions(path: impl AsRef<Path>, options: &Options) -> Result<Predictions> {
    let read = spamlab_ingest::read_predictions(path.as_ref(), &options.for_ingest())?;
    let notes = Notes::of(&read.account, read.rows.len());
    let claim =
        |Predicted { id, label, predicted, score, .. }| Claim { id, label, predicted, score };
    let rows = read.rows.into_iter().map(claim).collect();
    Ok(Predictions { claims: Claims { name: path.as_ref().display().to_string(), rows }, notes })
}

/// Scores one tool's predictions. Whether they leaked cannot be known from them.
pub fn score(claims: Claims, options: &Options) -> Result<Evaluation> {
    let (positive, measures) = (options.positive.as_ref(), options.measures()?);
    let only = Claims::score(vec![claims.clone()], positive, &measures)?.remove(0);
    let setup = setup(Some(only.name), options);
    Ok(Evaluation { setup, report: only.report, basis: Basis::Theirs(claims) })
}

/// Compares several tools' predictions on the same messages, matched by id or else by position.
pub fn compare_predictions(all: Vec<Claims>, options: &Options) -> Result<Comparison> {
    let measures = options.measures()?;
    let contenders = Claims::score(all.clone(), options.positive.as_ref(), &measures)?;
    Ok(Comparison {
        setup: setup(None, options),
        results: spamlab_evaluator::Comparison::of(contenders, &measures)?,
        bases: all.into_iter().map(|claims| (claims.name.clone(), Basis::Theirs(claims))).collect(),
    })
}

/// Scores a confusion matrix as someone typed it, and says how it was read.
pub fn score_matrix(path: impl AsRef<Path>, options: &Options) -> Result<(Evaluation, Notes)> {
    let name = path.as_ref().display().to_string();
    let matrix = spamlab_ingest::read_matrix(path.as_ref())?;
    let outcomes = Outcomes::from_matrix(matrix.labels, &matrix.counts, options.positive.as_ref());
    let report =
        outcomes.map_err(|error| Error::from(error).at(&name))?.report(&options.measures()?);
    let mut reading = Inspection::default();
    reading.messages = report.messages as usize;
    reading.formats = vec!["a confusion matrix".into()];
    reading.guesses = matrix.guesses;
    let evaluation = Evaluation { setup: setup(Some(name), options), report, basis: Basis::Counts };
    Ok((evaluation, Notes { readings: vec![reading], warnings: Vec::new() }))
}

fn setup(name: Option<String>, options: &Options) -> Setup {
    let mut setup = Setup::default();
    setup.classifier = name;
    setup.seed = options.seed;
    setup
}
