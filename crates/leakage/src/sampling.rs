//! To show what a leak adds takes only enough mail for the noise to be small. So the audit, the demo
//! and the lesson sample a large corpus, and say so.

use spamlab_classifier::Classifier;
use spamlab_common::Random;
use spamlab_splitter::Dataset;

/// `linear` is trained afresh for each of dozens of folds, where the others share their work.
const FOR_LINEAR: usize = 2000;
const FOR_OTHERS: usize = 10_000;
/// So that a rare label can still be in every fold.
const FEWEST_FAMILIES_OF_A_LABEL: usize = 20;
/// A family that could be more than this part of the sample would swamp it or be missed, by luck.
const LARGEST_WHOLE_PART: usize = 20;

/// A sample of a corpus that is large for `classifier`, or `None` if all of it is to be used.
pub fn of_large(dataset: &Dataset, classifier: Classifier, seed: u64) -> Option<Dataset> {
    let size = if classifier == Classifier::Linear { FOR_LINEAR } else { FOR_OTHERS };
    (dataset.size() > size).then(|| dataset.of_rows(&rows(dataset, size, seed)).ok())?
}

/// About `size` rows with the corpus's mix of labels, in whole families. A huge family
/// gives its share of rows instead.
fn rows(dataset: &Dataset, size: usize, seed: u64) -> Vec<usize> {
    let messages = dataset.size();
    let share_of = |count: usize| (count as u64 * size as u64).div_ceil(messages as u64) as usize;
    let mut families = dataset.rows_by_family();
    let mut random = Random::new(seed, "sample for prices");
    random.shuffle(&mut families);
    let is_huge = |family: &Vec<usize>| family.len() > size / LARGEST_WHOLE_PART;
    let (huge, others): (Vec<_>, Vec<_>) = families.into_iter().partition(is_huge);

    let mut rows = Vec::new();
    for mut family in huge {
        random.shuffle(&mut family);
        rows.extend(&family[..share_of(family.len())]);
    }
    let mut totals = vec![0; dataset.labels().len()];
    for family in &others {
        totals[dataset.class(family[0])] += family.len();
    }
    let mut taken = vec![(0, 0); totals.len()];
    for family in others {
        let class = dataset.class(family[0]);
        let (rows_taken, families_taken) = &mut taken[class];
        if *rows_taken < share_of(totals[class]) || *families_taken < FEWEST_FAMILIES_OF_A_LABEL {
            *rows_taken += family.len();
            *families_taken += 1;
            rows.extend(family);
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use spamlab_corpus::Message;

    use super::*;

    #[test]
    fn a_sample_has_whole_families_every_label_and_its_share_of_a_campaign() {
        let word = |number: usize| {
            String::from_iter(number.to_string().bytes().map(|digit| char::from(digit + 49)))
        };
        let message = |row: usize| {
            let (family, label) = match row {
                0..2000 => (0, "spam"),
                2000..2003 => (row, "rare"),
                _ => (row / 2, "ham"),
            };
            Message::new(row.to_string(), format!("{} {label}{}", word(family), word(family)))
                .labelled(label)
        };
        let messages = Vec::from_iter((0..4000).map(message));
        let ids = |messages: Vec<Message>| {
            let dataset = Dataset::of(messages, Default::default()).unwrap();
            let rows = rows(&dataset, 400, 7).into_iter();
            std::collections::BTreeSet::from_iter(
                rows.map(|row| dataset.messages()[row].id.parse::<usize>().unwrap()),
            )
        };
        let chosen = ids(messages.clone());
        assert_eq!([chosen.range(..2000).count(), chosen.range(2000..2003).count()], [200, 3]);
        assert!((200..=202).contains(&chosen.range(2003..).count()));
        assert!(chosen.range(2004..).all(|row| chosen.contains(&(row ^ 1))));
        assert_eq!(chosen, ids(messages.into_iter().rev().collect()));
    }
}
