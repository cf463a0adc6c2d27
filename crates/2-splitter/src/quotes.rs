//! Messages that quote one another. They are not copies, and no split keeps them together.

use rayon::prelude::*;

use crate::passages::{Passages, quoting};
use crate::{Dataset, Seen, Split, Test};

/// The pairs of groups in a dataset of which one quotes the other.
pub struct Quotes(Vec<(usize, usize)>);

impl Quotes {
    /// One message stands for each group of near copies.
    pub fn among(dataset: &Dataset) -> Quotes {
        let mut texts = vec![""; dataset.groups().count()];
        for &row in dataset.all().rows() {
            texts[dataset.groups().of(row)] = &dataset.messages()[row].text;
        }
        let bodies: Vec<Passages> = texts.into_par_iter().map(Passages::of).collect();
        let mut pairs = quoting(&bodies, &Vec::from_iter(bodies.iter().map(Passages::sample)));
        pairs.retain(|(quoting, quoted)| quoting != quoted);
        Quotes(pairs)
    }

    /// For each test message of a split of that dataset: the row of a training message that it
    /// quotes or is quoted in. A message with a near copy in training has none.
    pub fn across(&self, split: &Split) -> Vec<Option<usize>> {
        let groups = split.dataset().groups();
        let mut in_training = vec![None; groups.count()];
        split.train.rows().iter().for_each(|&row| in_training[groups.of(row)] = Some(row));
        let mut partners = vec![None; groups.count()];
        for (own, other) in self.0.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            partners[own] = partners[own].or(in_training[other]);
        }
        let copies = split.test.copies_in(split.train.seen());
        split
            .test
            .rows()
            .iter()
            .zip(&*copies)
            .map(|(&row, copy)| partners[groups.of(row)].filter(|_| copy.is_none()))
            .collect()
    }
}

impl Test {
    /// For each message, whether it quotes one that a saved model saw, and is no copy of one. The
    /// model keeps too little text to tell whether its own mail quotes this.
    pub fn quotes_any_of(&self, seen: &Seen) -> Vec<bool> {
        let bodies: Vec<Passages> = self
            .rows()
            .par_iter()
            .map(|&row| Passages::of(&self.dataset().messages()[row].text))
            .collect();
        let (mut quotes, copies) = (vec![false; bodies.len()], self.copies_in(seen));
        quoting(&bodies, &seen.passages())
            .into_iter()
            .for_each(|(text, _)| quotes[text] = copies[text].is_none());
        quotes
    }
}
