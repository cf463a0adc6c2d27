//! Families that are on both sides of a split.

use std::sync::Arc;

use itertools::Itertools;
use spamlab_tokenizer::{WordId, shared_words};

use crate::documents::renumber;
use crate::{Groups, Seen, Test};

/// The examples are the closest pairs among this many test messages, and this many of each family.
const MOST_COMPARED: usize = 50;

/// The test messages whose family is in training too.
pub struct Relatives {
    /// For each test message, whether its family is. A near copy counts.
    pub in_training: Vec<bool>,
    /// Some of them that have no near copy, each with its closest relative: that one's position in
    /// training, and the test message's row. The closest pair comes first.
    pub examples: Vec<(usize, usize)>,
}

impl Test {
    /// Compares its messages with those that a model has `seen`.
    pub fn relatives_in(&self, seen: &Seen) -> Relatives {
        let dataset = self.dataset();
        let documents = dataset.documents_by(seen.text_rules());
        let mut contents = seen.documents.contents(&seen.rows);
        contents.extend(documents.contents(self.rows()));
        let renumbered;
        let families = if Arc::ptr_eq(&seen.documents, dataset.documents()) {
            dataset.families_of(&[&seen.rows, self.rows()].concat())
        } else {
            // A saved model's mail is in no dataset, so the families of both sides are found here.
            let (vocabulary, ids) = documents.vocabulary_of(self.rows(), seen.vocabulary());
            renumbered = renumber(&documents.body, self.rows(), &ids);
            for (content, words) in contents[seen.len()..].iter_mut().zip(renumbered.iter()) {
                content.words = words;
            }
            let all = (0..contents.len()).collect_vec();
            let progress = dataset.progress();
            let groups = Groups::find(&contents, &all, seen.settings().similarity, progress);
            let families =
                super::find(&groups, &all, |at| contents[at].words, &vocabulary, progress);
            all.iter().map(|&at| families.of(at)).collect()
        };
        let (stored_families, test_families) = families.split_at(seen.len());
        let (stored, tested) = contents.split_at(seen.len());
        let members = stored_families.iter().zip(0..).into_group_map();

        let copies = self.copies_in(seen);
        let closest = |place: usize| {
            let relatives = members.get(&test_families[place])?.iter().take(MOST_COMPARED);
            let likeness =
                |&at: &usize| (percent_shared(stored[at].words, tested[place].words), at);
            let (likeness, at) = relatives.map(likeness).max()?;
            Some((likeness, (at, self.rows()[place])))
        };
        let pairs = (0..self.len()).filter(|&place| copies[place].is_none()).filter_map(closest);
        let pairs = pairs.take(MOST_COMPARED).sorted_by_key(|&(likeness, _)| likeness).rev();
        let has_relative = |(family, copy): (&usize, &Option<usize>)| {
            members.contains_key(family) || copy.is_some()
        };
        Relatives {
            in_training: test_families.iter().zip(&*copies).map(has_relative).collect(),
            examples: pairs.map(|(_, pair)| pair).collect(),
        }
    }
}

fn percent_shared(a: &[WordId], b: &[WordId]) -> usize {
    200 * shared_words(a, b) / (a.len() + b.len()).max(1)
}
