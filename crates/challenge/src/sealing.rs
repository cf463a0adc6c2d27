//! Chooses the sealed mail and the training mail.
//!
//! Both have one message of each family, so the only leaks are the planted ones. The
//! sealed mail has the same mix of labels and is as hard, so an honest claim can hold on it.
//! It is the latest mail if that is no harder than the rest. Otherwise the dates are left out.

use itertools::Itertools;
use spamlab_common::Random;
use spamlab_corpus::Date;
use spamlab_splitter::Dataset;

use crate::Error;
use crate::difficulty::Difficulty;
use crate::latest::Latest;

/// Few enough for a learner's laptop to train on in seconds.
const MOST_TRAINING: usize = 10_000;
const MOST_SEALED: usize = 500;
const FEWEST_FAMILIES_OF_A_LABEL: usize = 20;
/// The sealed mail is the one of this many draws that is most like the training mail.
const DRAWS: usize = 200;

/// Rows of the corpus.
pub(crate) struct SealedSides {
    pub(crate) training: Vec<usize>,
    pub(crate) sealed: Vec<usize>,
    /// Set if the sealed mail was chosen by date: all the training mail is older than this.
    pub(crate) sealed_from: Option<Date>,
}

pub(crate) fn seal(dataset: &Dataset, seed: u64) -> Result<SealedSides, Error> {
    let mut random = Random::new(seed, "sealing");
    let mut rows = dataset.all().rows().to_vec();
    rows.retain(|&row| !dataset.body_words(row).is_empty());
    random.shuffle(&mut rows);
    let most_sealed = MOST_SEALED.min(rows.len() / 5);
    let rows = rows.into_iter().unique_by(|&row| dataset.families().of(row)).collect_vec();
    let quotas = quotas(dataset, &rows, most_sealed)?;

    // The latest mail is sealed if it is as hard as the older. Otherwise dates play no part.
    let (training, difficulty, latest) = if let Some(latest) =
        Latest::among(dataset, &rows, &quotas)
        && let older = at_most(dataset, &latest.older, MOST_TRAINING)
        && let difficulty = Difficulty::of(dataset, &older, &latest.later, seed)?
        && difficulty.has_no_drift(&older, &latest.later, quotas.iter().sum())
    {
        (older, difficulty, Some(latest))
    } else {
        let training = at_most(dataset, &rows, MOST_TRAINING + most_sealed);
        let difficulty = Difficulty::of(dataset, &training, &[], seed)?;
        (training, difficulty, None)
    };
    let candidates = latest.as_ref().map_or(&training, |latest| &latest.later);
    let training_without = |sealed: &[usize]| {
        let is_sealed = dataset.is_among(sealed);
        training.iter().copied().filter(|&row| !is_sealed(row)).collect_vec()
    };
    let draw = |_| {
        let mut shuffled = candidates.clone();
        random.shuffle(&mut shuffled);
        let sealed = dataset.within_quotas(shuffled, &quotas);
        (difficulty.gap(&training_without(&sealed), &sealed), sealed)
    };
    let fairest = (0..DRAWS).map(draw).min_by(|a, b| a.0.total_cmp(&b.0));
    let (_, sealed) = fairest.expect("there are draws");
    let sealed_from = latest.map(|latest| latest.from);
    Ok(SealedSides { training: training_without(&sealed), sealed, sealed_from })
}

/// How many of each class to seal: `most` in all, but at most a third of `rows`.
fn quotas(dataset: &Dataset, rows: &[usize], most: usize) -> Result<Vec<usize>, Error> {
    if let [only] = dataset.labels() {
        return Err(Error::OneLabel(only.clone()));
    }
    let counts = dataset.label_counts(rows);
    let needed = FEWEST_FAMILIES_OF_A_LABEL;
    if let Some(class) = counts.iter().position(|&groups| groups < needed) {
        let label = dataset.labels()[class].clone();
        return Err(Error::TooFew { label, groups: counts[class], needed });
    }
    let total = most.min(rows.len() / 3);
    Ok(counts.iter().map(|count| ((count * total + rows.len() / 2) / rows.len()).max(1)).collect())
}

/// About `most` of `rows`, with the same mix of labels. A rare label keeps enough to be learned.
fn at_most(dataset: &Dataset, rows: &[usize], most: usize) -> Vec<usize> {
    let quota = |count: &usize| (count * most / rows.len()).max(FEWEST_FAMILIES_OF_A_LABEL);
    let quotas = dataset.label_counts(rows).iter().map(quota).collect_vec();
    dataset.within_quotas(rows.to_vec(), &quotas)
}
