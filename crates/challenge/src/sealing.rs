//! Chooses the sealed mail and the training mail.
//!
//! Both have one message of each group of near copies, so the only leaks are the planted ones. The
//! sealed mail has the same mix of labels and is as hard, so an honest claim can hold on it.

use std::collections::HashSet;

use spamlab_common::Random;
use spamlab_corpus::Date;
use spamlab_splitter::Dataset;

use crate::Error;
use crate::difficulty::Difficulty;
use crate::latest::Latest;
use crate::quotas::{class_counts, within_quotas};

/// Few enough for a learner's laptop to train on in seconds.
const MOST_TRAINING: usize = 10_000;
const MOST_SEALED: usize = 500;
const FEWEST_GROUPS_OF_A_LABEL: usize = 20;
const MOST_PROBES: usize = 20;
/// The sealed mail is the one of this many draws that is most like the training mail.
const DRAWS: usize = 200;

/// Rows of the corpus.
pub(crate) struct Sides {
    pub(crate) training: Vec<usize>,
    pub(crate) sealed: Vec<usize>,
    /// Mail on neither side that honest models get wrong.
    pub(crate) probes: Vec<usize>,
    /// Set if the sealed mail was chosen by date: all the training mail is older than this.
    pub(crate) sealed_from: Option<Date>,
}

pub(crate) fn seal(dataset: &Dataset, seed: u64) -> Result<Sides, Error> {
    let mut random = Random::new(seed, "sealing");
    let mut rows = dataset.all().rows().to_vec();
    rows.retain(|&row| !dataset.body_words(row).is_empty());
    random.shuffle(&mut rows);
    let most_sealed = MOST_SEALED.min(rows.len() / 5);
    let mut groups = HashSet::new();
    rows.retain(|&row| groups.insert(dataset.groups().of(row)));
    let quotas = quotas(dataset, &rows, most_sealed)?;

    let (mut training, mut later, mut sealed_from) = (Vec::new(), Vec::new(), None);
    let mut measured = None;
    if let Some(latest) = Latest::among(dataset, &rows, &quotas) {
        let older = at_most(dataset, latest.older, MOST_TRAINING);
        let difficulty = Difficulty::of(dataset, &older, &latest.later, seed)?;
        if difficulty.has_no_drift(&older, &latest.later, quotas.iter().sum()) {
            (training, later, sealed_from) = (older, latest.later, Some(latest.from));
            measured = Some(difficulty);
        }
    }
    let difficulty = match measured {
        Some(difficulty) => difficulty,
        None => {
            training = at_most(dataset, rows, MOST_TRAINING + most_sealed);
            Difficulty::of(dataset, &training, &[], seed)?
        }
    };
    let probes = probes(dataset, &training, &difficulty);
    training.retain(|row| !probes.contains(row));
    let candidates = if sealed_from.is_some() { later } else { training.clone() };
    let draw = |_| {
        let mut shuffled = candidates.clone();
        random.shuffle(&mut shuffled);
        let sealed = within_quotas(dataset, shuffled, &quotas);
        (difficulty.gap(&without(&training, &sealed), &sealed), sealed)
    };
    let fairest = (0..DRAWS).map(draw).min_by(|a, b| a.0.total_cmp(&b.0));
    let (_, sealed) = fairest.expect("there are draws");
    Ok(Sides { training: without(&training, &sealed), sealed, probes, sealed_from })
}

/// How many of each class to seal: `most` in all, but at most a third of `rows`.
fn quotas(dataset: &Dataset, rows: &[usize], most: usize) -> Result<Vec<usize>, Error> {
    if let [only] = dataset.labels() {
        return Err(Error::OneLabel(only.clone()));
    }
    let (counts, needed) = (class_counts(dataset, rows), FEWEST_GROUPS_OF_A_LABEL);
    if let Some(class) = counts.iter().position(|&groups| groups < needed) {
        let label = dataset.labels()[class].clone();
        return Err(Error::TooFew { label, groups: counts[class], needed });
    }
    let total = most.min(rows.len() / 3);
    Ok(counts
        .iter()
        .map(|own| (own * total + rows.len() / 2) / rows.len())
        .map(|own| own.max(1))
        .collect())
}

/// About `most` of `rows`, with the same mix of labels. A rare label keeps enough to be learned.
fn at_most(dataset: &Dataset, rows: Vec<usize>, most: usize) -> Vec<usize> {
    let quota = |own: &usize| (own * most / rows.len()).max(FEWEST_GROUPS_OF_A_LABEL);
    let quotas = Vec::from_iter(class_counts(dataset, &rows).iter().map(quota));
    within_quotas(dataset, rows, &quotas)
}

/// No label has more than half of them, so a model that merely favours one label gets only half.
fn probes(dataset: &Dataset, rows: &[usize], difficulty: &Difficulty) -> Vec<usize> {
    let quota = |own: &usize| (own / 10).min(MOST_PROBES / 2);
    let quotas = Vec::from_iter(class_counts(dataset, rows).iter().map(quota));
    let mut hardest = within_quotas(dataset, difficulty.hardest_first(rows), &quotas);
    hardest.truncate(MOST_PROBES);
    hardest
}

fn without(rows: &[usize], others: &[usize]) -> Vec<usize> {
    let others = HashSet::<&usize>::from_iter(others);
    rows.iter().copied().filter(|row| !others.contains(row)).collect()
}
