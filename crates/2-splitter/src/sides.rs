//! Which messages must stay together, and which side each gets.

use foldhash::HashMap;
use itertools::Itertools;
use spamlab_common::Random;
use spamlab_tokenizer::Removal;

use crate::balance::{self, Unit};
use crate::copies::UnionFind;
use crate::{By, Part, SplitError, shared_passages};

/// This many messages are enough to show a banner.
const MOST_READ: usize = 100;

/// The side of each row of `part`, by row.
pub(crate) fn sides(
    part: &Part,
    by: &By,
    shares: &[u64],
    mut random: Random,
) -> Result<Vec<usize>, SplitError> {
    let dataset = part.dataset();
    let mut numbers = vec![None; dataset.size()];
    let mut units: Vec<Unit> = Vec::new();
    let mut unit_of = vec![0; dataset.size()];
    for (&row, key) in part.rows().iter().zip(unit_keys(part, by)?) {
        unit_of[row] = *numbers[key].get_or_insert_with(|| {
            units.push(Vec::with_capacity(1));
            units.len() - 1
        });
        let unit = &mut units[unit_of[row]];
        let class = dataset.class(row);
        match unit.iter_mut().find(|(known, _)| *known == class) {
            Some((_, count)) => *count += 1,
            None => unit.push((class, 1)),
        }
    }
    let side_of_unit = balance::assign(&units, dataset.labels(), shares, &mut random);

    let mut sizes = vec![0; shares.len()];
    for (unit, &side) in units.iter().zip(&side_of_unit) {
        sizes[side] += balance::size(unit);
    }
    let messages = part.len();
    let all_shares = shares.iter().sum::<u64>();
    // Fail if any side gets under a third of its requested share.
    if sizes.iter().zip(shares).any(|(size, share)| 3 * size * all_shares < messages as u64 * share)
    {
        let units_in_order = part.rows().iter().map(|&row| unit_of[row]);
        let largest = units_in_order.max_by_key(|&unit| balance::size(&units[unit]));
        let largest = part.filter(|row| Some(unit_of[row]) == largest);
        return Err(imbalance_error(&largest, by, messages, units.len(), shares.len()));
    }
    Ok(unit_of.into_iter().map(|unit| side_of_unit[unit]).collect())
}

/// The error for `messages`, in `groups` that must stay together, that do not fit that many
/// `sides`.
fn imbalance_error(
    largest: &Part,
    by: &By,
    messages: usize,
    groups: usize,
    sides: usize,
) -> SplitError {
    let size = largest.len();
    let is_giant = size > 1 && (groups >= sides || 2 * size > messages) && size * sides > messages;
    let Some(example) = largest.messages().last().filter(|_| is_giant) else {
        return SplitError::TooFew { messages, groups, sides };
    };
    // Equal texts are adjacent in a part's order.
    let mut repeated = largest.messages().dedup_by_with_count(|a, b| a.text == b.text);
    match repeated.find(|(repeats, _)| 2 * repeats > size) {
        Some((repeats, message)) if repeats * sides > messages && groups > 2 * sides => {
            SplitError::RepeatedText { excerpt: message.excerpt(60), repeats, messages }
        }
        _ => SplitError::GiantGroup {
            size,
            messages,
            example: example.id.clone(),
            banner: banner(largest),
            by: by.clone(),
        },
    }
}

/// The longest passage that most of these messages have. It may be what makes them one family.
pub(crate) fn banner(part: &Part) -> Option<String> {
    let texts = part.messages().take(MOST_READ).map(|message| message.text.as_str()).collect_vec();
    let passages = shared_passages(&texts, |holders| 2 * holders.len() > texts.len());
    let longest = passages.into_iter().map(|passage| passage.text).max_by_key(String::len);
    longest.filter(|text| text.len() <= Removal::MOST_BYTES)
}

/// A key for each message of `part`. Messages with the same key must stay on one side.
fn unit_keys(part: &Part, by: &By) -> Result<Vec<usize>, SplitError> {
    match by {
        By::Random => Ok(part.rows().to_vec()),
        By::Similar => Ok(part.dataset().families_of(part.rows())),
        By::Sender | By::Column(_) if part.messages().all(|message| by.key(message).is_none()) => {
            Err(missing_key_error(part, by))
        }
        _ => Ok(part.units(by)),
    }
}

impl Part {
    /// A number for each message: the same within each group of near copies, and for each sender or value
    /// that `by` goes by.
    pub(crate) fn units(&self, by: &By) -> Vec<usize> {
        let groups = self.dataset().groups();
        let joined = UnionFind::new(groups.count());
        let mut first_group = HashMap::default();
        for (&row, message) in self.rows().iter().zip(self.messages()) {
            let Some(key) = by.key(message) else { continue };
            let group = groups.of(row);
            joined.join(group, *first_group.entry(key).or_insert(group));
        }
        self.rows().iter().map(|&row| joined.root(groups.of(row))).collect()
    }
}

fn missing_key_error(part: &Part, by: &By) -> SplitError {
    let By::Column(name) = by else { return SplitError::NoSenders };
    let columns = part.messages().flat_map(|message| &message.columns);
    let names = columns.map(|column| &column.name).unique().sorted().join(", ");
    let available = if names.is_empty() {
        "The corpus has no other columns".to_owned()
    } else {
        format!("The other columns are: {names}")
    };
    SplitError::NoColumn { name: name.clone(), available }
}
