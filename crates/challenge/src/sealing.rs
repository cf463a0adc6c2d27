//! Chooses the sealed mail and the training mail.
//!
//! The sealed mail has one message of each group of near copies, so that its verdicts are
//! independent. It has the corpus's mix of labels, so that an honest claim can hold on it.

use spamlab_corpus::Date;
use spamlab_random::Random;
use spamlab_splitter::Dataset;

use crate::Error;

/// Few enough for a learner's laptop to train on in seconds.
const MOST_TRAINING: usize = 10_000;
const MOST_SEALED: usize = 500;
const FEWEST_GROUPS_OF_A_LABEL: usize = 20;

/// Rows of the corpus.
pub(crate) struct Sides {
    pub(crate) training: Vec<usize>,
    pub(crate) sealed: Vec<usize>,
    /// Set if the sealed mail was chosen by date: all the training mail is older than this.
    pub(crate) sealed_from: Option<Date>,
}

pub(crate) fn seal(dataset: &Dataset, seed: u64) -> Result<Sides, Error> {
    let mut rows = dataset.all().rows().to_vec();
    rows.retain(|&row| !dataset.body_words(row).is_empty());
    Random::new(seed, "sealing").shuffle(&mut rows);
    let distinct = one_of_each_group(dataset, &rows);
    let quotas = quotas(dataset, &rows, &distinct)?;
    let mut sides = seal_latest(dataset, &rows, &quotas).unwrap_or_else(|| {
        let sealed = within_quotas(dataset, distinct, &quotas);
        let mut is_sealed = vec![false; dataset.groups().count()];
        sealed.iter().for_each(|&row| is_sealed[dataset.groups().of(row)] = true);
        rows.retain(|&row| !is_sealed[dataset.groups().of(row)]);
        Sides { training: rows, sealed, sealed_from: None }
    });
    sides.training.truncate(MOST_TRAINING);
    Ok(sides)
}

/// How many of each class to seal: a fifth of the mail, but at most a third of a class's groups.
fn quotas(dataset: &Dataset, rows: &[usize], distinct: &[usize]) -> Result<Vec<usize>, Error> {
    if let [only] = dataset.labels() {
        return Err(Error::OneLabel(only.clone()));
    }
    let (messages, groups) = (class_counts(dataset, rows), class_counts(dataset, distinct));
    let needed = FEWEST_GROUPS_OF_A_LABEL;
    if let Some(class) = groups.iter().position(|&groups| groups < needed) {
        let label = dataset.labels()[class].clone();
        return Err(Error::TooFew { label, groups: groups[class], needed });
    }
    let most = messages.iter().zip(groups).map(|(own, groups)| groups * rows.len() / own / 3);
    let total = most.fold((rows.len() / 5).min(MOST_SEALED), usize::min);
    Ok(messages.iter().map(|own| (own * total).div_ceil(rows.len())).collect())
}

/// Goes back in time until there is enough new mail of each class. `None` if the dates are no use:
/// too few messages have one, or that would leave too little of a class to train on.
fn seal_latest(dataset: &Dataset, rows: &[usize], quotas: &[usize]) -> Option<Sides> {
    let (timeline, dates) = (dataset.timeline().ok()?, dataset.dates());
    let mut is_new = vec![false; dates.len()];
    for (&row, &is_repeat) in timeline.rows.iter().zip(&timeline.repeats) {
        is_new[row] = !is_repeat;
    }
    let mut new = Vec::from_iter(rows.iter().copied().filter(|&row| is_new[row]));
    new = one_of_each_group(dataset, &new);
    new.sort_by_key(|&row| std::cmp::Reverse(dates[row]));
    let oldest = *within_quotas(dataset, new.clone(), quotas).last()?;
    let sealed_from = dates[oldest];

    new.retain(|&row| dates[row] >= sealed_from);
    let sealed = matched_in_time(dataset, &new, quotas, dataset.corpus().classes()[oldest]);
    let is_older = |&row: &usize| dates[row].is_some() && dates[row] < sealed_from;
    let training = Vec::from_iter(rows.iter().copied().filter(is_older));
    let (kept, all) = (class_counts(dataset, &training), class_counts(dataset, rows));
    let is_enough = kept.iter().zip(all).all(|(kept, all)| kept * 3 >= all);
    let is_usable = is_enough && class_counts(dataset, &sealed) == quotas;
    is_usable.then_some(Sides { training, sealed, sealed_from })
}

/// Takes each class's quota from `rows`, which are in date order, as close in time as possible to
/// the rows of the `scarce` class. Otherwise a period with only one label would reveal that label.
fn matched_in_time(
    dataset: &Dataset,
    rows: &[usize],
    quotas: &[usize],
    scarce: usize,
) -> Vec<usize> {
    let places_of = |class: usize| {
        let is_own = |&place: &usize| dataset.corpus().classes()[rows[place]] == class;
        Vec::from_iter((0..rows.len()).filter(is_own))
    };
    let anchors = places_of(scarce);
    let mut taken = Vec::new();
    for (class, &quota) in quotas.iter().enumerate() {
        let mut free = places_of(class);
        for turn in 0..quota.min(free.len()) {
            let anchor = anchors[turn * anchors.len() / quota];
            let nearest = (0..free.len()).min_by_key(|&one| free[one].abs_diff(anchor));
            taken.extend(nearest.map(|one| rows[free.remove(one)]));
        }
    }
    taken
}

fn one_of_each_group(dataset: &Dataset, rows: &[usize]) -> Vec<usize> {
    let mut is_taken = vec![false; dataset.groups().count()];
    let is_first = |&row: &usize| !std::mem::replace(&mut is_taken[dataset.groups().of(row)], true);
    rows.iter().copied().filter(is_first).collect()
}

/// The first rows of each class.
fn within_quotas(dataset: &Dataset, mut rows: Vec<usize>, quotas: &[usize]) -> Vec<usize> {
    let mut counts = vec![0; quotas.len()];
    rows.retain(|&row| {
        let class = dataset.corpus().classes()[row];
        counts[class] += 1;
        counts[class] <= quotas[class]
    });
    rows
}

fn class_counts(dataset: &Dataset, rows: &[usize]) -> Vec<usize> {
    let mut counts = vec![0; dataset.labels().len()];
    rows.iter().for_each(|&row| counts[dataset.corpus().classes()[row]] += 1);
    counts
}
