//! Makes splits and folds, and checks each one after it is made.

use itertools::Itertools;
use spamlab_common::Random;

use crate::sides::{banner, sides};
use crate::{
    By, Dataset, Part, Reason, Sizes, Split, SplitError, Test, Train, Unsplit, Validation, time,
};

impl Split {
    /// Checks for copies across the sides with a new search, independent of the groups.
    fn verified(mut self, by: &By) -> Result<Split, SplitError> {
        self.test.by = Some(by.clone());
        require_every_label(&self.train, by)?;
        let mut crossed = self.leaked_messages();
        if let Some(validation) = &self.validation {
            let in_training = validation.as_new_mail(self.train.seen()).copies();
            let in_validation = self.test.copies_in(&validation.to_seen());
            crossed += in_training.iter().chain(&*in_validation).flatten().count();
        }
        if crossed > 0 && *by != By::Random {
            return Err(SplitError::Unverified(crossed));
        }
        Ok(self)
    }
}

impl Dataset {
    /// One split: the same for the same content and seed, on any system and in any row order.
    pub fn split(&self, by: &By, sizes: Sizes, seed: u64) -> Result<Split, SplitError> {
        self.select(|_| true).split(by, sizes, seed)
    }

    /// As [`Dataset::split`], keeping one message of each group and label: the oldest, if any is dated.
    pub fn split_without_copies(
        &self,
        by: &By,
        sizes: Sizes,
        seed: u64,
    ) -> Result<Split, SplitError> {
        let all = self.all();
        let dates = self.dates();
        let kind = |row: usize| (self.groups().of(row), self.class(row));
        let oldest_first = all
            .rows()
            .iter()
            .copied()
            .sorted_by_key(|&row| (kind(row), dates[row].is_none(), dates[row]));
        let is_kept = self.is_among(&oldest_first.dedup_by_key(|&row| kind(row)).collect_vec());

        let mut split = self.select(&is_kept).split(by, sizes, seed)?;
        split.excluded.extend(all.filter(|row| !is_kept(row)).excluded(Reason::Repeat));
        Ok(split)
    }

    /// The error that a split of the default sizes would give, found in a fraction of its time.
    pub fn check_split(&self, by: &By, seed: u64) -> Result<(), SplitError> {
        let all = self.all();
        let shares = Sizes::default().shares()?;
        let train = if *by == By::Time {
            time::training_period(&all, &shares)?
        } else {
            let sides = sides(&all, by, &shares, Random::new(seed, "split"))?;
            all.filter(|row| sides[row] == 0)
        };
        require_every_label(&train, by)
    }

    /// Splits that hold each message out once. By time, each fold instead trains on all that came
    /// before it, and the oldest mail is never tested.
    pub fn folds(&self, by: &By, count: usize, seed: u64) -> Result<Vec<Split>, SplitError> {
        self.select(|_| true).folds(by, count, seed)
    }

    /// The same folds, for callers that make many. They rely on the groups, and skip the
    /// independent search for copies.
    pub fn quick_folds(&self, by: &By, count: usize, seed: u64) -> Result<Vec<Split>, SplitError> {
        self.select(|_| true).folds_checked(Test::checked_by_groups, by, count, seed)
    }

    /// How many messages lack the sender, value or date that `by` goes by.
    pub fn lacking(&self, by: &By) -> usize {
        match by {
            By::Similar | By::Copies | By::Random => 0,
            By::Time => self.dates().iter().filter(|date| date.is_none()).count(),
            _ => self.messages().iter().filter(|message| by.key(message).is_none()).count(),
        }
    }
}

impl Unsplit {
    /// As [`Dataset::split`], of these messages alone.
    pub fn split(&self, by: &By, sizes: Sizes, seed: u64) -> Result<Split, SplitError> {
        let shares = sizes.shares()?;
        if *by == By::Time {
            return time::split(self, &shares)?.verified(by);
        }
        let sides = sides(self, by, &shares, Random::new(seed, "split"))?;
        let side = |wanted: usize| self.filter(|row| sides[row] == wanted);
        let validation = sizes.validation.map(|_| Validation(side(1)));
        Split { validation, ..Split::of_parts(side(0), side(shares.len() - 1)) }.verified(by)
    }

    /// As [`Dataset::folds`], of these messages alone.
    pub fn folds(&self, by: &By, count: usize, seed: u64) -> Result<Vec<Split>, SplitError> {
        self.folds_checked(Test::checked, by, count, seed)
    }

    fn folds_checked(
        &self,
        check: impl Fn(Part, &Train) -> Test,
        by: &By,
        count: usize,
        seed: u64,
    ) -> Result<Vec<Split>, SplitError> {
        let shares = equal_shares(self, count)?;
        if *by == By::Time {
            return time::folds(self, count)?.into_iter().map(|fold| fold.verified(by)).collect();
        }
        let sides = sides(self, by, &shares, Random::new(seed, "folds"))?;
        let fold = |fold| {
            let train = Train::new(self.filter(|row| sides[row] != fold));
            let test = check(self.filter(|row| sides[row] == fold), &train);
            Split { train, validation: None, test, excluded: Vec::new() }.verified(by)
        };
        (0..count).map(fold).collect()
    }
}

impl Train {
    /// Folds inside the training data, with each family on one side, for choosing a setting.
    pub fn validation_folds(
        &self,
        count: usize,
        seed: u64,
    ) -> Result<Vec<(Train, Validation)>, SplitError> {
        let shares = equal_shares(self, count)?;
        let sides = sides(self, &By::Similar, &shares, Random::new(seed, "validation"))?;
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
        let groups = part.dataset().families().count().min(part.len());
        return Err(SplitError::TooFew { messages: part.len(), groups, sides: folds });
    }
    if folds < 2 { Err(SplitError::Sizes) } else { Ok(vec![1; folds]) }
}

fn require_every_label(train: &Part, by: &By) -> Result<(), SplitError> {
    let Some(class) = train.label_counts().iter().position(|&count| count == 0) else {
        return Ok(());
    };
    let dataset = train.dataset();
    let of_label = dataset.all().filter(|row| dataset.class(row) == class);
    Err(SplitError::LabelMissing {
        banner: banner(&of_label),
        label: dataset.labels()[class].clone(),
        messages: of_label.len(),
        by: by.clone(),
    })
}
