//! Counts and takes rows class by class.

use spamlab_splitter::Dataset;

pub(crate) fn class_counts(dataset: &Dataset, rows: &[usize]) -> Vec<usize> {
    let mut counts = vec![0; dataset.labels().len()];
    rows.iter().for_each(|&row| counts[dataset.corpus().classes()[row]] += 1);
    counts
}

/// The first rows of each class.
pub(crate) fn within_quotas(
    dataset: &Dataset,
    mut rows: Vec<usize>,
    quotas: &[usize],
) -> Vec<usize> {
    let mut counts = vec![0; quotas.len()];
    rows.retain(|&row| {
        let class = dataset.corpus().classes()[row];
        counts[class] += 1;
        counts[class] <= quotas[class]
    });
    rows
}
