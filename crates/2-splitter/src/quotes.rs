//! Messages that quote one another. They are not copies, and no split keeps them together.

use itertools::Itertools;
use rayon::prelude::*;

use crate::passages::{Passages, quoting};
use crate::{Dataset, Seen, Split, Test};

/// The pairs of groups in a dataset of which one quotes the other.
pub struct Quotes(Vec<(usize, usize)>);

impl Quotes {
    /// One message stands for each group of near copies.
    pub fn among(dataset: &Dataset) -> Quotes {
        let body = |rows: Vec<usize>| Passages::of(&dataset.messages()[rows[rows.len() - 1]].text);
        let bodies: Vec<Passages> = dataset.rows_by_group().into_par_iter().map(body).collect();
        let mut pairs = quoting(&bodies, &bodies.iter().map(Passages::sample).collect_vec());
        pairs.retain(|(quoting, quoted)| quoting != quoted);
        Quotes(pairs)
    }

    /// For each test message of a split of that dataset: the row of a training message that it
    /// quotes or is quoted in. A message with a near copy in training has none.
    pub fn across(&self, split: &Split) -> Vec<Option<usize>> {
        let groups = split.dataset().groups();
        let mut in_training = vec![None; groups.count()];
        for &row in split.train.rows() {
            in_training[groups.of(row)] = Some(row);
        }
        let mut partners = vec![None; groups.count()];
        for &(quoting, quoted) in &self.0 {
            partners[quoting] = partners[quoting].or(in_training[quoted]);
            partners[quoted] = partners[quoted].or(in_training[quoting]);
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
        let messages = self.messages().collect_vec();
        let bodies: Vec<Passages> =
            messages.par_iter().map(|message| Passages::of(&message.text)).collect();
        let mut quotes = vec![false; bodies.len()];
        let copies = self.copies_in(seen);
        for (text, _) in quoting(&bodies, &seen.passages()) {
            quotes[text] = copies[text].is_none();
        }
        quotes
    }
}
