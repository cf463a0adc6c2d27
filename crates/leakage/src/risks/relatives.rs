//! The risk from relatives, where a split did not keep families on one side.

use foldhash::HashSet;
use itertools::{Itertools, izip};
use spamlab_evaluator::{Answers, MeasureSettings, Risk};
use spamlab_splitter::{By, Seen, Split, Test};

use super::causes;
use super::falls::{LARGE_FALL, RiskTest};

/// As much as a model keeps of each training message.
const EXCERPT_LENGTH: usize = 80;

/// The test mail whose family is in training too, over one fold or several.
#[derive(Default)]
pub(super) struct RelatedMail {
    rows: HashSet<usize>,
    /// Those of the rows that have a near copy in training.
    copies: HashSet<usize>,
    /// The start of a training message, and of its relative.
    pair: Option<[String; 2]>,
}

impl RelatedMail {
    pub(super) fn add(&mut self, test: &Test, seen: &Seen) {
        // The first lets no family cross, and the second is asked for to let them.
        if matches!(test.by(), Some(By::Similar | By::Copies)) {
            return;
        }
        let relatives = test.relatives_in(seen);
        for (&row, is_related, copy) in
            izip!(test.rows(), relatives.in_training, &*test.copies_in(seen))
        {
            self.rows.extend(is_related.then_some(row));
            self.copies.extend(copy.and(Some(row)));
        }
        if let (None, Some(&(stored, row))) = (&self.pair, relatives.examples.first()) {
            let relative = &test.dataset().messages()[row];
            self.pair = Some([seen.excerpt(stored), relative.excerpt(EXCERPT_LENGTH)]);
        }
    }

    pub(super) fn risk(&self, test: &RiskTest) -> Option<Risk> {
        let pair = self.pair.as_ref()?;
        let if_lower = |test: &RiskTest| {
            let cause = || causes::relatives(self.rows.len(), test.rows.len(), pair);
            test.if_excluding_lowers(|row| self.rows.contains(&row), LARGE_FALL, cause)
        };
        // Near copies are reported as a leak, so the relatives must matter apart from them.
        let is_no_copy = |row: &usize| !self.copies.contains(row);
        let outcomes = &test.outcomes.only(|place| is_no_copy(&test.rows[place]))?;
        let rows = &test.rows.iter().copied().filter(is_no_copy).collect_vec();
        let measures = &MeasureSettings::QUICK;
        if_lower(&RiskTest { report: &outcomes.report(measures), outcomes, rows, measures })?;
        if_lower(test)
    }
}

/// That risk alone, for the `answers` on a `split`.
pub(crate) fn of_relatives(answers: &Answers, split: &Split) -> Option<Risk> {
    let mut related = RelatedMail::default();
    related.add(&split.test, split.train.seen());
    let measures = &MeasureSettings::QUICK;
    let outcomes = &answers.outcomes();
    related.risk(&RiskTest {
        report: &outcomes.report(measures),
        outcomes,
        rows: &answers.rows(),
        measures,
    })
}
