//! Splits and folds, each checked after it is made.

use std::sync::Arc;

use serde::Serialize;
use spamlab_corpus::{Corpus, Fingerprint};

use crate::error::ALL_LATER;
use crate::sides::sides;
use crate::{
    By, Dataset, Part, Progress, Random, Settings, SplitError, Test, Train, Validation, time,
};

/// The shares of a corpus to hold out.
#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    test: f64,
    validation: Option<f64>,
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
    fn shares(self) -> Result<Vec<u64>, SplitError> {
        let held_out = self.validation.into_iter().chain([self.test]);
        let mut shares: Vec<u64> =
            held_out.map(|share| (share.min(1.0) * 1e6).round() as u64).collect();
        shares.insert(0, 1_000_000_u64.saturating_sub(shares.iter().sum()));
        if shares.contains(&0) { Err(SplitError::Sizes) } else { Ok(shares) }
    }
}

/// The sides of one split, or of one fold.
#[derive(Clone)]
#[non_exhaustive]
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
#[non_exhaustive]
pub struct Excluded {
    /// Its position in the dataset.
    pub row: usize,
    /// Why it is left out.
    pub reason: Reason,
}

/// Why a split left a message out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// It cannot be placed in time.
    NoPlausibleDate,
    /// It would have been tested, and training has a near copy.
    CopyOfEarlierMail,
    /// Another message of its group and label was kept.
    Repeat,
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
        let progress = progress.unwrap_or_else(|| Arc::new(crate::progress::Silent));
        let corpus = Corpus::new(messages)?.with_origin(origin);
        let all = Dataset::with_progress(corpus, settings, progress).all();
        Ok(Split::of(all.filter(|row| row < boundary), all.filter(|row| row >= boundary)))
    }

    pub(crate) fn of(train: Part, test: Part) -> Split {
        let train = Train::new(train);
        Split { test: Test::checked(test, &train), train, validation: None, excluded: Vec::new() }
    }

    /// The mail of all the sides.
    pub fn dataset(&self) -> &Dataset {
        self.test.dataset()
    }

    /// How many test messages have a near copy in training.
    pub fn leaked_messages(&self) -> usize {
        self.test.copies_in(self.train.seen()).iter().flatten().count()
    }

    /// Whether every message is dated, and the test mail came after the training mail. A copy
    /// across such a split is a repeat, as a live filter meets them.
    pub fn is_in_time_order(&self) -> bool {
        let span = |part: &Part| {
            let dates = part.rows().iter().map(|&row| self.dataset().dates()[row]);
            Some((dates.clone().min()??, dates.max()??))
        };
        span(&self.train).zip(span(&self.test)).is_some_and(|((first, trained), (tested, last))| {
            first < trained && trained <= tested && tested < last
        })
    }

    /// Covers which labels and texts are on which side.
    pub fn fingerprint(&self) -> Fingerprint {
        let validation = self.validation.iter().flat_map(|validation| validation.messages());
        let (train, test) = rayon::join(|| self.train.fingerprint(), || self.test.fingerprint());
        Fingerprint::of_sides([train, Fingerprint::of(validation), test])
    }

    /// Searches across the sides afresh, without trusting the groups that made them.
    fn verified(self, by: &By) -> Result<Split, SplitError> {
        require_every_label(&self.train, by)?;
        let mut crossed = self.leaked_messages();
        if let Some(validation) = &self.validation {
            crossed += self.train.seen().copies_of(validation).iter().flatten().count();
            crossed += crate::Seen::new(validation).copies_of(&self.test).iter().flatten().count();
        }
        if crossed > 0 && *by != By::Random {
            Err(SplitError::Unverified(crossed))
        } else {
            Ok(self)
        }
    }
}

impl Dataset {
    /// One split: the same for the same content and seed, on any system and in any row order.
    pub fn split(&self, by: &By, sizes: Sizes, seed: u64) -> Result<Split, SplitError> {
        split(&self.all(), by, sizes, seed)
    }

    /// As [`Dataset::split`], keeping one message of each group and label: the oldest, if any is dated.
    pub fn split_without_copies(
        &self,
        by: &By,
        sizes: Sizes,
        seed: u64,
    ) -> Result<Split, SplitError> {
        let (all, dates) = (self.all(), self.dates());
        let kind = |row: usize| (self.groups().of(row), self.corpus().classes()[row]);
        let mut rows = all.rows().to_vec();
        rows.sort_by_key(|&row| (kind(row), dates[row].is_none(), dates[row]));
        let mut is_kept = vec![false; rows.len()];
        rows.chunk_by(|&a, &b| kind(a) == kind(b)).for_each(|same| is_kept[same[0]] = true);

        let mut split = split(&all.filter(|row| is_kept[row]), by, sizes, seed)?;
        let repeats = all.rows().iter().filter(|&&row| !is_kept[row]);
        split.excluded.extend(repeats.map(|&row| Excluded { row, reason: Reason::Repeat }));
        Ok(split)
    }

    /// The error that a split of the default sizes would give, found in a fraction of its time.
    pub fn check_split(&self, by: &By, seed: u64) -> Result<(), SplitError> {
        let (all, shares) = (self.all(), Sizes::default().shares()?);
        let train = if *by == By::Time {
            time::past_with_a_future(&all, &shares)?
        } else {
            let sides = sides(&all, by, &shares, Random::new(seed, "split"))?;
            all.filter(|row| sides[row] == 0)
        };
        require_every_label(&train, by)
    }

    /// Splits that hold each message out once. By time, each fold instead trains on all that came
    /// before it, and the oldest mail is never tested.
    pub fn folds(&self, by: &By, count: usize, seed: u64) -> Result<Vec<Split>, SplitError> {
        let job = self.job("checking for copies", count as f64);
        let check = |test: Part, train: &Train| {
            job.step(1.0);
            Test::checked(test, train)
        };
        self.folds_checked(check, by, count, seed)
    }

    /// The same folds, for work that deals them again and again. They trust the groups, and are
    /// not each searched afresh for copies.
    #[doc(hidden)]
    pub fn quick_folds(&self, by: &By, count: usize, seed: u64) -> Result<Vec<Split>, SplitError> {
        self.folds_checked(Test::checked_by_groups, by, count, seed)
    }

    fn folds_checked(
        &self,
        check: impl Fn(Part, &Train) -> Test,
        by: &By,
        count: usize,
        seed: u64,
    ) -> Result<Vec<Split>, SplitError> {
        let all = self.all();
        let shares = equal_shares(&all, count)?;
        if *by == By::Time {
            return time::folds(&all, count)?.into_iter().map(|fold| fold.verified(by)).collect();
        }
        let sides = sides(&all, by, &shares, Random::new(seed, "folds"))?;
        let fold = |fold| {
            let train = Train::new(all.filter(|row| sides[row] != fold));
            let test = check(all.filter(|row| sides[row] == fold), &train);
            Split { train, validation: None, test, excluded: Vec::new() }.verified(by)
        };
        (0..count).map(fold).collect()
    }

    /// How many messages lack the sender, value or date that `by` goes by.
    pub fn lacking(&self, by: &By) -> usize {
        match by {
            By::Similar | By::Random => 0,
            By::Time => self.dates().iter().filter(|date| date.is_none()).count(),
            _ => self.messages().iter().filter(|message| by.key(message).is_none()).count(),
        }
    }
}

fn split(all: &Part, by: &By, sizes: Sizes, seed: u64) -> Result<Split, SplitError> {
    let shares = sizes.shares()?;
    if *by == By::Time {
        return time::split(all, &shares)?.verified(by);
    }
    let sides = sides(all, by, &shares, Random::new(seed, "split"))?;
    let side = |wanted: usize| all.filter(|row| sides[row] == wanted);
    let validation = sizes.validation.map(|_| Validation(side(1)));
    Split { validation, ..Split::of(side(0), side(shares.len() - 1)) }.verified(by)
}

impl Train {
    /// Folds inside the training data, near copies kept together, for choosing a setting.
    pub fn validation_folds(
        &self,
        count: usize,
        seed: u64,
    ) -> Result<Vec<(Train, Validation)>, SplitError> {
        let sides = sides(
            self,
            &By::Similar,
            &equal_shares(self, count)?,
            Random::new(seed, "validation"),
        )?;
        let fold = |fold: usize| {
            let train = Train::new(self.filter(|row| sides[row] != fold));
            require_every_label(&train, &By::Similar)?;
            Ok((train, Validation(self.filter(|row| sides[row] == fold))))
        };
        (0..count).map(fold).collect()
    }
}

fn equal_shares(part: &Part, folds: usize) -> Result<Vec<u64>, SplitError> {
    if folds > part.len() {
        let groups = part.dataset().groups().count().min(part.len());
        return Err(SplitError::TooFew { messages: part.len(), groups, sides: folds });
    }
    if folds < 2 { Err(SplitError::Sizes) } else { Ok(vec![1; folds]) }
}

fn require_every_label(train: &Part, by: &By) -> Result<(), SplitError> {
    let Some(class) = train.label_counts().iter().position(|&count| count == 0) else {
        return Ok(());
    };
    let dataset = train.dataset();
    Err(SplitError::LabelMissing {
        label: dataset.labels()[class].clone(),
        messages: dataset.all().label_counts()[class],
        advice: match by {
            By::Time => ALL_LATER,
            _ => {
                "Its messages are too few, or must all stay together: add more, or leave the label out"
            }
        },
    })
}
