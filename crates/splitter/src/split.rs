//! Splits and folds, each checked after it is made.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;
use serde::Serialize;
use spamlab_corpus::{Corpus, Fingerprint, Message};

use crate::balance::{self, Unit};
use crate::copies::UnionFind;
use crate::error::{ALL_LATER, LESS_KEPT_TOGETHER, MORE_VARIED_MAIL};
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
    /// Messages on no side. Only a split by time has any.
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

/// Why a split by time left a message out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// It cannot be placed in time.
    NoPlausibleDate,
    /// It would have been tested, and training has a near copy.
    CopyOfEarlierMail,
}

impl Split {
    /// A split that someone else made. It may leak: see [`Split::leaked_messages`].
    pub fn given(
        train: Corpus,
        test: Corpus,
        settings: Settings,
        progress: Option<Arc<dyn Progress>>,
    ) -> Result<Split, SplitError> {
        let mut messages = train.into_messages();
        let boundary = messages.len();
        messages.append(&mut test.into_messages());
        let progress = progress.unwrap_or_else(|| Arc::new(crate::progress::Silent));
        let all = Dataset::with_progress(Corpus::new(messages)?, settings, progress).all();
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
        let shares = sizes.shares()?;
        if *by == By::Time {
            return time::split(self, &shares)?.verified(by);
        }
        let all = self.all();
        let sides = sides(&all, by, &shares, Random::new(seed, "split"))?;
        let side = |wanted: usize| all.filter(|row| sides[row] == wanted);
        let validation = sizes.validation.map(|_| Validation(side(1)));
        Split { validation, ..Split::of(side(0), side(shares.len() - 1)) }.verified(by)
    }

    /// The error that a split of the default sizes would give, found in a fraction of its time.
    pub fn check_split(&self, by: &By, seed: u64) -> Result<(), SplitError> {
        let (all, shares) = (self.all(), Sizes::default().shares()?);
        let train = if *by == By::Time {
            time::past_with_a_future(self, &shares)?
        } else {
            let sides = sides(&all, by, &shares, Random::new(seed, "split"))?;
            all.filter(|row| sides[row] == 0)
        };
        require_every_label(&train, by)
    }

    /// Splits that hold each message out once. By time, each fold instead trains on all that came
    /// before it, and the oldest mail is never tested.
    pub fn folds(&self, by: &By, count: usize, seed: u64) -> Result<Vec<Split>, SplitError> {
        let all = self.all();
        let shares = equal_shares(&all, count)?;
        if *by == By::Time {
            return time::folds(self, count)?.into_iter().map(|fold| fold.verified(by)).collect();
        }
        let sides = sides(&all, by, &shares, Random::new(seed, "folds"))?;
        let fold = |fold| {
            Split::of(all.filter(|row| sides[row] != fold), all.filter(|row| sides[row] == fold))
        };
        (0..count).map(|number| fold(number).verified(by)).collect()
    }

    /// How many messages lack the sender, value or date that `by` goes by.
    pub fn lacking(&self, by: &By) -> usize {
        match by {
            By::Similar | By::Random => 0,
            By::Time => self.dates().iter().filter(|date| date.is_none()).count(),
            _ => self.messages().iter().filter(|message| key(message, by).is_none()).count(),
        }
    }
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

/// The side of each row of `part`, by row.
fn sides(
    part: &Part,
    by: &By,
    shares: &[u64],
    mut random: Random,
) -> Result<Vec<usize>, SplitError> {
    let dataset = part.dataset();
    let mut numbers = vec![None; dataset.messages().len()];
    let mut units: Vec<Unit> = Vec::new();
    let mut unit_of = vec![0; dataset.messages().len()];
    for (&row, key) in part.rows().iter().zip(unit_keys(part, by)?) {
        unit_of[row] = *numbers[key].get_or_insert_with(|| {
            units.push(Vec::with_capacity(1));
            units.len() - 1
        });
        let (unit, class) = (&mut units[unit_of[row]], dataset.corpus().classes()[row]);
        match unit.iter_mut().find(|(own, _)| *own == class) {
            Some((_, count)) => *count += 1,
            None => unit.push((class, 1)),
        }
    }
    let side_of_unit = balance::deal(&units, dataset.labels().len(), shares, &mut random);

    let mut sizes = vec![0; shares.len()];
    units.iter().zip(&side_of_unit).for_each(|(unit, &side)| sizes[side] += balance::size(unit));
    let (messages, all_shares) = (part.len(), shares.iter().sum::<u64>());
    // Under a third of what was asked for is no longer the split that was asked for.
    if sizes.iter().zip(shares).any(|(size, share)| 3 * size * all_shares < messages as u64 * share)
    {
        let size = |row: &&usize| balance::size(&units[unit_of[**row]]) as usize;
        return Err(match part.rows().iter().max_by_key(size) {
            Some(row)
                if size(&row) > 1
                    && (units.len() >= shares.len() || 2 * size(&row) > messages)
                    && size(&row) * shares.len() > messages =>
            {
                SplitError::GiantGroup {
                    size: size(&row),
                    messages,
                    example: dataset.messages()[*row].id.clone(),
                    advice: match by {
                        By::Similar => MORE_VARIED_MAIL,
                        _ => LESS_KEPT_TOGETHER,
                    },
                }
            }
            _ => SplitError::TooFew { messages, groups: units.len(), sides: shares.len() },
        });
    }
    Ok(unit_of.into_iter().map(|unit| side_of_unit[unit]).collect())
}

/// For each message of `part`, a number that it shares with all that must stay with it.
fn unit_keys(part: &Part, by: &By) -> Result<Vec<usize>, SplitError> {
    if *by == By::Random {
        return Ok(part.rows().to_vec());
    }
    let groups = part.dataset().groups();
    let joined = UnionFind::new(groups.count());
    if *by != By::Similar {
        let mut first_group = HashMap::default();
        for example in part.examples() {
            let Some(key) = key(example.message, by) else { continue };
            let group = groups.of(example.row);
            joined.join(group, *first_group.entry(key).or_insert(group));
        }
        if first_group.is_empty() {
            return Err(nothing_to_go_by(part, by));
        }
    }
    Ok(part.rows().iter().map(|&row| joined.root(groups.of(row))).collect())
}

/// The sender or value that `by` keeps together, whatever its case or outer spaces.
fn key(message: &Message, by: &By) -> Option<String> {
    let value = match by {
        By::Column(name) => {
            message.column(name).map(str::to_owned).or_else(|| match name.to_lowercase().as_str() {
                // Reading takes these columns as fields of the message.
                "sender" | "from" => message.sender.clone(),
                "date" => message.date.map(|date| date.to_string()),
                "id" => Some(message.id.clone()),
                _ => None,
            })
        }
        _ => message.sender.clone(),
    };
    value.map(|value| value.trim().to_lowercase()).filter(|value| !value.is_empty())
}

fn nothing_to_go_by(part: &Part, by: &By) -> SplitError {
    let By::Column(name) = by else { return SplitError::NoSenders };
    let names: BTreeSet<&str> =
        part.messages().flat_map(|m| &m.columns).map(|column| &*column.name).collect();
    let available = match Vec::from_iter(names).join(", ") {
        names if names.is_empty() => "The corpus has no other columns".to_owned(),
        names => format!("The other columns are: {names}"),
    };
    SplitError::NoColumn { name: name.clone(), available }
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
