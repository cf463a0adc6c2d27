//! The same reports for any other tool's predictions.

use itertools::Itertools;
use spamlab_corpus::{Fingerprint, Label, Message};
use spamlab_evaluator::{Claim, Claims, Contender, Outcomes, Ranking, Review, Setup};
use spamlab_ingest::{Account, Source};
use spamlab_leakage::Suspects;
use spamlab_splitter::Split;

use super::evaluation::Basis;
use super::setup;
use crate::door::plan::Plan;
use crate::jobs::host;
use crate::{Comparison, Error, Evaluation, Notes, Options, Predictions, Result};

impl Plan {
    pub(crate) fn score(&self, predictions: Predictions) -> Result<Evaluation> {
        let (mut contenders, mut setup) = contenders(std::slice::from_ref(&predictions), self)?;
        let Contender { name, report, .. } = contenders.remove(0);
        setup.classifier = Some(name);
        Ok(Evaluation { setup, report, basis: Basis::Theirs(Box::new(predictions)) })
    }

    pub(crate) fn compare_predictions(&self, all: Vec<Predictions>) -> Result<Comparison> {
        let (contenders, setup) = contenders(&all, self)?;
        let basis = |one: Predictions| (one.claims.name.clone(), Basis::Theirs(Box::new(one)));
        let measures = self.measures();
        let clean: Option<Vec<_>> = contenders.iter().map(Contender::clean).collect();
        let clean =
            clean.filter(|_| contenders.iter().any(|one| one.report.is_inflated_by_families()));
        let mut results = Ranking::of(contenders, &measures)?;
        results.clean =
            clean.map(|clean| Ranking::of(clean, &measures).map(Box::new)).transpose()?;
        Ok(Comparison { setup, results, bases: all.into_iter().map(basis).collect() })
    }

    pub(crate) fn score_matrix(&self, file: Source) -> Result<(Evaluation, Notes)> {
        let file = file.among(host::files());
        let matrix = spamlab_ingest::read_matrix(&file)?;
        let outcomes = Outcomes::from_matrix(matrix.labels, &matrix.counts, self.positive.as_ref());
        let report =
            outcomes.map_err(|error| Error::from(error).at(&file))?.report(&self.measures());
        let account = Account {
            messages: report.messages as usize,
            formats: vec!["a confusion matrix".into()],
            guesses: matrix.guesses.into_iter().map(Into::into).collect(),
            ..Account::default()
        };
        let row = |(label, counts): (&Label, &Vec<u64>)| {
            Message::new("", counts.iter().join(" ")).labelled(label.as_str())
        };
        let rows = report.labels.iter().zip(&report.matrix).map(row).collect_vec();
        let setup =
            Setup { classifier: Some(file.to_string()), ..unchecked(Fingerprint::of(&rows), self) };
        Ok((Evaluation { setup, report, basis: Basis::Counts }, Notes::of(account)))
    }
}

fn contenders(all: &[Predictions], options: &Options) -> Result<(Vec<Contender>, Setup)> {
    let (positive, measures) = (options.positive.as_ref(), options.measures());
    let claims: Vec<Claims> = all.iter().map(|one| one.claims.clone()).collect();
    let splits = all.iter().map(|one| one.split.as_ref().map(Split::fingerprint)).collect_vec();
    if !splits.iter().all_equal() {
        return Err(Error::usage("to be compared, predictions must be read on the same split"));
    }
    let fingerprint = Fingerprint::of_sides(claims.iter().map(fingerprint));
    if let Some(split) = all.first().and_then(|one| one.split.as_ref()) {
        let mut setup = setup::of_dataset(split.dataset(), options);
        (setup.split_fingerprint, setup.predictions_fingerprint) = (splits[0], Some(fingerprint));
        let (mut contenders, suspects) =
            (Review::of(&claims, split, positive, &measures)?, Suspects::among(split.dataset()));
        let mut check = suspects.check(Vec::new());
        check.add_split(split);
        for Contender { report, outcomes, .. } in &mut contenders {
            check.add_risks(report, outcomes, split.test.rows(), &measures);
        }
        return Ok((contenders, setup));
    }
    let mut contenders = Claims::score(&claims, |place| place, positive, &measures)?;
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
    Fingerprint::of(&claims.rows.iter().map(line).collect_vec())
}

fn unchecked(predictions: Fingerprint, options: &Options) -> Setup {
    Setup { predictions_fingerprint: Some(predictions), seed: options.seed, ..Setup::default() }
}
