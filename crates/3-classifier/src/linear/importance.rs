//! How much each feature may count: the more its frequency differs between labels, the more.
//! This is the log-count ratio of Wang and Manning (2012).

use super::features::PARTS;

/// With two labels, most features have one of these few pairs of counts.
const SMALL_COUNTS: usize = 16;

/// Each place's importance. `counts` says for each place, and then for each class, how many messages
/// have that feature. `ends` are the places at which the parts end.
pub(super) fn importance(counts: &[u32], classes: usize, ends: [usize; PARTS]) -> Vec<f32> {
    let mut importance = Vec::with_capacity(counts.len() / classes);
    for end in ends {
        weigh_part(&counts[importance.len() * classes..end * classes], classes, &mut importance);
    }
    importance
}

fn weigh_part(counts: &[u32], classes: usize, importance: &mut Vec<f32>) {
    let mut totals = vec![0_u64; classes];
    let known = (counts.len() / classes) as f64;
    for counts in counts.chunks(classes) {
        for (total, &count) in totals.iter_mut().zip(counts) {
            *total += u64::from(count);
        }
    }
    let all = totals.iter().sum::<u64>() as f64;
    let of_counts = |counts: &[u32]| {
        let together = counts.iter().map(|&count| f64::from(count)).sum::<f64>();
        let ratios = counts.iter().zip(&totals).map(|(&count, &total)| {
            let inside = (f64::from(count) + 1.0) / (total as f64 + known);
            let outside = (together - f64::from(count) + 1.0) / (all - total as f64 + known);
            inside / outside
        });
        let strongest = ratios.fold(1.0, f64::max);
        // Never quite 0, which would mean that nothing in a message is known.
        (libm::log(strongest) as f32).max(1e-6)
    };
    let mut usual = [[None; SMALL_COUNTS]; SMALL_COUNTS];
    importance.extend(counts.chunks(classes).map(|counts| match *counts {
        [first, second] if first.max(second) < SMALL_COUNTS as u32 => {
            *usual[first as usize][second as usize].get_or_insert_with(|| of_counts(counts))
        }
        _ => of_counts(counts),
    }));
}
