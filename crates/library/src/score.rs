//! The same reports for any other tool's predictions.

use std::path::Path;

use spamlab_corpus::{Fingerprint, Label, Message};
use spamlab_evaluator::{Claim, Claims, Contender, Outcomes, Review};
use spamlab_ingest::Predicted;
use spamlab_report::{Inspection, Setup};
use spamlab_splitter::Split;

use crate::evaluation::Basis;
use crate::join::join;
use crate::{Comparison, Error, ErrorKind, Evaluation, Mail, Notes, Options, Result, setup};

/// Another tool's predictions, as read from a file.
#[derive(Clone)]
pub struct Predictions {
    /// What was read and guessed.
    pub notes: Notes,
    pub(crate) claims: Claims,
    /// For each row, whether the tool is known to have seen it.
    pub(crate) leaked: Vec<bool>,
    /// The split whose test rows they are, in that order.
    pub(crate) split: Option<Split>,
}

/// Reads a table of true and predicted labels, or TREC result lines. Whether they leaked is
/// unknown, unless a `leaked` column says that some did.
pub fn read_predictions(path: impl AsRef<Path>, options: &Options) -> Result<Predictions> {
    let read = spamlab_ingest::read_predictions(path.as_ref(), &options.for_ingest())?;
    let notes = Notes::of(&read.account, read.rows.len());
    let leaked = read.rows.iter().map(|row| row.leaked).collect();
    let claim =
        |Predicted { id, label, predicted, score, .. }| Claim { id, label, predicted, score };
    let rows = read.rows.into_iter().map(claim).collect();
    let claims = Claims { name: path.as_ref().display().to_string(), rows };
    Ok(Predictions { notes, claims, leaked, split: None })
}

/// Reads predictions on the test side of a split from [`crate::read_split`], so that scoring can
/// check them for leaks. They are joined by a column that both files have, or else by row, and any
/// true labels must agree.
pub fn read_predictions_on(
    path: impl AsRef<Path>,
    mail: &Mail,
    options: &Options,
) -> Result<Predictions> {
    let name = path.as_ref().display().to_string();
    let split = mail
        .given_split()
        .ok_or_else(|| Error::usage("give the training and the test mail apart"))?;
    mail.require_test_labels()?;
    let test_labels = split.dataset().labels().to_vec();
    let reading =
        spamlab_ingest::Options { labels_optional: true, test_labels, ..options.for_ingest() };
    let mut read = spamlab_ingest::read_predictions(path.as_ref(), &reading)?;
    for row in &mut read.rows {
        (row.label, row.predicted) = (mail.alias(&row.label), mail.alias(&row.predicted));
    }
    let mut notes = Notes::of(&read.account, read.rows.len());
    let first = split.train.len();
    let test: Vec<&Message> = split.dataset().messages()[first..].iter().collect();
    let joined = join(&read, &test, &mut notes)
        .map_err(|cause| Error::new(ErrorKind::Input, cause).at(&name))?;
    let rows = split.test.rows().iter().map(|row| joined[row - first].clone()).collect();
    let leaked = split.test.copies_in(split.train.seen()).iter().map(Option::is_some).collect();
    Ok(Predictions { notes, claims: Claims { name, rows }, leaked, split: Some(split.clone()) })
}

/// Scores one tool's predictions.
pub fn score(predictions: Predictions, options: &Options) -> Result<Evaluation> {
    let (mut contenders, mut setup) = contenders(std::slice::from_ref(&predictions), options)?;
    let Contender { name, report, .. } = contenders.remove(0);
    setup.classifier = Some(name);
    Ok(Evaluation { setup, report, basis: Basis::Theirs(Box::new(predictions)) })
}

/// Compares several tools' predictions on the same messages, matched by id or else by position.
pub fn compare_predictions(all: Vec<Predictions>, options: &Options) -> Result<Comparison> {
    let (contenders, setup) = contenders(&all, options)?;
    let basis = |one: Predictions| (one.claims.name.clone(), Basis::Theirs(Box::new(one)));
    Ok(Comparison {
        setup,
        results: spamlab_evaluator::Comparison::of(contenders, &options.measures()?)?,
        bases: all.into_iter().map(basis).collect(),
    })
}

fn contenders(all: &[Predictions], options: &Options) -> Result<(Vec<Contender>, Setup)> {
    let (positive, measures) = (options.positive.as_ref(), options.measures()?);
    let claims: Vec<Claims> = all.iter().map(|one| one.claims.clone()).collect();
    let splits = Vec::from_iter(all.iter().map(|one| one.split.as_ref().map(Split::fingerprint)));
    if splits.iter().any(|split| *split != splits[0]) {
        return Err(Error::usage("to be compared, predictions must be read on the same split"));
    }
    let fingerprint = Fingerprint::of_sides(claims.iter().map(fingerprint));
    if let Some(split) = all.first().and_then(|one| one.split.as_ref()) {
        let mut setup = setup::of_dataset(split.dataset(), options);
        (setup.split_fingerprint, setup.predictions_fingerprint) = (splits[0], Some(fingerprint));
        return Ok((Review::of(&claims, split, positive, &measures)?, setup));
    }
    let mut contenders = Claims::score(claims, positive, &measures)?;
    for (contender, one) in contenders.iter_mut().zip(all) {
        one.claims.mark(&mut contender.report, &one.leaked);
    }
    Ok((contenders, unchecked(fingerprint, options)))
}

fn fingerprint(claims: &Claims) -> Fingerprint {
    let line = |Claim { label, predicted, score, .. }: &Claim| {
        Message::new("", format!("{predicted} {}", score.unwrap_or_default()))
            .labelled(label.as_str())
    };
    Fingerprint::of(&Vec::from_iter(claims.rows.iter().map(line)))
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
    let row = |(label, counts): (&Label, &Vec<u64>)| {
        Message::new("", Vec::from_iter(counts.iter().map(u64::to_string)).join(" "))
            .labelled(label.as_str())
    };
    let rows = Vec::from_iter(report.labels.iter().zip(&report.matrix).map(row));
    let mut setup = unchecked(Fingerprint::of(&rows), options);
    setup.classifier = Some(name);
    let evaluation = Evaluation { setup, report, basis: Basis::Counts };
    Ok((evaluation, Notes { readings: vec![reading], warnings: Vec::new() }))
}

fn unchecked(predictions: Fingerprint, options: &Options) -> Setup {
    let mut setup = Setup::default();
    setup.predictions_fingerprint = Some(predictions);
    setup.seed = options.seed;
    setup
}
