//! Splits that train on the past only.

use crate::copies::first_copies;
use crate::{Dataset, Excluded, Part, Reason, Split, SplitError, Validation};

/// The dated messages, oldest first.
pub struct Timeline {
    /// Their positions in the dataset.
    pub rows: Vec<usize>,
    /// For each of them, whether a near copy came before it.
    pub repeats: Vec<bool>,
}

impl Dataset {
    /// Puts the messages that have a plausible date in order.
    pub fn timeline(&self) -> Result<Timeline, SplitError> {
        let rows = oldest_first(&self.all())?;
        let contents = self.contents(&rows);
        let (similarity, earlier) = (self.settings().similarity, |query, stored| stored < query);
        let copies = first_copies(&contents, &contents, similarity, earlier, self.progress());
        Ok(Timeline { repeats: copies.iter().map(Option::is_some).collect(), rows })
    }
}

fn oldest_first(all: &Part) -> Result<Vec<usize>, SplitError> {
    let dates = all.dataset().dates();
    let mut rows = all.filter(|row| dates[row].is_some()).rows().to_vec();
    rows.sort_by_key(|&row| dates[row]);
    if rows.is_empty() { Err(SplitError::NoDates) } else { Ok(rows) }
}

/// Each row's period. Periods match `shares` as closely as they can without separating equal times.
fn periods(all: &Part, shares: &[u64]) -> Result<Vec<Option<usize>>, SplitError> {
    let (rows, dates) = (oldest_first(all)?, all.dataset().dates());
    let all_shares: u64 = shares.iter().sum();
    let mut periods = vec![None; dates.len()];
    let (mut period, mut shares_so_far, mut before) = (0, shares[0], 0);
    for moment in rows.chunk_by(|&a, &b| dates[a] == dates[b]) {
        let twice_middle = (2 * before + moment.len()) as u64;
        if before > 0 && twice_middle * all_shares > 2 * rows.len() as u64 * shares_so_far {
            period += 1;
            shares_so_far += shares[period];
        }
        moment.iter().for_each(|&row| periods[row] = Some(period));
        before += moment.len();
    }
    Ok(periods)
}

/// One period's mail, without the near copies of earlier mail.
fn new_mail_in(
    all: &Part,
    periods: &[Option<usize>],
    period: usize,
    excluded: &mut Vec<Excluded>,
) -> Result<Part, SplitError> {
    let past = all.filter(|row| periods[row].is_some_and(|own| own < period)).to_seen();
    let mail = all.filter(|row| periods[row] == Some(period));
    let copies = mail.find_copies_in(&past);
    let repeats = mail.rows().iter().zip(&copies).filter(|(_, copy)| copy.is_some());
    excluded.extend(repeats.map(|(&row, _)| Excluded { row, reason: Reason::CopyOfEarlierMail }));
    let new = mail.without(&copies);
    if new.is_empty() { Err(SplitError::NoFuture) } else { Ok(new) }
}

/// The first of two periods. Fails if the second has no new mail to test on.
pub(crate) fn training_period(all: &Part, shares: &[u64]) -> Result<Part, SplitError> {
    let (periods, groups) = (periods(all, shares)?, all.dataset().groups());
    // A message with no copy at all is new, which saves the search.
    let is_surely_new = |row: usize| periods[row] == Some(1) && groups.sizes()[groups.of(row)] == 1;
    if !(0..periods.len()).any(is_surely_new) {
        new_mail_in(all, &periods, 1, &mut Vec::new())?;
    }
    Ok(all.filter(|row| periods[row] == Some(0)))
}

fn undated(all: &Part) -> Vec<Excluded> {
    let undated = all.filter(|row| all.dataset().dates()[row].is_none());
    undated.rows().iter().map(|&row| Excluded { row, reason: Reason::NoPlausibleDate }).collect()
}

pub(crate) fn split(all: &Part, shares: &[u64]) -> Result<Split, SplitError> {
    let periods = periods(all, shares)?;
    let mut excluded = undated(all);
    let validation =
        (shares.len() == 3).then(|| new_mail_in(all, &periods, 1, &mut excluded)).transpose()?;
    let test = new_mail_in(all, &periods, shares.len() - 1, &mut excluded)?;
    let train = all.filter(|row| periods[row] == Some(0));
    Ok(Split { validation: validation.map(Validation), excluded, ..Split::of_parts(train, test) })
}

pub(crate) fn folds(all: &Part, count: usize) -> Result<Vec<Split>, SplitError> {
    let periods = periods(all, &vec![1; count + 1])?;
    let fold = |period: usize| {
        let mut excluded = undated(all);
        let test = new_mail_in(all, &periods, period, &mut excluded)?;
        let train = all.filter(|row| periods[row].is_some_and(|own| own < period));
        Ok(Split { excluded, ..Split::of_parts(train, test) })
    };
    (1..=count).map(fold).collect()
}
