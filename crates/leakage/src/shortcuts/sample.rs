use foldhash::HashSet;
use spamlab_splitter::Dataset;

/// This many of each label are enough to tell a third of one from a hundredth of the others.
pub(super) const FOR_SHORTCUTS: usize = 200;

/// Rows for a quick look: at most `most` of each label, and one of each group of near copies, so
/// that a campaign's words do not pass for a label's. Rows are ordered by a hash of their text, so
/// the first ones are a fair sample.
pub(crate) fn of_each_label(dataset: &Dataset, most: usize) -> Vec<usize> {
    let mut met = HashSet::default();
    let mut rows = dataset.all().rows().to_vec();
    rows.retain(|&row| met.insert((dataset.groups().of(row), dataset.class(row))));
    dataset.within_quotas(rows, &vec![most; dataset.labels().len()])
}
