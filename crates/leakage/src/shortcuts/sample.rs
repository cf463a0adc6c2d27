//! Rows for a quick look, with as many of each label as it can give. Rows are ordered by a hash of
//! their text, so the first ones are a fair sample, and no seed changes it.

use foldhash::HashMap;
use itertools::Itertools;
use spamlab_splitter::Dataset;

/// This many messages, shared among the labels, show a footer that a few in a hundred have.
const MESSAGES: usize = 400;
const FEWEST_OF_A_LABEL: usize = 50;

/// One of each group of near copies, so that a campaign's words do not pass for a label's.
pub(super) fn without_copies(dataset: &Dataset) -> Vec<usize> {
    of_each_label(dataset, 1)
}

/// Several different texts of each group, since a long footer makes near copies of short messages.
pub(super) fn with_variants(dataset: &Dataset) -> Vec<usize> {
    of_each_label(dataset, 20)
}

fn of_each_label(dataset: &Dataset, most_of_a_group: usize) -> Vec<usize> {
    let groups = dataset.groups();
    let mut taken: HashMap<_, usize> = HashMap::default();
    let has_room = |&row: &usize| {
        let count = taken.entry((groups.of(row), dataset.class(row))).or_default();
        *count += 1;
        *count <= most_of_a_group
    };
    let all = dataset.all();
    let distinct = all.examples().dedup_by(|a, b| (a.hash, a.class) == (b.hash, b.class));
    let rows = distinct.map(|example| example.row).filter(has_room).collect();
    let labels = dataset.labels().len();
    dataset.within_quotas(rows, &vec![FEWEST_OF_A_LABEL.max(MESSAGES / labels); labels])
}
