//! Splits that train on the past only.

use itertools::Itertools;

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
        let contents = self.documents().contents(&rows);
        let earlier = |query, stored| stored < query;
        let copies = first_copies(
            &contents,
            &contents,
            self.settings().similarity,
            earlier,
            self.progress(),
        );
        Ok(Timeline { repeats: copies.iter().map(Option::is_some).collect(), rows })
    }
}

fn oldest_first(all: &Part) -> Result<Vec<usize>, SplitError> {
    let dates = all.dataset().dates();
    let dated = all.rows().iter().copied().filter(|&row| dates[row].is_some());
    let rows = dated.sorted_by_key(|&row| dates[row]).collect_vec();
    if rows.is_empty() { Err(SplitError::NoDates) } else { Ok(rows) }
}

/// Each row's period. Periods match `shares` as closely as they can without separating equal times.
fn periods(all: &Part, shares: &[u64]) -> Result<Vec<Option<usize>>, SplitError> {
    let rows = oldest_first(all)?;
    let dates = all.dataset().dates();
    let all_shares: u64 = shares.iter().sum();
    let mut periods = vec![None; dates.len()];
    let mut period = 0;
    let mut shares_so_far = shares[0];
    let mut before = 0;
    for moment in rows.chunk_by(|&a, &b| dates[a] == dates[b]) {
        let twice_middle = (2 * before + moment.len()) as u64;
        if before > 0 && twice_middle * all_shares > 2 * rows.len() as u64 * shares_so_far {
            period += 1;
            shares_so_far += shares[period];
        }
        for &row in moment {
            periods[row] = Some(period);
        }
        before += moment.len();
    }
    Ok(periods)
}

fn mail_before(all: &Part, periods: &[Option<usize>], period: usize) -> Part {
    all.filter(|row| periods[row].is_some_and(|earlier| earlier < period))
}

/// One period's mail, without the near copies of earlier mail.
fn new_mail_in(
    all: &Part,
    periods: &[Option<usize>],
    period: usize,
    excluded: &mut Vec<Excluded>,
) -> Result<Part, SplitError> {
    let past = mail_before(all, periods, period).to_seen();
    let mail = all.filter(|row| periods[row] == Some(period));
    let copies = mail.as_new_mail(&past).copies();
    let repeats = mail.rows().iter().zip(&copies).filter(|(_, copy)| copy.is_some());
    excluded.extend(repeats.map(|(&row, _)| Excluded { row, reason: Reason::CopyOfEarlierMail }));
    let new = mail.without(&copies);
    if new.is_empty() { Err(SplitError::NoFuture) } else { Ok(new) }
}

/// The first of two periods. Fails if the second has no new mail to test on.
pub(crate) fn training_period(all: &Part, shares: &[u64]) -> Result<Part, SplitError> {
    let periods = periods(all, shares)?;
    // A message with no copy at all is new, which saves the search.
    let is_surely_new = |row| periods[row] == Some(1) && !all.dataset().groups().has_copies(row);
    if !(0..periods.len()).any(is_surely_new) {
        new_mail_in(all, &periods, 1, &mut Vec::new())?;
    }
    Ok(mail_before(all, &periods, 1))
}

/// Tests on the period `last`, and trains on all before `first`. If the two differ, `first` is the
/// validation side.
fn holding_out(
    all: &Part,
    periods: &[Option<usize>],
    first: usize,
    last: usize,
) -> Result<Split, SplitError> {
    let mut excluded = all.filter(|row| periods[row].is_none()).excluded(Reason::NoPlausibleDate);
    let validation =
        (first < last).then(|| new_mail_in(all, periods, first, &mut excluded)).transpose()?;
    let test = new_mail_in(all, periods, last, &mut excluded)?;
    let train = mail_before(all, periods, first);
    Ok(Split { validation: validation.map(Validation), excluded, ..Split::of_parts(train, test) })
}

pub(crate) fn split(all: &Part, shares: &[u64]) -> Result<Split, SplitError> {
    holding_out(all, &periods(all, shares)?, 1, shares.len() - 1)
}

pub(crate) fn folds(all: &Part, count: usize) -> Result<Vec<Split>, SplitError> {
    let periods = periods(all, &vec![1; count + 1])?;
    (1..=count).map(|period| holding_out(all, &periods, period, period)).collect()
}
