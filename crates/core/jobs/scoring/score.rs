//! The same reports for any other tool's predictions.

use spamlab_corpus::{Fingerprint, Label, Message};
use spamlab_evaluator::{Claim, Claims, Contender, Outcomes, Review, Setup};
use spamlab_ingest::{Account, Source};
use spamlab_leakage::Suspects;
use spamlab_splitter::Split;

use super::evaluation::Basis;
use super::setup;
use crate::jobs::host;
use crate::{Comparison, Error, Evaluation, Notes, Options, Predictions, Result};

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
    let (compare, measures) = (spamlab_evaluator::Comparison::of, options.measures());
    let clean: Option<Vec<_>> = contenders.iter().map(|one| one.clean(&all[0].leaked)).collect();
    let mut results = compare(contenders, &measures)?;
    results.clean = clean.map(|clean| compare(clean, &measures).map(Box::new)).transpose()?;
    Ok(Comparison { setup, results, bases: all.into_iter().map(basis).collect() })
}

fn contenders(all: &[Predictions], options: &Options) -> Result<(Vec<Contender>, Setup)> {
    options.check()?;
    let (positive, measures) = (options.positive.as_ref(), options.measures());
    let claims: Vec<Claims> = all.iter().map(|one| one.claims.clone()).collect();
    let splits = Vec::from_iter(all.iter().map(|one| one.split.as_ref().map(Split::fingerprint)));
    if splits.iter().any(|split| *split != splits[0]) {
        return Err(Error::usage("to be compared, predictions must be read on the same split"));
    }
    let fingerprint = Fingerprint::of_sides(claims.iter().map(fingerprint));
    if let Some(split) = all.first().and_then(|one| one.split.as_ref()) {
        let mut setup = setup::of_dataset(split.dataset(), options);
        (setup.split_fingerprint, setup.predictions_fingerprint) = (splits[0], Some(fingerprint));
        let (mut contenders, suspects) = (
            Review::of(&claims, split, positive, &measures)?,
            Suspects::across_splits(split.dataset()),
        );
        let mut check = suspects.check(Vec::new());
        check.add_split(split);
        for Contender { report, outcomes, .. } in &mut contenders {
            report.risks = check.risks(report, outcomes, split.test.rows(), &measures);
        }
        return Ok((contenders, setup));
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
pub fn score_matrix(file: impl Into<Source>, options: &Options) -> Result<(Evaluation, Notes)> {
    options.check()?;
    let file = file.into().among(host::files());
    let matrix = spamlab_ingest::read_matrix(&file)?;
    let outcomes = Outcomes::from_matrix(matrix.labels, &matrix.counts, options.positive.as_ref());
    let report =
        outcomes.map_err(|error| Error::from(error).at(&file))?.report(&options.measures());
    let account = Account {
        messages: report.messages as usize,
        formats: vec!["a confusion matrix".into()],
        guesses: matrix.guesses,
        ..Account::default()
    };
    let row = |(label, counts): (&Label, &Vec<u64>)| {
        Message::new("", Vec::from_iter(counts.iter().map(u64::to_string)).join(" "))
            .labelled(label.as_str())
    };
    let rows = Vec::from_iter(report.labels.iter().zip(&report.matrix).map(row));
    let setup =
        Setup { classifier: Some(file.to_string()), ..unchecked(Fingerprint::of(&rows), options) };
    Ok((Evaluation { setup, report, basis: Basis::Counts }, Notes::of(account)))
}

fn unchecked(predictions: Fingerprint, options: &Options) -> Setup {
    Setup { predictions_fingerprint: Some(predictions), seed: options.seed, ..Setup::default() }
}
