//! Rows for a quick look, with as many of each label as it can give. Rows are ordered by a hash of
//! their text, so the first ones are a fair sample, and no seed changes it.

use foldhash::HashMap;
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
    let labels = dataset.labels().len();
    let mut room = vec![FEWEST_OF_A_LABEL.max(MESSAGES / labels); labels];
    let mut taken: HashMap<_, usize> = HashMap::default();
    let mut last_text = None;
    let mut rows = Vec::new();
    for &row in dataset.all().rows() {
        let class = dataset.class(row);
        if room[class] == 0 {
            continue;
        }
        let text = (dataset.example(row).hash, class);
        let of_group = taken.entry((dataset.groups().of(row), class)).or_default();
        if last_text.replace(text) != Some(text) && *of_group < most_of_a_group {
            *of_group += 1;
            room[class] -= 1;
            rows.push(row);
        }
    }
    rows
}
