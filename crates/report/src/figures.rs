//! Numbers as people read them.

pub(crate) use spamlab_corpus::figures::{count, named, percent, points, several};
use spamlab_evaluator::Interval;

pub(crate) fn percent_if_defined(share: Option<f64>) -> String {
    share.map_or_else(|| "undefined".into(), percent)
}

pub(crate) fn range([low, high]: Interval) -> String {
    format!("{:.1}–{:.1}%", 100.0 * low, 100.0 * high)
}

/// Up to four decimals; a tie-break is smaller, and must not read as zero.
pub(crate) fn score(score: f64) -> String {
    let decimals = if score != 0.0 && score.abs() < 1e-4 { 7 } else { 4 };
    format!("{score:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well_and_do_not_flatter() {
        assert_eq!([count(999), count(6046), count(1_234_567)], ["999", "6,046", "1,234,567"]);
        assert_eq!(
            [percent(1.0), percent(0.9997), percent(0.0002), percent(0.859)],
            ["100.0%", "99.97%", "0.02%", "85.9%"]
        );
        assert_eq!(
            [score(20.0), score(0.0), score(-0.25), score(1e-6)],
            ["20", "0", "-0.25", "0.000001"]
        );
    }
}
