//! The latest mail, from which the sealed mail may be drawn.

use std::cmp::Reverse;

use itertools::Itertools;
use spamlab_corpus::Date;
use spamlab_splitter::Dataset;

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
        let quotas = to_seal.iter().map(|count| count * 3 / 2).collect_vec();
        let dates = dataset.dates();
        let dated = rows.iter().copied().filter(|&row| dates[row].is_some());
        let mut newest_first =
            dated.clone().sorted_by_key(|&row| Reverse(dates[row])).collect_vec();
        let oldest = *dataset.within_quotas(newest_first.clone(), &quotas).last()?;
        let from = dates[oldest]?;

        newest_first.retain(|&row| dates[row] >= Some(from));
        let older = dated.filter(|&row| dates[row] < Some(from)).collect_vec();
        let scarce = dataset.class(oldest);
        let later = matched_in_time(dataset, &newest_first, &quotas, scarce);
        let kept = dataset.label_counts(&older);
        let all = dataset.label_counts(rows);
        let is_enough = kept.iter().zip(all).all(|(kept, all)| kept * 3 >= all);
        (is_enough && dataset.label_counts(&later) == quotas).then_some(Latest {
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
    let places_of = |class| rows.iter().positions(|&row| dataset.class(row) == class).collect_vec();
    let anchors = places_of(scarce);
    let mut taken = Vec::new();
    for (class, &quota) in quotas.iter().enumerate() {
        let mut free = places_of(class);
        for turn in 0..quota.min(free.len()) {
            let anchor = anchors[turn * anchors.len() / quota];
            let nearest = free.iter().position_min_by_key(|place| place.abs_diff(anchor));
            taken.extend(nearest.map(|at| rows[free.remove(at)]));
        }
    }
    taken
}
