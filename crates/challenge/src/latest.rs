//! The latest mail, from which the sealed mail may be drawn.

use std::cmp::Reverse;

use spamlab_corpus::Date;
use spamlab_splitter::Dataset;

use crate::quotas::{class_counts, within_quotas};

pub(crate) struct Latest {
    pub(crate) older: Vec<usize>,
    /// Half as much again as is to be sealed, so that the seed has a choice.
    pub(crate) later: Vec<usize>,
    pub(crate) from: Date,
}

impl Latest {
    /// Goes back in time until there is enough of each class. `None` if the dates are no use: too
    /// few messages have one, or that would leave too little of a class to train on.
    pub(crate) fn among(dataset: &Dataset, rows: &[usize], to_seal: &[usize]) -> Option<Latest> {
        let quotas = Vec::from_iter(to_seal.iter().map(|own| own * 3 / 2));
        let dates = dataset.dates();
        let mut older = Vec::from_iter(rows.iter().copied().filter(|&row| dates[row].is_some()));
        let mut newest_first = older.clone();
        newest_first.sort_by_key(|&row| Reverse(dates[row]));
        let oldest = *within_quotas(dataset, newest_first.clone(), &quotas).last()?;
        let from = dates[oldest]?;

        newest_first.retain(|&row| dates[row] >= Some(from));
        older.retain(|&row| dates[row] < Some(from));
        let scarce = dataset.corpus().classes()[oldest];
        let later = matched_in_time(dataset, &newest_first, &quotas, scarce);
        let (kept, all) = (class_counts(dataset, &older), class_counts(dataset, rows));
        let is_enough = kept.iter().zip(all).all(|(kept, all)| kept * 3 >= all);
        (is_enough && class_counts(dataset, &later) == quotas).then_some(Latest {
            older,
            later,
            from,
        })
    }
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
