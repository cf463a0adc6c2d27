//! Assigns whole units of messages to sides, keeping each label's share. Integer arithmetic only.

use std::cmp::Reverse;

use itertools::Itertools;
use spamlab_common::Random;
use spamlab_corpus::Label;

/// Messages that must stay together: how many there are of each class.
pub(crate) type Unit = Vec<(usize, u64)>;

pub(crate) fn size(unit: &Unit) -> u64 {
    unit.iter().map(|&(_, count)| count).sum()
}

/// The side of each unit. Sides get messages in proportion to `shares`.
pub(crate) fn assign(
    units: &[Unit],
    labels: &[Label],
    shares: &[u64],
    random: &mut Random,
) -> Vec<usize> {
    let classes = labels.len();
    let mut totals = vec![0; classes];
    for &(class, count) in units.iter().flatten() {
        totals[class] += count;
    }
    let quotas = quotas(&totals, Label::positive_among(labels), shares);
    // Like the quotas, by side and then by class.
    let mut filled = vec![vec![0; classes]; shares.len()];

    // Large units go first and single messages last, where they can even out the shares.
    let smallest_share = shares.iter().min().copied().unwrap_or(1);
    let all_shares: u64 = shares.iter().sum();
    let is_large =
        |&(class, count): &(usize, u64)| 4 * count * all_shares > totals[class] * smallest_share;
    let mut order: Vec<usize> = (0..units.len()).collect();
    random.shuffle(&mut order);
    order.sort_by_cached_key(|&unit| match size(&units[unit]) {
        1 => Reverse(0),
        size if units[unit].iter().any(is_large) => Reverse(size),
        _ => Reverse(1),
    });

    let mut sides = vec![0; units.len()];
    for unit in order {
        let first_choice = draw_side(shares, random);
        let candidates = (first_choice..shares.len()).chain(0..first_choice);
        let cheapest =
            candidates.min_by_key(|&side| cost(&units[unit], &quotas[side], &filled[side]));
        let side = cheapest.unwrap_or(0);
        for &(class, count) in &units[unit] {
            filled[side][class] += count;
        }
        sides[unit] = side;
    }
    sides
}

/// The emptiest side with room costs least; failing that, the one left least overfull.
fn cost(unit: &Unit, quotas: &[u64], filled: &[u64]) -> (bool, u128) {
    let overflows = unit.iter().any(|&(class, count)| filled[class] + count > quotas[class]);
    let fullness = |&(class, count): &(usize, u64)| {
        let load = filled[class] + if overflows { count } else { 0 };
        u128::from(count) * (u128::from(load) << 32) / u128::from(2 * quotas[class]).max(1)
    };
    (overflows, unit.iter().map(fullness).sum())
}

fn draw_side(shares: &[u64], random: &mut Random) -> usize {
    let mut ticket = random.below(shares.iter().sum::<u64>() as usize) as u64;
    for (side, &share) in shares.iter().enumerate() {
        if ticket < share {
            return side;
        }
        ticket -= share;
    }
    0
}

/// Each side's whole number of each class. Leftovers go to the sides owed most so far, so that
/// rounding does not pile up over many labels.
fn quotas(totals: &[u64], positive: Option<usize>, shares: &[u64]) -> Vec<Vec<u64>> {
    let all_shares: u64 = shares.iter().sum();
    let mut quotas = vec![vec![0; totals.len()]; shares.len()];
    let mut owed = vec![0_i64; shares.len()];
    // Not in the order of their names, so that how labels are spelled changes no split.
    let classes = totals.iter().enumerate();
    for (class, total) in
        classes.sorted_by_key(|&(class, total)| (Some(class) == positive, Reverse(total)))
    {
        for (side, &share) in shares.iter().enumerate() {
            quotas[side][class] = total * share / all_shares;
            owed[side] += (total * share % all_shares) as i64;
        }
        let leftover = total - quotas.iter().map(|quota| quota[class]).sum::<u64>();

        // In a single split the first side trains, and needs every label.
        let unequal = !shares.iter().all_equal() || shares.len() == 2;
        let first_needs_one = unequal && quotas[0][class] == 0;
        let most_owed_first = (0..shares.len())
            .sorted_by_key(|&side| Reverse((first_needs_one && side == 0, owed[side])));
        for side in most_owed_first.take(leftover as usize) {
            quotas[side][class] += 1;
            owed[side] -= all_shares as i64;
        }
    }
    quotas
}
