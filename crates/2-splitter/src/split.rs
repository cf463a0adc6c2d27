//! The sides of a split, and what can be asked about them.

use std::sync::Arc;

use spamlab_common::Progress;
use spamlab_corpus::{Corpus, Fingerprint};

use crate::{Dataset, Part, Settings, SplitError, Test, Train, Unsplit, Validation};

/// The shares of a corpus to hold out.
#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    test: f64,
    pub(crate) validation: Option<f64>,
}

/// A fifth for testing, and no validation side.
impl Default for Sizes {
    fn default() -> Sizes {
        Sizes::test(Sizes::USUAL_TEST_SHARE)
    }
}

impl Sizes {
    /// What is held out for testing unless the user says otherwise.
    pub const USUAL_TEST_SHARE: f64 = 0.2;

    /// With this share for testing, and no validation side.
    pub fn test(test: f64) -> Sizes {
        Sizes { test, validation: None }
    }

    /// With a further share for validation.
    #[must_use]
    pub fn and_validation(self, validation: Option<f64>) -> Sizes {
        Sizes { validation, ..self }
    }

    /// In millionths: train, then validation if any, then test.
    pub(crate) fn shares(self) -> Result<Vec<u64>, SplitError> {
        let held_out = self.validation.into_iter().chain([self.test]);
        let mut shares: Vec<u64> =
            held_out.map(|share| (share.min(1.0) * 1e6).round() as u64).collect();
        shares.insert(0, 1_000_000_u64.saturating_sub(shares.iter().sum()));
        if shares.contains(&0) { Err(SplitError::Sizes) } else { Ok(shares) }
    }
}

/// The sides of one split, or of one fold.
#[derive(Clone)]
pub struct Split {
    /// To learn from.
    pub train: Train,
    /// To choose settings on, where that was asked for.
    pub validation: Option<Validation>,
    /// For the final score.
    pub test: Test,
    /// Messages on no side. Only a split by time, or one without copies, has any.
    pub excluded: Vec<Excluded>,
}

/// A message that is on no side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Excluded {
    /// Its position in the dataset.
    pub row: usize,
    /// Why it is left out.
    pub reason: Reason,
}

/// Why a split left a message out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It has no plausible date.
    NoPlausibleDate,
    /// It would have been tested, and training has a near copy.
    CopyOfEarlierMail,
    /// Another message of its group and label was kept.
    Repeat,
}

impl Part {
    pub(crate) fn excluded(&self, reason: Reason) -> Vec<Excluded> {
        self.rows().iter().map(|&row| Excluded { row, reason }).collect()
    }
}

impl Split {
    /// A split that someone else made. It may leak: see [`Split::leaked_messages`].
    pub fn given(
        train: Corpus,
        test: Corpus,
        settings: Settings,
        progress: Option<Arc<dyn Progress>>,
    ) -> Result<Split, SplitError> {
        let origin = train.origin().and(test.origin());
        let mut messages = train.into_messages();
        let boundary = messages.len();
        messages.append(&mut test.into_messages());
        let progress = progress.unwrap_or_else(|| Arc::new(spamlab_common::Silent));
        let corpus = Corpus::new(messages)?.with_origin(origin);
        let dataset = Dataset::with_progress(corpus, settings, progress);
        Ok(Split::of(dataset.select(|row| row < boundary), dataset.select(|row| row >= boundary)))
    }

    /// Two selections from one dataset that any tool made. They may leak, and even share rows.
    pub fn of(train: Unsplit, test: Unsplit) -> Split {
        Split::of_parts(train.0, test.0)
    }

    pub(crate) fn of_parts(train: Part, test: Part) -> Split {
        let train = Train::new(train);
        Split { test: Test::checked(test, &train), train, validation: None, excluded: Vec::new() }
    }

    /// The mail of all the sides.
    pub fn dataset(&self) -> &Dataset {
        self.test.dataset()
    }

    /// How many test messages have a near copy in training.
    pub fn leaked_messages(&self) -> usize {
        self.crossings().count()
    }

    /// For each of those: the row of its near copy in training, and its own.
    pub fn crossings(&self) -> impl Iterator<Item = (usize, usize)> {
        let copies = self.test.copies_in(self.train.seen()).into_owned();
        let rows = copies.into_iter().zip(self.test.rows());
        rows.filter_map(|(stored, &row)| Some((self.train.rows()[stored?], row)))
    }

    /// Whether every message is dated, and the test mail came after the training mail. A copy
    /// across such a split is a repeat, which a live filter would also see.
    pub fn is_in_time_order(&self) -> bool {
        let span = |part: &Part| {
            let dates = part.rows().iter().map(|&row| self.dataset().dates()[row]);
            Some((dates.clone().min()??, dates.max()??))
        };
        span(&self.train).zip(span(&self.test)).is_some_and(|((first, trained), (tested, last))| {
            first < trained && trained <= tested && tested < last
        })
    }

    /// A hash of which labels and texts are on which side.
    pub fn fingerprint(&self) -> Fingerprint {
        let validation = self.validation.iter().flat_map(|validation| validation.messages());
        let (train, test) = rayon::join(|| self.train.fingerprint(), || self.test.fingerprint());
        Fingerprint::of_sides([train, Fingerprint::of(validation), test])
    }
}
