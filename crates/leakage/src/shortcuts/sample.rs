use foldhash::HashSet;
use spamlab_splitter::Dataset;

/// Rows for a quick look: at most `most` of each label, and one of each group of near copies, so
/// that a campaign's words do not pass for a label's. Rows are ordered by a hash of their text, so
/// the first ones are a fair sample.
pub(crate) fn of_each_label(dataset: &Dataset, most: usize) -> Vec<usize> {
    let (mut counts, mut met) = (vec![0; dataset.labels().len()], HashSet::default());
    let mut rows = dataset.all().rows().to_vec();
    rows.retain(|&row| {
        let class = dataset.corpus().classes()[row];
        let is_taken = counts[class] < most && met.insert((dataset.groups().of(row), class));
        counts[class] += usize::from(is_taken);
        is_taken
    });
    rows
}

/// Enough to tell a third of a label from a hundredth of the others.
pub(super) fn for_shortcuts(dataset: &Dataset) -> Vec<usize> {
    of_each_label(dataset, 200)
}
