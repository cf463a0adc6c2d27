//! Intervals by the delta method, for a matrix with too many cells to resample. It has so many
//! messages that an overall measure is nearly linear in each cell's count.

use super::measures::Margins;
use super::wilson::Z;
use crate::Interval;

/// The share by which a sum is raised to find a slope.
const NUDGE: f64 = 1e-6;

/// The 95% interval of a measure, from cells given as true class, predicted class and count.
pub(crate) fn interval(
    classes: usize,
    cells: &[(usize, usize, u64)],
    measure: impl Fn(&Margins) -> Option<f64>,
) -> Option<Interval> {
    let margins = Margins::new(classes, cells.iter().copied());
    let value = measure(&margins)?;
    let slope = |sum: &dyn Fn(&mut Margins) -> &mut f64| {
        let mut nudged = margins.clone();
        let step = NUDGE * sum(&mut nudged).max(1.0);
        *sum(&mut nudged) += step;
        (measure(&nudged).unwrap_or(value) - value) / step
    };
    let by_class = |sums: fn(&mut Margins) -> &mut [f64]| -> Vec<f64> {
        (0..classes).map(|class| slope(&|margins| &mut sums(margins)[class])).collect()
    };
    let correct = by_class(|margins| &mut margins.correct);
    let actual = by_class(|margins| &mut margins.actual);
    let predicted = by_class(|margins| &mut margins.predicted);
    let total = slope(&|margins| &mut margins.total);

    // As in the bootstrap, a cell's variance is its count.
    let mut variance = 0.0;
    for &(row, column, count) in cells {
        let diagonal = if row == column { correct[row] } else { 0.0 };
        variance += count as f64 * (diagonal + actual[row] + predicted[column] + total).powi(2);
    }
    let half_width = Z * variance.sqrt();
    (half_width > 0.0).then_some([value - half_width, value + half_width])
}

#[cfg(test)]
mod tests {
    use spamlab_common::Random;

    use super::*;
    use crate::stats::bootstrap;

    #[test]
    fn it_agrees_with_the_bootstrap() {
        let mut random = Random::new(0, "cells");
        let mut cell = |row: usize, column: usize| {
            let most = if row == column { 3000 } else { 10 + 2 * row };
            (row, column, 1 + random.below(most) as u64)
        };
        let cells = Vec::from_iter((0..900).map(|place| cell(place / 30, place % 30)));
        let counts = Vec::from_iter(cells.iter().map(|cell| cell.2));
        for (_, measure) in Margins::OVERALL {
            let [resampled] = bootstrap::intervals(&counts, 0, |weights| {
                let weighted =
                    cells.iter().zip(weights).map(|(cell, &count)| (cell.0, cell.1, count));
                [measure(&Margins::new(30, weighted))]
            });
            let ([low, high], ours) = (resampled.unwrap(), interval(30, &cells, measure).unwrap());
            let error = (ours[0] - low).abs().max((ours[1] - high).abs());
            assert!(error < 0.1 * (high - low), "{ours:?} against {low} to {high}");
        }
    }
}
