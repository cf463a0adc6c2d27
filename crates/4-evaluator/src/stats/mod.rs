//! The arithmetic: plain numbers in, plain numbers out. `None` means undefined.

pub(crate) mod bootstrap;
pub(crate) mod curve;
pub(crate) mod delta;
pub(crate) mod measures;
pub(crate) mod paired;
pub(crate) mod wilson;

/// The ends of a 95% interval.
pub type Interval = [f64; 2];

pub(crate) fn ratio(above: f64, below: f64) -> Option<f64> {
    (below > 0.0).then(|| above / below)
}
